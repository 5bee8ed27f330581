#include "framework/kernel_file/port_checks.hpp"

#include <fmt/format.h>

#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

/// How the name of a function for such an image ends, as in read_imageui.
std::string image_suffix(const ScalarType& type, bool normalized) {
  if (type.is_float() || normalized) return "f";
  return type.kind == ScalarType::Kind::signed_integer ? "i" : "ui";
}

bool points_at_bytes(const DeclaredType& type) {
  return !type.numbers || (type.numbers->scalar.bytes() == 1 && !type.numbers->scalar.is_float() &&
                           type.numbers->order == ChannelOrder::none);
}

}  // namespace

const Port& PortChecks::port(const PortRef& which) const {
  if (which.side == PortRef::Side::input) return *component_.declaration.inputs[which.index];
  return *component_.declaration.outputs[which.index];
}

const Port& PortChecks::port_of(const Launch::Argument& argument) const {
  return argument.input ? port({PortRef::Side::input, *argument.input})
                        : port({PortRef::Side::output, argument.output.value_or(0)});
}

std::optional<ElementType> PortChecks::input_type(std::size_t argument) const {
  const DeclaredType& type = kernel_.types[argument];
  if (launch_.exact) return {};
  if (type.is_3_vector)
    throw InputError(fmt::format("argument '{}': {} takes the room of four values; use rgb8 or its kin",
                                 launch_.arguments[argument].name, type.spelling));
  return type.numbers;
}

std::optional<ElementType> PortChecks::declared_output_type(std::size_t argument) const {
  const Launch::Argument& bound = launch_.arguments[argument];
  if (const std::optional<ElementType>& given = launch_.outputs[bound.output.value_or(0)].type) return given;
  if (bound.input || bound.image) return {};
  if (!launch_.exact) input_type(argument);
  const DeclaredType& type = kernel_.types[argument];
  if (type.numbers) return type.numbers;
  if (type.bytes > ElementType::max_channels)
    throw InputError(fmt::format("{} has {} bytes, which is too many for an element; give outputs.{}.type",
                                 type.spelling, type.bytes, bound.name));
  return ElementType{scalar_type_of<std::uint8_t>(), static_cast<int>(type.bytes)};
}

ElementType PortChecks::output_type(std::size_t argument) const {
  const Launch::Argument& bound = launch_.arguments[argument];
  if (const std::optional<ElementType> declared = declared_output_type(argument)) return *declared;
  if (bound.input) return port_of(bound).type();
  if (component_.wiring.first_input != nullptr) return component_.wiring.first_input->type();
  throw InputError(fmt::format("no input tells the type of the image '{0}'; give outputs.{0}.type", bound.name));
}

// Without `launch` a work-item has one element, so the sizes have to agree too.
bool PortChecks::fits(std::size_t argument, const ElementType& type) const {
  const DeclaredType& declared = kernel_.types[argument];
  const bool is_pixel = declared.numbers && declared.numbers->order != ChannelOrder::none;
  if (declared.numbers && (!launch_.exact || is_pixel)) return declared.numbers->accepts(type);
  if (!launch_.exact) return declared.spelling == "void" || declared.bytes == type.bytes();
  if (declared.is_3_vector && type.channels == 3) return false;
  return points_at_bytes(declared) ||
         (declared.numbers && ElementType{declared.numbers->scalar}.accepts({type.scalar}));
}

std::string PortChecks::wanted_by(std::size_t argument) const {
  const DeclaredType& declared = kernel_.types[argument];
  if (!declared.numbers) return fmt::format("elements of {} bytes, as {} has", declared.bytes, declared.spelling);
  if (declared.is_3_vector)
    return fmt::format("{}, since {} takes the room of four", declared.numbers->name(), declared.spelling);
  const bool is_any_count = launch_.exact && declared.numbers->order == ChannelOrder::none;
  return is_any_count ? declared.numbers->scalar.name() : declared.numbers->name();
}

// OpenCL leaves it undefined what a function for another kind of channel reads or writes.
void PortChecks::check_image_calls(std::size_t argument, const ElementType& type) const {
  const Launch::Argument& bound = launch_.arguments[argument];
  const std::string verb = kernel_.signature.arguments[argument].access == "read_only" ? "read_image" : "write_image";
  const opencl_c::PointerUse& use = kernel_.uses[argument];
  const bool is_passed_on = use.image_calls.empty() && (use.loads || use.stores);
  const std::set<std::string> calls = is_passed_on ? kernel_.reach.names_from(verb) : use.image_calls;
  const std::string suffix = image_suffix(type.scalar, bound.image && bound.image->normalized);
  const auto is_right = [&suffix](const std::string& call) {
    return call.ends_with("_image" + suffix) || (suffix == "f" && call.ends_with("_imageh"));
  };
  if (calls.empty() || std::ranges::any_of(calls, is_right)) return;
  const bool could_be_normalized = suffix != "f" && calls.begin()->ends_with("f") && type.scalar.bits <= 16;
  const std::string cure = could_be_normalized ? fmt::format("args.{} = {{ normalized = true }}", bound.name)
                           : bound.input       ? "it a port of another type"
                                               : fmt::format("another outputs.{}.type", bound.name);
  throw InputError(fmt::format("the image '{}' holds {}, which is for {}{}, but the kernel calls {}; give {}",
                               bound.name, type.name(), verb, suffix, *calls.begin(), cure));
}

