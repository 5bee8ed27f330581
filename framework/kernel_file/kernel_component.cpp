#include "framework/kernel_file/kernel_component.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "framework/component/state.hpp"
#include "framework/kernel/argument_types.hpp"
#include "framework/kernel/source.hpp"
#include "framework/kernel_file/arguments.hpp"
#include "framework/kernel_file/kernel_file.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

// Work-items past the data's end skip the kernel, so the others would wait at a barrier for ever.
constexpr const char* no_barriers =
    "#undef barrier\n#define barrier(flags) (void)a_barrier_needs_a_Cpp_component_with_a_GroupKernel\n";

Signature choose_kernel(const std::vector<Signature>& kernels, const std::filesystem::path& file,
                        const std::string& entry) {
  if (kernels.empty()) throw InputError(fmt::format("{} has no kernel", file.string()));
  if (entry.empty() && kernels.size() == 1) return kernels[0];
  std::vector<std::string> names;
  for (const Signature& kernel : kernels) {
    if (kernel.name == (entry.empty() ? file.stem().string() : entry)) return kernel;
    names.push_back(kernel.name);
  }
  if (!entry.empty())
    throw InputError(fmt::format("{} has no kernel '{}'{}", file.string(), entry, did_you_mean(entry, names)));
  throw InputError(
      fmt::format("{} has the kernels {}; pick one with entry = \"NAME\"", file.string(), fmt::join(names, ", ")));
}

template <class PortType>
std::size_t index_of_port(const std::string& name, const std::vector<PortType*>& ports) {
  std::vector<std::string> names;
  for (const Port* port : ports) {
    if (port->name() == name) return names.size();
    names.push_back(port->name());
  }
  throw InputError(fmt::format("unknown port '{}'{}", name, did_you_mean(name, names)));
}

/// Declares its work as a Launch, and follows that in each frame.
class KernelComponent : public DeviceComponent {
 public:
  KernelComponent(const std::vector<Source>& sources, const Signature& signature, const KernelFile& file)
      : launch_(state_of(*this).declaration.launch.emplace(Launch{.arguments = bind_arguments(signature)})),
        values_(launch_.arguments.size()),
        asks_global_size_(sources.back().text.find("get_global_size") != std::string::npos),
        file_warnings_(file.warnings) {
    declare_input_files(file.included);
    kernel_.define(sources, signature.name);
    for (const Launch::Argument& argument : launch_.arguments) {
      if (argument.kind == Kind::port) add_port(argument);
    }
    if (inputs().empty()) source_.emplace(this);
    for (const Launch::Argument& argument : launch_.arguments) {
      if (argument.kind == Kind::parameter) add_parameter(argument);
    }
  }

 private:
  using Kind = Launch::Argument::Kind;

  /// What a kernel with no inputs has besides.
  struct SourceParameters {
    explicit SourceParameters(Component* owner)
        : count(owner, "count", 0, "How many frames; or, if the outputs have no shape, how many rows"),
          batch(owner, "batch", 1 << 20, "Rows a frame", {.min = 1}),
          width(owner, "width", 0, "Of the outputs, if they are images", {.min = 1}),
          height(owner, "height", 0, "Of the outputs, if they are images", {.min = 1}) {}
    Parameter<std::uint64_t> count, batch, width, height;
  };

  void add_port(const Launch::Argument& argument) {
    if (argument.port && argument.port->side == PortRef::Side::input) {
      add_input(argument.name, argument.type);
    } else {
      add_output(argument.name, argument.type);
    }
  }

  void add_parameter(const Launch::Argument& argument) {
    const auto check = [&argument](const Value& value) { encode_argument(value, argument.type, argument.is_3_vector); };
    parameters_.try_emplace(argument.name, this, argument.name, required, "an argument of the kernel",
                            Accepts<Value>{.check = check});
  }

  const Port& port(const PortRef& which) const {
    if (which.side == PortRef::Side::input) return *inputs()[which.index];
    return *outputs()[which.index];
  }

  PortRef port_named(const std::string& name) const {
    std::vector<Port*> ports(outputs().begin(), outputs().end());
    ports.insert(ports.end(), inputs().begin(), inputs().end());
    const std::size_t index = index_of_port(name, ports);
    if (index < outputs().size()) return {PortRef::Side::output, index};
    return {PortRef::Side::input, index - outputs().size()};
  }

  void set_output(std::size_t output, const std::string& key, const Value& value) {
    if (key == "zero") {
      if (value.as_bool()) launch_.zeroed.push_back(output);
    } else if (key == "shape") {
      const Value::List sides = value.is<Value::List>() ? value.as_list() : Value::List{value};
      if (sides.empty() || sides.size() > 2) throw InputError("must be [width, height] or [count]");
      const auto side = [&](std::size_t i) { return static_cast<std::size_t>(sides[i].as_integer(1)); };
      outputs()[output]->resize(sides.size() == 2 ? Shape::image(side(0), side(1)) : Shape::batch(side(0)));
    } else {
      throw InputError("unknown key" + did_you_mean(key, {"shape", "zero"}));
    }
  }

