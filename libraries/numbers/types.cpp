#include <fmt/format.h>

#include <array>
#include <charconv>
#include <sluice/types.hpp>

namespace sluice {
namespace {

using Specials = ScalarType::Specials;

constexpr std::array<std::pair<std::string_view, ScalarType>, 13> named_floats{{
    {"f16", ScalarType::floating(5, 10)},
    {"bf16", ScalarType::floating(8, 7)},
    {"tf32", ScalarType::floating(8, 10)},
    {"f32", ScalarType::floating(8, 23)},
    {"f64", ScalarType::floating(11, 52)},
    {"f128", ScalarType::floating(15, 112)},
    {"e4m3fn", ScalarType::floating(4, 3, Specials::no_infinity)},
    {"e4m3fnuz", ScalarType::floating(4, 3, Specials::unsigned_zero)},
    {"e5m2fnuz", ScalarType::floating(5, 2, Specials::unsigned_zero)},
    {"e3m2fn", ScalarType::floating(3, 2, Specials::none)},
    {"e2m3fn", ScalarType::floating(2, 3, Specials::none)},
    {"e2m1fn", ScalarType::floating(2, 1, Specials::none)},
    {"e8m0", {ScalarType::Kind::floating, 8, 8, Specials::scale}},
}};

constexpr std::array<std::pair<std::string_view, ElementType>, 10> named_pixels{{
    {"gray8", element_type_of<gray8>},
    {"gray16", element_type_of<gray16>},
    {"rgb8", element_type_of<rgb8>},
    {"bgr8", element_type_of<bgr8>},
    {"rgba8", element_type_of<rgba8>},
    {"bgra8", element_type_of<bgra8>},
    {"rgb16", element_type_of<rgb16>},
    {"bgr16", element_type_of<bgr16>},
    {"rgba16", element_type_of<rgba16>},
    {"bgra16", element_type_of<bgra16>},
}};

std::optional<int> number_within(std::string_view digits, int min, int max) {
  int number = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), number);
  if (error != std::errc() || end != digits.data() + digits.size() || digits[0] == '0') return {};
  return number >= min && number <= max ? std::optional(number) : std::nullopt;
}

}  // namespace

std::optional<ScalarType> ScalarType::parse(std::string_view name) {
  for (const auto& [known, type] : named_floats) {
    if (name == known) return type;
  }
  if (name.starts_with('u') || name.starts_with('i')) {
    const auto bits = number_within(name.substr(1), 1, 64);
    if (bits) return name[0] == 'u' ? unsigned_integer(*bits) : signed_integer(*bits);
  }
  if (const std::size_t m = name.find('m'); name.starts_with('e') && m != std::string_view::npos) {
    const auto exponent = number_within(name.substr(1, m - 1), 2, 15);
    const auto mantissa = number_within(name.substr(m + 1), 1, 112);
    if (exponent && mantissa) return floating(*exponent, *mantissa);
  }
  return {};
}

std::string ScalarType::name() const {
  if (!is_float()) return fmt::format("{}{}", kind == Kind::signed_integer ? 'i' : 'u', bits);
  for (const auto& [known, type] : named_floats) {
    if (type == *this) return std::string(known);
  }
  return fmt::format("e{}m{}", exponent_bits, mantissa_bits());
}

std::optional<ElementType> ElementType::parse(std::string_view name) {
  for (const auto& [known, type] : named_pixels) {
    if (name == known) return type;
  }
  const std::size_t x = name.find('x');
  const auto scalar = ScalarType::parse(name.substr(0, x));
  const auto channels = x == std::string_view::npos ? 1 : number_within(name.substr(x + 1), 1, max_channels);
  if (!scalar || !channels) return {};
  return ElementType{*scalar, *channels};
}

std::string ElementType::name() const {
  if (channels == 1) return scalar.name();
  for (const auto& [known, type] : named_pixels) {
    if (type == *this) return std::string(known);
  }
  return fmt::format("{}x{}", scalar.name(), channels);
}

bool ElementType::accepts(const ElementType& given) const {
  if (channels != given.channels || (order != ChannelOrder::none && order != given.order)) return false;
  if (scalar.is_float()) return scalar == given.scalar;
  return scalar.kind == given.scalar.kind && scalar.bytes() == given.scalar.bytes() && scalar.bits >= given.scalar.bits;
}

std::string Shape::name() const {
  if (!known()) return "?";
  return is_image() ? fmt::format("{}x{}", width, height) : std::to_string(width);
}

}  // namespace sluice
