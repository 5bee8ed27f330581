#include "framework/kernel/argument_types.hpp"

#include <fmt/format.h>

#include <bit>
#include <cctype>
#include <cmath>
#include <set>
#include <sluice/error.hpp>

#include "libraries/numbers/opencl_types.hpp"

namespace sluice {
namespace {

std::uint64_t bits_of(const Value& value, const ScalarType& type) {
  if (type == scalar_type_of<double>()) return std::bit_cast<std::uint64_t>(value.as_number());
  if (type == scalar_type_of<float>()) {
    const auto number = static_cast<float>(value.as_number());
    if (std::isinf(number) && !std::isinf(value.as_number())) throw InputError("is too large for a float");
    return std::bit_cast<std::uint32_t>(number);
  }
  if (type.is_float())
    throw InputError(fmt::format("is {}, but a parameter is an integer, a float or a double", type.name()));
  if (value.is<bool>()) return value.as_bool() ? 1 : 0;
  const std::uint64_t all_ones = ~std::uint64_t{0} >> (64 - type.bits);
  if (type.kind == ScalarType::Kind::unsigned_integer) return value.as_unsigned(all_ones);
  const auto largest = static_cast<std::int64_t>(all_ones >> 1);
  return static_cast<std::uint64_t>(value.as_integer(-largest - 1, largest));
}

}  // namespace

std::optional<ElementType> type_of_argument(const std::string& name) {
  const std::size_t digits = name.find_first_of("0123456789");
  const std::optional<ScalarType> scalar = numbers::from_opencl_name(name.substr(0, digits));
  if (!scalar) return ElementType::parse(name);
  const std::string lanes = digits == std::string::npos ? "1" : name.substr(digits);
  static const std::set<std::string> vector_sizes{"2", "3", "4", "8", "16"};
  if (digits != std::string::npos && !vector_sizes.contains(lanes)) return {};
  return ElementType::parse(fmt::format("{}x{}", scalar->name(), lanes == "3" ? "4" : lanes));
}

std::string format_typedefs(const std::string& text) {
  static const std::set<std::string> qualifiers{"global", "__global", "constant", "__constant", "const"};
  std::set<std::string> typedefs;
  std::string word, previous;
  for (const char letter : text) {
    if (std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_') {
      word += letter;
    } else if (!word.empty()) {
      const auto type = qualifiers.contains(previous) ? ScalarType::parse(word) : std::nullopt;
      if (type) typedefs.insert(fmt::format("typedef {} {};\n", numbers::opencl_storage_name(*type), word));
      previous = std::exchange(word, "");
    }
  }
  return fmt::format("{}", fmt::join(typedefs, ""));
}

std::vector<std::byte> encode_argument(const Value& value, const ElementType& type, bool is_3_vector) {
  static_assert(std::endian::native == std::endian::little);
  const std::size_t count = is_3_vector ? 3 : type.channels, size = type.scalar.bytes();
  std::vector<std::byte> bytes(type.bytes());
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t bits = bits_of(count == 1 ? value : value.as_list(count)[i], type.scalar);
    std::memcpy(&bytes[i * size], &bits, size);
  }
  return bytes;
}

Value decode_number(const void* bytes, const ScalarType& type) {
  if (type.is_float()) return type.bits == 32 ? *static_cast<const float*>(bytes) : *static_cast<const double*>(bytes);
  std::uint64_t bits = 0;
  std::memcpy(&bits, bytes, type.bytes());
  if (type.kind == ScalarType::Kind::unsigned_integer) return bits;
  return static_cast<std::int64_t>(bits << (64 - type.bits)) >> (64 - type.bits);
}

}  // namespace sluice
