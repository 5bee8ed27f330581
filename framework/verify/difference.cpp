#include "framework/verify/difference.hpp"

#include <fmt/format.h>

#include "libraries/numbers/text.hpp"

namespace sluice::verifying {
namespace {

using numbers::Bits;

bool within(const ScalarType& type, Bits a, Bits b, std::uint64_t ulps) {
  if (ulps == 0 || !type.is_float()) return false;
  if (numbers::is_nan(type, a) || numbers::is_nan(type, b)) return numbers::is_nan(type, a) && numbers::is_nan(type, b);
  const numbers::Ordinal x = numbers::ordinal(type, a), y = numbers::ordinal(type, b);
  return static_cast<Bits>(std::max(x, y)) - static_cast<Bits>(std::min(x, y)) <= ulps;
}

std::string element_name(const Array& array, std::size_t scalar, std::uint64_t first_row) {
  const std::size_t channels = array.type.channels, element = scalar / channels, width = array.shape.width;
  const std::string channel = channels == 1 ? "" : fmt::format(", channel {}", scalar % channels);
  if (array.shape.is_image())
    return fmt::format("element {} (x {}, y {}){}", element, element % width, element / width, channel);
  return fmt::format("element {}{}{}", element, first_row == 0 ? "" : fmt::format(" (row {})", first_row + element),
                     channel);
}

}  // namespace

std::optional<std::string> first_difference(const Array& expected, const Array& found, std::uint64_t ulps,
                                            std::uint64_t first_row) {
  if (found.type != expected.type || found.shape != expected.shape) {
    return fmt::format("it is {} {}, not {} {}", found.type.name(), found.shape.name(), expected.type.name(),
                       expected.shape.name());
  }
  const ScalarType& type = expected.type.scalar;
  const std::size_t size = type.bytes();
  if (found.bytes.empty() || std::memcmp(found.bytes.data(), expected.bytes.data(), found.bytes.size()) == 0) return {};
  for (std::size_t at = 0; at < expected.bytes.size(); at += size) {
    if (std::memcmp(&expected.bytes[at], &found.bytes[at], size) == 0) continue;
    const Bits right = numbers::load(type, &expected.bytes[at]), wrong = numbers::load(type, &found.bytes[at]);
    if (within(type, right, wrong, ulps)) continue;
    return fmt::format("{} is {}, not {}", element_name(expected, at / size, first_row),
                       numbers::to_table_text(type, wrong), numbers::to_table_text(type, right));
  }
  return {};
}

}  // namespace sluice::verifying
