#include "framework/kernel/kernel_component.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/component/state.hpp"
#include "framework/kernel/argument_types.hpp"
#include "framework/kernel/kernel_file.hpp"
#include "framework/kernel/source.hpp"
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

class KernelComponent : public DeviceComponent {
 public:
  KernelComponent(const std::vector<Source>& sources, const Signature& signature, const KernelFile& file)
      : asks_global_size_(sources.back().text.find("get_global_size") != std::string::npos),
        file_warnings_(file.warnings) {
    declare_input_files(file.included);
    kernel_.define(sources, signature.name);
    for (const Signature::Argument& argument : signature.arguments) {
      at(fmt::format("argument '{}'", argument.name), [&] { add_slot(argument); });
    }
    if (outputs().empty()) throw InputError("the kernel has no output, which is a global pointer that is not const");
    if (inputs().empty()) source_.emplace(this);
    for (Slot& slot : slots_) {
      if (slot.port == nullptr && !fill_in(slot)) add_parameter(slot);
    }
  }

 private:
  /// One argument: a port, a number that Sluice fills in, or a parameter.
  struct Slot {
    std::string name;
    ElementType type;
    bool is_3_vector;
    Port* port = nullptr;
    std::function<Value()> value{};
    std::vector<std::byte> bytes{};
  };

  /// What a kernel with no inputs has besides.
  struct SourceParameters {
    explicit SourceParameters(Component* owner)
        : count(owner, "count", 0, "How many frames; or, if the outputs have no shape, how many rows"),
          batch(owner, "batch", 1 << 20, "Rows a frame", {.min = 1}),
          width(owner, "width", 0, "Of the outputs, if they are images", {.min = 1}),
          height(owner, "height", 0, "Of the outputs, if they are images", {.min = 1}) {}
    Parameter<std::uint64_t> count, batch, width, height;
  };

  void add_slot(const Signature::Argument& argument) {
    if (argument.space == "local") throw InputError("local memory needs a C++ component with a GroupKernel");
    const auto type = type_of_argument(argument.type);
    if (!type) {
      throw InputError(fmt::format(
          "unknown type '{}'; use OpenCL's scalars and vectors, a pixel type such as rgb8, or a format such as bf16",
          argument.type));
    }
    Slot& slot = slots_.emplace_back(Slot{argument.name, *type, type->channels == 4 && argument.type.ends_with('3')});
    if (argument.space == "private") return;
    if (slot.is_3_vector)
      throw InputError(fmt::format("{} takes the room of four values; use rgb8 or its kin", argument.type));
    slot.port =
        argument.is_const ? static_cast<Port*>(&add_input(argument.name, type)) : &add_output(argument.name, *type);
  }

  bool fill_in(Slot& slot) {
    if (slot.name == "frame_index") slot.value = [this] { return frame_info().index; };
    if (slot.name == "first_index") slot.value = [this] { return frame_info().first_index; };
    for (const auto& [name, size] :
         {std::pair("width", &Port::width), {"height", &Port::height}, {"count", &Port::count}}) {
      if (slot.name == name) slot.value = [this, size = size] { return (range_->*size)(); };
      for (const Slot& other : slots_) {
        if (other.port == nullptr || slot.name != other.name + "_" + name) continue;
        slot.value = [port = other.port, size = size] { return (port->*size)(); };
        sized_.push_back(other.port);
      }
    }
    return static_cast<bool>(slot.value);
  }

  void add_parameter(Slot& slot) {
    const auto check = [&slot](const Value& value) { encode_argument(value, slot.type, slot.is_3_vector); };
    const auto& parameter = parameters_.emplace_back(this, slot.name, required, "an argument of the kernel",
                                                     Accepts<Value>{.check = check});
    slot.value = [&parameter] { return *parameter; };
  }

  template <class PortType>
  static PortType& port_named(const std::string& name, const std::vector<PortType*>& ports) {
    std::vector<std::string> names;
    for (PortType* port : ports) {
      if (port->name() == name) return *port;
      names.push_back(port->name());
    }
    throw InputError(fmt::format("unknown port '{}'{}", name, did_you_mean(name, names)));
  }

