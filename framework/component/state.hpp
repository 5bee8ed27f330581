// The side of a component that the framework sees.
#pragma once

#include <sluice/component.hpp>

#include "framework/kernel/commands.hpp"
#include "framework/kernel/work.hpp"

namespace sluice {
class OpenDevice;
}

namespace sluice::detail {

/// Where a port's data is during one run().
class Binding {
 public:
  virtual ~Binding() = default;
  virtual void* buffer(const Port& port) = 0;
  virtual std::byte* host(const Port& port) = 0;
  virtual bool is_fresh(const Port& port) = 0;

  bool touched = false;  ///< Memory was handed out, so the shape is final
};

/// A shard's part of so many rows, counted from 0.
Rows rows_of_shard(std::uint64_t total, const Shard& shard);

struct ComponentState {
  struct Stamp {
    std::int64_t timestamp_ns;
    std::uint64_t tag;
  };

  bool on_device;
  std::string name{};

  // What it declared.
  std::vector<InputPort*> inputs{};
  std::vector<OutputPort*> outputs{};
  std::vector<Status*> statuses{};
  std::vector<ParameterBase*> parameters{};
  std::vector<KernelState*> kernels{};
  std::vector<std::unique_ptr<Port>> added_ports{};
  bool any_inputs = false;
  std::optional<std::uint64_t> frames{};
  std::optional<Rows> all_rows{};
  std::size_t batch = 0;
  std::vector<std::filesystem::path> input_files{};
  std::vector<std::string> findings{};

  // What the system gave it.
  OpenDevice* device = nullptr;
  Work work{};
  Shard shard{};                           ///< The whole, for a constant source
  const InputPort* first_input = nullptr;  ///< The first that is neither constant nor delayed, else the first
  const RunInfo* run_info = nullptr;
  std::function<void(const std::string&)> warn{};

  // The frame at hand.
  FrameInfo frame{};
  Rows rows{};
  std::vector<ChangedParameter> changed_parameters{};
  bool ended = false;
  std::optional<Stamp> stamp{};
  Commands commands{};
  std::optional<sluice_settings> settings{};  ///< Once the component has asked for them

  /// The outputs, then the statuses.
  std::vector<OutputPort*> written_ports() const;
  /// Throws an InputError that suggests a name.
  ParameterBase& parameter(const std::string& key) const;
  /// Gives each output the shape that it has until it is resized. `batch_shape` is unknown outside a system of rows.
  void shape_outputs(Shape batch_shape) const;
  /// Brings `settings` up to date, and makes what is put on their queue wait for the inputs.
  void open_settings();
};

struct Access {
  static ComponentState& state(const Component& component) { return *component.state_; }
  static void declare(Component& component) { component.declare(); }
  static void configure(Component& component) { component.configure(); }
  static void start(Component& component) { component.start(); }
  static void run(Component& component) { component.run(); }
  static void finish(Component& component) { component.finish(); }
  static void interrupt(Component& component) { component.interrupt(); }
  static InputPort& add_input(Component& component, std::string name) { return component.add_input(std::move(name)); }

  static std::optional<ElementType>& type(Port& port) { return port.type_; }
  static Shape& shape(Port& port) { return port.shape_; }
  static void bind(Port& port, Binding* binding) {
    port.binding_ = binding;
    port.host_ = nullptr;
  }
  static bool is_required(const InputPort& port) { return port.presence_ == Presence::required; }
  static void connect(InputPort& port, std::string producer, bool constant) {
    port.producer_ = std::move(producer);
    port.constant_ = constant;
  }
  static const InputPort* like(const OutputPort& port) { return port.like_.input; }
  static const Shape& fixed_shape(const OutputPort& port) { return port.fixed_shape_; }
  static const Status::Check& check(const Status& status) { return status.check_; }

  /// Throws InputError unless the parameter accepts the value.
  static void check(const ParameterBase& parameter, const Value& value);
  static void assign(ParameterBase& parameter, const Value& value, const std::filesystem::path& folder = {}) {
    parameter.assign(value, folder);
    parameter.set_ = true;
  }
  /// After start(): from here on, reading a parameter no longer fixes it.
  static void end_preparing(ParameterBase& parameter) { parameter.preparing_ = false; }
  static bool is_fixed(const ParameterBase& parameter) { return parameter.fixed_; }
};

/// A parameter's limits or choices in words, such as "from 1 to 5"; empty if it has none.
std::string accepted_values(const ParameterBase::Declaration& declaration);

}  // namespace sluice::detail
