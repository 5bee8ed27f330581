// Between OpenCL C's types and Sluice's.
#pragma once

#include <sluice/types.hpp>
#include <sluice/value.hpp>

namespace sluice {

/// For "uint", "float4", "rgb8", "bf16" and their kin. A 3-vector has 4 channels, as it has in memory.
std::optional<ElementType> type_of_argument(const std::string& name);

/// Typedefs for the format names, such as `bf16`, that a kernel's text uses for ports.
std::string format_typedefs(const std::string& text);

/// The bytes of an argument of this type: a number, or a list of them for a vector or a pixel. Throws InputError.
std::vector<std::byte> encode_argument(const Value& value, const ElementType& type, bool is_3_vector);
/// Reads one of C++'s arithmetic types.
Value decode_number(const void* bytes, const ScalarType& type);

}  // namespace sluice
