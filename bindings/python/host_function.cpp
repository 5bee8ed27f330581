#include "host_function.hpp"

#include <cstring>
#include <deque>
#include <sluice/component.hpp>

#include "convert.hpp"

namespace sluice::python {
namespace {

thread_local bool has_run_component = false;

/// What a function's signature says, in a form that needs no GIL.
struct Signature {
  std::vector<std::string> inputs;
  std::vector<std::pair<std::string, ElementType>> outputs;
  Value::Table parameters;  ///< With their defaults; empty if required
};

Signature signature_of(nb::handle runner) {
  Signature signature{strings_of(runner.attr("inputs")), {}, {}};
  for (const auto& [name, type] : nb::cast<nb::dict>(runner.attr("outputs")))
    signature.outputs.emplace_back(string_of(name), ElementType::parse(string_of(type)).value());
  for (const auto& [name, fallback] : nb::cast<nb::dict>(runner.attr("parameters")))
    signature.parameters.emplace_back(string_of(name), fallback.is_none() ? Value() : value_from(fallback));
  return signature;
}

class HostFunction : public HostComponent {
 public:
  HostFunction(nb::handle runner, const Signature& signature) : runner_(runner) {
    for (const std::string& name : signature.inputs) inputs_.emplace_back(this, name);
    for (const auto& [name, type] : signature.outputs) outputs_.emplace_back(this, name, type);
    for (const auto& [name, fallback] : signature.parameters) parameters_.emplace_back(this, name, fallback, "");
  }

 private:
  void run() override {
    has_run_component = true;
    // Copies, since a function may keep what it is given.
    std::vector<Array> frames;
    for (const InputPort& input : inputs_) {
      const std::span<const std::byte> bytes = input.bytes();
      frames.push_back({input.type(), input.shape(), {bytes.begin(), bytes.end()}});
    }
    with_gil([&] {
      try {
        store(call(frames));
      } catch (const nb::python_error& error) {
        throw Error(string_of(runner_.attr("note_failure")(error.value())));
      }
    });
  }

  nb::object call(std::vector<Array>& frames) const {
    nb::list packed;
    for (Array& frame : frames) packed.append(pack(std::move(frame)));
    nb::dict values;
    for (const Parameter<Value>& parameter : parameters_) {
      if (parameter.is_set()) values[text_of(parameter.declaration().name)] = to_python(*parameter);
    }
    return runner_.attr("call")(packed, values, frame_info().index);
  }

  /// Takes the sides and the bytes of each output, or None at the end of a stream.
  void store(const nb::object& results) {
    if (results.is_none()) return end_stream();
    for (std::size_t i = 0; i < outputs_.size(); ++i) {
      const nb::object result = results[i];
      const auto bytes = nb::cast<nb::ndarray<const std::uint8_t, nb::c_contig, nb::device::cpu>>(result[1]);
      outputs_[i].resize(shape_from(result[0]));
      const std::span<std::byte> port = outputs_[i].bytes();
      if (bytes.size() != port.size()) throw Error("the array for '" + outputs_[i].name() + "' does not fill it");
      if (!port.empty()) std::memcpy(port.data(), bytes.data(), port.size());
    }
  }

  nb::handle runner_;
  std::deque<InputPort> inputs_;
  std::deque<OutputPort> outputs_;
  std::deque<Parameter<Value>> parameters_;
};

}  // namespace

Registry registry_with(const nb::list& runners) {
  Registry registry = builtin_components();
  for (const nb::handle runner : runners) {
    registry.add(string_of(runner.attr("type")), "A Python function", [runner, signature = signature_of(runner)] {
      return std::make_unique<HostFunction>(runner, signature);
    });
  }
  return registry;
}

bool is_component_thread() { return has_run_component; }

}  // namespace sluice::python