void PortChecks::settle_types() const {
  for (std::size_t i = 0; i < launch_.arguments.size(); ++i) {
    const Launch::Argument& argument = launch_.arguments[i];
    if (argument.input) {
      const InputPort& input = *component_.declaration.inputs[*argument.input];
      if (argument.image) check_image_calls(i, input.type());
      if (!argument.image && !fits(i, input.type())) input.refuse_type(wanted_by(i));
    }
    if (!argument.output) continue;
    const ElementType type = output_type(i);
    if (argument.image) check_image_calls(i, type);
    if (!argument.image && !fits(i, type))
      throw InputError(
          fmt::format("outputs.{}.type: the kernel writes {}, not {}", argument.name, wanted_by(i), type.name()));
    component_.declaration.outputs[*argument.output]->set_type(type);
  }
}

void PortChecks::require_same_memory(const Launch::Argument& from, const Launch::Argument& to) const {
  const Port &input = port_of(from), &output = port({PortRef::Side::output, to.output.value_or(0)});
  if (!input.shape().known() || !output.shape().known()) return;
  const bool is_same = from.image ? input.shape() == output.shape() && input.type().scalar == output.type().scalar &&
                                        input.type().channels == output.type().channels
                                  : input.size_in_bytes() == output.size_in_bytes();
  if (is_same) return;
  throw InputError(
      fmt::format("the output '{}' is {} {}, so it cannot take the place of the input '{}', which is {} {}", to.name,
                  output.type().name(), output.shape().name(), from.name, input.type().name(), input.shape().name()));
}

/// A kernel that does not ask for an image's size indexes it as it does the first, and would read past its end.
void PortChecks::require_equal_images() const {
  const InputPort* first = component_.wiring.first_input;
  for (const Launch::Argument& argument : launch_.arguments) {
    if (!argument.input || argument.image) continue;
    const InputPort& input = *component_.declaration.inputs[*argument.input];
    if (input.shape() == first->shape() || !input.shape().is_image() || !first->shape().is_image()) continue;
    const auto measures_it = [&](const Launch::Argument& other) {
      return (other.measured && &port(*other.measured) == &input) ||
             other.value.to_toml().find(input.name() + ".") != std::string::npos;
    };
    if (input.is_constant() || std::ranges::any_of(launch_.arguments, measures_it)) continue;
    throw InputError(fmt::format("{} is {} and {} is {}; the sizes must match unless the kernel asks for {}_width",
                                 first->producer(), first->shape().name(), input.producer(), input.shape().name(),
                                 input.name()));
  }
}

/// Over an image, a kernel that knows one dimension computes the first row alone, unless it walks down by itself.
void PortChecks::check_flat_index() const {
  const Port& range = port(launch_.range);
  if (!is_flat_ || range.height() <= 1) return;
  const std::vector<OutputPort*>& outputs = component_.declaration.outputs;
  const auto output = std::ranges::find(outputs, range.shape(), &Port::shape);
  if (output == outputs.end()) return;
  const std::string message = fmt::format(
      "the kernel asks only for get_global_id(0), which over an image is the column; to run it once for each element, "
      "give it launch.global = [\"{0}.count\"] and outputs.{0} = {{}}",
      (*output)->name());
  if (!kernel_.reach.has_loop() && !kernel_.reach.asks_size_of_range()) throw InputError(message);
  const auto knows_rows = [](const Launch::Argument& argument) {
    return argument.kind == Launch::Argument::Kind::height || argument.kind == Launch::Argument::Kind::count;
  };
  if (std::ranges::none_of(launch_.arguments, knows_rows))
    component_.wiring.warn(component_.wiring.name + ": " + message);
}

void PortChecks::check_shapes(const LaunchRules& rules) const {
  for (std::size_t i = 0; i < launch_.arguments.size(); ++i) {
    const Launch::Argument& argument = launch_.arguments[i];
    if (argument.input && argument.output) require_same_memory(argument, argument);
    if (argument.input && kernel_.signature.arguments[i].space == "constant")
      at(argument.name, [&] { rules.check_constant_memory(port_of(argument).size_in_bytes()); });
  }
  if (launch_.exact) {
    for (const auto& [input, output] : launch_.exact->swaps)
      require_same_memory(launch_.arguments[input], launch_.arguments[output]);
  } else {
    require_equal_images();
    check_flat_index();
  }
}

void PortChecks::check_range(const NDRange& range) const {
  if (std::ranges::count(range.global, 0) != 0) return;
  const std::size_t items = range.global[0] + (range.offset.empty() ? 0 : range.offset[0]);
  for (std::size_t i = 0; i < launch_.arguments.size(); ++i) {
    if (launch_.arguments[i].kind != Launch::Argument::Kind::port || !kernel_.uses[i].touches_own_element) continue;
    const Port& touched = port_of(launch_.arguments[i]);
    const std::size_t elements = touched.size_in_bytes() / kernel_.types[i].bytes;
    if (!touched.shape().known() || items <= elements) continue;
    throw InputError(fmt::format("each of {} work-items touches its own {} of '{}', which has only {}", items,
                                 kernel_.types[i].spelling, touched.name(), elements));
  }
}

}  // namespace sluice