  void declare() override {
    if (source_ && (source_->width.is_set() || source_->height.is_set())) {
      if (source_->width.is_set() != source_->height.is_set()) throw InputError("width and height go together");
      for (OutputPort* output : outputs()) output->resize(Shape::image(source_->width, source_->height));
    }
    for (const auto& entry : at("outputs", [&] { return output_settings_->as_table(); })) {
      const std::string place = "outputs." + entry.first;
      const std::size_t output = at("outputs", [&] { return index_of_port(entry.first, outputs()); });
      for (const auto& setting : at(place, [&] { return entry.second.as_table(); })) {
        at(place + "." + setting.first, [&] { set_output(output, setting.first, setting.second); });
      }
    }
    if (!over_->empty()) launch_.range = at("over", [&] { return port_named(*over_); });
    if (source_) declare_length(*source_);
    const bool zeroes_first_output = std::ranges::count(launch_.zeroed, 0) != 0;
    if (over_->empty() && !source_ && zeroes_first_output && outputs()[0]->shape().known()) {
      warn(
          fmt::format("the kernel runs once for each element of '{}', which it seems to add up into; say which port "
                      "with `over`",
                      outputs()[0]->name()));
    }
    for (const std::string& warning : file_warnings_) warn(warning);
    if (asks_global_size_)
      warn("get_global_size() is a launch's size and not the data's; ask for `width` or `count` as an argument");
  }

  void declare_length(const SourceParameters& source) {
    const Shape first = outputs()[0]->shape();
    if (!first.known()) {
      if (!source.count.is_set())
        throw InputError(
            "a kernel with no inputs needs a count of rows, or a width and height, or outputs.NAME.shape; "
            "only a pointer to const is an input");
      return declare_rows({0, source.count}, source.batch);
    }
    if (source.count.is_set()) declare_frames(source.count);
    for (OutputPort* output : outputs()) {
      if (!output->shape().known()) output->resize(first);
    }
  }

  bool is_measured(const Port& wanted) const {
    return std::ranges::any_of(launch_.arguments, [&](const Launch::Argument& argument) {
      return argument.kind != Kind::port && argument.port && &port(*argument.port) == &wanted;
    });
  }

  /// A kernel that does not ask for an image's size indexes it as it does the first, and would read past its end.
  void require_equal_images() const {
    const InputPort* first = state_of(*this).wiring.first_input;
    for (const InputPort* input : inputs()) {
      if (input->shape() == first->shape() || !input->shape().is_image() || !first->shape().is_image()) continue;
      if (input->is_constant() || is_measured(*input)) continue;
      throw InputError(fmt::format("{} is {} and {} is {}; the sizes must match unless the kernel asks for {}_width",
                                   first->producer(), first->shape().name(), input->producer(), input->shape().name(),
                                   input->name()));
    }
  }

  void configure() override { require_equal_images(); }

  Value value_of(const Launch::Argument& argument) const {
    const Port& measured = port(argument.port.value_or(launch_.range));
    if (argument.kind == Kind::width) return measured.width();
    if (argument.kind == Kind::height) return measured.height();
    if (argument.kind == Kind::count) return measured.count();
    if (argument.kind == Kind::frame_index) return frame_info().index;
    if (argument.kind == Kind::first_index) return frame_info().first_index;
    return *parameters_.at(argument.name);
  }

  Argument prepare_argument(std::size_t index) {
    const Launch::Argument& argument = launch_.arguments[index];
    if (argument.kind == Kind::port && argument.port) return port(*argument.port);
    std::vector<std::byte>& bytes = values_[index];
    bytes = at(argument.name, [&] { return encode_argument(value_of(argument), argument.type, argument.is_3_vector); });
    return {bytes.data(), bytes.size()};
  }

  void run() override {
    require_equal_images();
    for (const std::size_t output : launch_.zeroed) clear(*outputs()[output]);
    std::vector<Argument> arguments;
    arguments.reserve(launch_.arguments.size());
    for (std::size_t i = 0; i < launch_.arguments.size(); ++i) arguments.push_back(prepare_argument(i));
    kernel_.launch_list(Range(port(launch_.range).shape()), arguments);
  }

  Launch& launch_;
  std::vector<std::vector<std::byte>> values_;  ///< By argument: this frame's bytes, if it is no port
  Kernel kernel_{this};
  Parameter<Value> output_settings_{this, "outputs", Value(Value::Table()), "Each output's `shape` and `zero`"};
  Parameter<std::string> over_{this, "over", "", "The port whose elements the kernel runs over"};
  std::optional<SourceParameters> source_;
  std::map<std::string, Parameter<Value>> parameters_;
  bool asks_global_size_;
  std::vector<std::string> file_warnings_;
};

}  // namespace

std::unique_ptr<Component> make_kernel_component(const std::filesystem::path& file, const std::string& entry,
                                                 const SignatureReader& read_signatures) {
  const KernelFile read = read_kernel_file(file);
  const std::vector<Source> sources{{"formats", no_barriers + format_typedefs(read.source.text)}, read.source};
  const std::vector<Signature> kernels = read_signatures(join_sources(sources), "the signatures in " + file.string());
  return std::make_unique<KernelComponent>(sources, choose_kernel(kernels, file, entry), read);
}

}  // namespace sluice
