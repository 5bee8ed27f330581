// OpenCL C's names for scalar types: char, uchar, short, ushort, int, uint, long, ulong, half, float and double.
#pragma once

#include <optional>
#include <sluice/types.hpp>
#include <string_view>

namespace sluice::numbers {

/// The type that one of those names stands for.
std::optional<ScalarType> from_opencl_name(std::string_view name);

/// The name of exactly this type. There is none for u17 or bf16.
std::optional<std::string_view> opencl_name(const ScalarType& type);

/// The type of a port's elements in a kernel. An integer fills its bytes, so i17 is an "int". f32 and f64 are "float"
/// and "double", and any other float is held as its bits, f16 too, since few devices compute with "half".
std::string_view opencl_storage_name(const ScalarType& type);

/// The unsigned type of the same size: "uchar", "ushort", "uint", "ulong", or "ulong2" for 16 bytes.
std::string_view opencl_bits_name(const ScalarType& type);

}  // namespace sluice::numbers