  void set_output(OutputPort& output, const std::string& key, const Value& value) {
    if (key == "zero") {
      if (value.as_bool()) cleared_.push_back(&output);
    } else if (key == "shape") {
      const Value::List sides = value.is<Value::List>() ? value.as_list() : Value::List{value};
      if (sides.empty() || sides.size() > 2) throw InputError("must be [width, height] or [count]");
      const auto side = [&](std::size_t i) { return static_cast<std::size_t>(sides[i].as_integer(1)); };
      output.resize(sides.size() == 2 ? Shape::image(side(0), side(1)) : Shape::batch(side(0)));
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
      OutputPort& output = at("outputs", [&]() -> OutputPort& { return port_named(entry.first, outputs()); });
      for (const auto& setting : at(place, [&] { return entry.second.as_table(); })) {
        at(place + "." + setting.first, [&] { set_output(output, setting.first, setting.second); });
      }
    }
    std::vector<Port*> ports(outputs().begin(), outputs().end());
    ports.insert(ports.end(), inputs().begin(), inputs().end());
    range_ = over_->empty() ? ports[0] : at("over", [&] { return &port_named(*over_, ports); });
    if (source_) declare_length(*source_);
    if (over_->empty() && !source_ && std::ranges::count(cleared_, range_) != 0 && range_->shape().known()) {
      warn(
          fmt::format("the kernel runs once for each element of '{}', which it seems to add up into; say which port "
                      "with `over`",
                      range_->name()));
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

  /// A kernel that does not ask for an image's size indexes it as it does the first, and would read past its end.
  void require_equal_images() const {
    const InputPort* first = detail::Access::state(*this).first_input;
    for (const InputPort* input : inputs()) {
      if (input->shape() == first->shape() || !input->shape().is_image() || !first->shape().is_image()) continue;
      if (input->is_constant() || std::ranges::count(sized_, input) != 0) continue;
      throw InputError(fmt::format("{} is {} and {} is {}; the sizes must match unless the kernel asks for {}_width",
                                   first->producer(), first->shape().name(), input->producer(), input->shape().name(),
                                   input->name()));
    }
  }

  void configure() override { require_equal_images(); }

  void run() override {
    require_equal_images();
    for (const OutputPort* output : cleared_) clear(*output);
    std::vector<Argument> arguments;
    for (Slot& slot : slots_) {
      if (slot.port == nullptr)
        slot.bytes = at(slot.name, [&] { return encode_argument(slot.value(), slot.type, slot.is_3_vector); });
      arguments.push_back(slot.port != nullptr ? Argument(*slot.port) : Argument(slot.bytes.data(), slot.bytes.size()));
    }
    kernel_.launch_list(Range(range_->shape()), arguments);
  }

  Kernel kernel_{this};
  Parameter<Value> output_settings_{this, "outputs", Value(Value::Table()), "Each output's `shape` and `zero`"};
  Parameter<std::string> over_{this, "over", "", "The port whose elements the kernel runs over"};
  std::optional<SourceParameters> source_;
  std::deque<Parameter<Value>> parameters_;
  std::vector<Slot> slots_;
  std::vector<const OutputPort*> cleared_;
  std::vector<const Port*> sized_;
  const Port* range_ = nullptr;
  bool asks_global_size_;
  std::vector<std::string> file_warnings_;
};

}  // namespace

std::unique_ptr<Component> make_kernel_component(const std::filesystem::path& file, const std::string& entry,
                                                 OpenDevice& device) {
  const KernelFile read = read_kernel_file(file);
  const std::vector<Source> sources{{"formats", no_barriers + format_typedefs(read.source.text)}, read.source};
  return std::make_unique<KernelComponent>(
      sources, choose_kernel(device.programs().signatures(join_sources(sources)), file, entry), read);
}

}  // namespace sluice
