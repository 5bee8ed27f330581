#include "libraries/numbers/opencl_types.hpp"

#include <array>
#include <utility>

namespace sluice::numbers {
namespace {

constexpr std::array<std::pair<std::string_view, ScalarType>, 11> opencl_scalars{{
    {"char", ScalarType::signed_integer(8)},
    {"uchar", ScalarType::unsigned_integer(8)},
    {"short", ScalarType::signed_integer(16)},
    {"ushort", ScalarType::unsigned_integer(16)},
    {"int", ScalarType::signed_integer(32)},
    {"uint", ScalarType::unsigned_integer(32)},
    {"long", ScalarType::signed_integer(64)},
    {"ulong", ScalarType::unsigned_integer(64)},
    {"half", ScalarType::floating(5, 10)},
    {"float", ScalarType::floating(8, 23)},
    {"double", ScalarType::floating(11, 52)},
}};

int stored_bits(const ScalarType& type) { return 8 * static_cast<int>(type.bytes()); }

}  // namespace

std::optional<ScalarType> from_opencl_name(std::string_view name) {
  for (const auto& [known, type] : opencl_scalars) {
    if (known == name) return type;
  }
  return {};
}

std::optional<std::string_view> opencl_name(const ScalarType& type) {
  for (const auto& [name, known] : opencl_scalars) {
    if (known == type) return name;
  }
  return {};
}

std::string_view opencl_storage_name(const ScalarType& type) {
  const ScalarType filled = type.is_float() ? type : ScalarType{type.kind, stored_bits(type)};
  const std::optional<std::string_view> name = opencl_name(filled);
  return name && *name != "half" ? *name : opencl_bits_name(type);
}

std::string_view opencl_bits_name(const ScalarType& type) {
  return opencl_name(ScalarType::unsigned_integer(stored_bits(type))).value_or("ulong2");
}

}  // namespace sluice::numbers
