#include "framework/kernel_file/arguments.hpp"

#include <fmt/format.h>

#include <array>

#include "framework/kernel/argument_types.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

using Kind = Launch::Argument::Kind;

constexpr std::array<std::pair<const char*, Kind>, 3> size_names{
    {{"width", Kind::width}, {"height", Kind::height}, {"count", Kind::count}}};

/// As a port or a parameter, by its type alone.
Launch::Argument read_argument(const Signature::Argument& declared) {
  if (declared.space == "local") throw InputError("local memory needs a C++ component with a GroupKernel");
  const auto type = type_of_argument(declared.type);
  if (!type) {
    throw InputError(fmt::format(
        "unknown type '{}'; use OpenCL's scalars and vectors, a pixel type such as rgb8, or a format such as bf16",
        declared.type));
  }
  const bool is_3_vector = type->channels == 4 && declared.type.ends_with('3');
  if (declared.space == "private") return {declared.name, Kind::parameter, *type, is_3_vector};
  if (is_3_vector)
    throw InputError(fmt::format("{} takes the room of four values; use rgb8 or its kin", declared.type));
  return {declared.name, Kind::port, *type};
}

/// Makes a parameter a size or an index, if it is named like one.
void fill_in(Launch::Argument& value, const std::vector<Launch::Argument>& all) {
  if (value.name == "frame_index") value.kind = Kind::frame_index;
  if (value.name == "first_index") value.kind = Kind::first_index;
  for (const auto& [size_name, size] : size_names) {
    if (value.name == size_name) value.kind = size;
    for (const Launch::Argument& other : all) {
      if (other.kind != Kind::port || value.name != other.name + "_" + size_name) continue;
      value.kind = size;
      value.port = other.port;
    }
  }
}

}  // namespace

std::vector<Launch::Argument> bind_arguments(const Signature& kernel) {
  std::vector<Launch::Argument> arguments;
  std::size_t inputs = 0, outputs = 0;
  for (const Signature::Argument& declared : kernel.arguments) {
    Launch::Argument argument =
        at(fmt::format("argument '{}'", declared.name), [&] { return read_argument(declared); });
    if (argument.kind == Kind::port) {
      argument.port =
          declared.is_const ? PortRef{PortRef::Side::input, inputs++} : PortRef{PortRef::Side::output, outputs++};
    }
    arguments.push_back(std::move(argument));
  }
  if (outputs == 0) throw InputError("the kernel has no output, which is a global pointer that is not const");
  for (Launch::Argument& argument : arguments) {
    if (argument.kind == Kind::parameter) fill_in(argument, arguments);
  }
  return arguments;
}

}  // namespace sluice
