// The side of a component that the framework sees, in three parts by who writes them and when.
#pragma once

#include <sluice/component.hpp>
#include <sluice/pipeline.hpp>

#include "framework/graph/function.hpp"
#include "framework/kernel/built_kernel.hpp"

namespace sluice {

/// What a Kernel member holds.
class detail::KernelState {
 public:
  ComponentState& owner;
  KernelCode code;
  std::optional<BuiltKernel> built{};
};

/// What the component says of itself, from its constructor to configure().
struct Declaration {
  struct ShapeRule {
    OutputPort* output;
    const InputPort* input;
    std::function<Shape(const Shape&)> rule;
  };

  bool on_device = false;
  std::vector<InputPort*> inputs{};
  std::vector<OutputPort*> outputs{};
  std::vector<Status*> statuses{};
  std::vector<std::unique_ptr<Port>> added_ports{};  ///< Those that are no members of it
  bool any_inputs = false;
  std::vector<ParameterBase*> parameters{};
  std::vector<detail::KernelState*> kernels{};
  std::optional<Launch> launch{};
  std::optional<FunctionCode> function{};
  FunctionTerms function_terms{};
  std::map<std::string, std::function<Value()>> bound_values{};  ///< By the name of a function's argument
  /// As the function numbers its parameters. Each gives its bytes for the present frame.
  std::vector<std::function<std::vector<std::byte>()>> function_parameters{};
  std::map<const Port*, ImageUse> images{};
  std::map<const OutputPort*, const OutputPort*> lengths{};  ///< By list
  std::vector<ShapeRule> shape_rules{};
  /// Runs whenever the outputs have been given their usual shapes, and may set others.
  std::function<void()> shape_outputs{};
  std::optional<std::uint64_t> frames{};
  std::optional<Rows> all_rows{};
  std::size_t batch = 0;
  std::vector<std::filesystem::path> input_files{};
  std::optional<double> live_fps{};  ///< 0 if the rate is unknown
  bool is_unpaced = false;           ///< It could have a rate, and has none
  bool keeps_work = false;
  std::function<std::uint64_t(const RunInfo&)> rows_done{};

  /// The outputs, then the statuses.
  std::vector<OutputPort*> written_ports() const;
  /// Those that have been given their code.
  std::vector<detail::KernelState*> defined_kernels() const;
  std::optional<ImageUse> image_use(const Port& port) const;
  /// Throws an InputError that suggests a name.
  std::size_t parameter_index(const std::string& key) const;
};

/// What the system gives it. Nothing here changes once it has started.
struct Wiring {
  std::string name{};
  std::optional<DeviceInfo> device{};
  Work work{};
  Loops loops = Loops::pixels;
  Shard shard{};                           ///< The whole, for a constant source
  const InputPort* first_input = nullptr;  ///< The first that is neither constant nor delayed, else the first
  std::function<void(const std::string&)> warn{};
  std::function<Compiler&()> compiler{};  ///< While the system is described. Asking opens the device

  // Null while the system is only described.
  const Context* context = nullptr;
  const RunInfo* run_info = nullptr;
};

/// What passes between the component and the thread whose turn it is, in start(), run() and finish().
struct FrameState {
  FrameInfo info{};
  Rows rows{};
  std::vector<ChangedParameter> changed_parameters{};
  Commands commands{};
  std::vector<std::vector<std::byte>> function_values{};       ///< What a function's run() leaves for the launch
  std::map<std::size_t, std::vector<std::byte>> new_tables{};  ///< Likewise, until they are uploaded
  std::optional<sluice_settings> settings{};                   ///< Once the component has asked for them

  bool ended = false, skipped = false, has_run = false;
  std::string broken_pipe{};  ///< The message, once an output has lost its reader
  Stamp stamp{};
  std::vector<std::string> findings{};
};

struct detail::ComponentState {
  Declaration declaration;
  Wiring wiring{};
  FrameState frame{};

  /// Brings `frame.settings` up to date, and makes what is put on their queue wait for the inputs.
  void open_settings();
};

/// For a component's members, and for the framework's own components. Others go through Instance.
detail::ComponentState& state_of(const Component& component);

}  // namespace sluice
