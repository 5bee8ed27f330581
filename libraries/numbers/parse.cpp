// Text to numbers.
#include <algorithm>
#include <bit>
#include <cctype>
#include <charconv>
#include <cmath>
#include <utility>

#include "libraries/numbers/real.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::numbers {

namespace {

/// No float, and no midpoint between two, has more significant digits than this.
constexpr int decisive_digits = 12'000;
/// Past these, a value is outside every format's range and only its side matters.
constexpr long decimal_exponent_limit = 5'000;
constexpr long binary_exponent_limit = 100'000;

/// Removes `prefix`, given in lower case, from the front of `text` in any case.
bool take(std::string_view& text, std::string_view prefix) {
  const auto same = [](char wanted, unsigned char found) { return wanted == std::tolower(found); };
  if (!std::ranges::equal(prefix, text.substr(0, prefix.size()), same)) return false;
  text.remove_prefix(prefix.size());
  return true;
}

bool take_sign(std::string_view& text) { return !take(text, "+") && take(text, "-"); }

std::optional<unsigned> digit_value(char character, unsigned base) {
  const auto value = std::string_view("0123456789abcdef").find(std::tolower(static_cast<unsigned char>(character)));
  return value < base ? std::optional<unsigned>(value) : std::nullopt;
}

std::optional<Bits> parse_digits(std::string_view text, unsigned base) {
  if (text.empty()) return std::nullopt;
  std::uint64_t word = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), word, static_cast<int>(base));
  if (error == std::errc{} && end == text.data() + text.size()) return word;
  Bits value = 0;
  for (const char character : text) {
    const auto digit = digit_value(character, base);
    if (!digit || __builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, *digit, &value)) {
      return std::nullopt;
    }
  }
  return value;
}

/// `digits` times the base to the `scale`.
struct Mantissa {
  Natural digits;
  long length = 0;
  long scale = 0;
};

std::optional<Mantissa> take_mantissa(std::string_view& text, unsigned base) {
  Mantissa mantissa;
  bool seen_digit = false;
  bool seen_point = false;
  bool lost = false;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.front() == '.' && !std::exchange(seen_point, true)) continue;
    const auto digit = digit_value(text.front(), base);
    if (!digit) break;
    seen_digit = true;
    mantissa.scale -= seen_point;
    if (mantissa.length < decisive_digits) {
      mantissa.digits.multiply_add(base, *digit);
      mantissa.length += !mantissa.digits.is_zero();
    } else {
      ++mantissa.scale;
      lost = lost || *digit != 0;
    }
  }
  if (lost) {
    mantissa.digits.multiply_add(base, 1);
    ++mantissa.length;
    --mantissa.scale;
  }
  return seen_digit ? std::optional(std::move(mantissa)) : std::nullopt;
}

std::optional<long> parse_exponent(std::string_view text, std::string_view marker) {
  if (text.empty()) return 0;
  if (!take(text, marker)) return std::nullopt;
  const bool negative = take_sign(text);
  if (text.empty() || text.find_first_not_of("0123456789") != std::string_view::npos) return std::nullopt;
  constexpr Bits limit = 1'000'000'000;
  const auto size = static_cast<long>(std::min(parse_digits(text, 10).value_or(limit), limit));
  return negative ? -size : size;
}

std::optional<Real> parse_real(std::string_view text) {
  const bool negative = take_sign(text);
  const bool hex = take(text, "0x");
  auto mantissa = take_mantissa(text, hex ? 16 : 10);
  const auto exponent = parse_exponent(text, hex ? "p" : "e");
  if (!mantissa || !exponent) return std::nullopt;
  auto& [digits, length, scale] = *mantissa;
  if (hex || digits.is_zero()) {
    return scaled(negative, digits, std::clamp(4 * scale + *exponent, -binary_exponent_limit, binary_exponent_limit));
  }
  const int power = std::clamp(scale + *exponent, -decimal_exponent_limit - length, decimal_exponent_limit);
  Natural divisor(1);
  (power > 0 ? digits : divisor).multiply_by_power_of_ten(std::abs(power));
  return power >= 0 ? scaled(negative, digits, 0) : quotient(negative, digits, divisor, 0);
}

template <typename Float>
std::optional<Float> parse_plain_decimal(std::string_view text) {
  Float value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc{} && end == text.data() + text.size() && std::isfinite(value) ? std::optional(value)
                                                                                          : std::nullopt;
}

/// Tables hold millions of numbers, and the standard library reads most of them far faster than `parse_real`.
std::optional<Bits> parse_quickly(const Format& format, std::string_view text) {
  if (format == f32_type) {
    if (const auto value = parse_plain_decimal<float>(text)) return std::bit_cast<std::uint32_t>(*value);
    return std::nullopt;
  }
  const auto value = parse_plain_decimal<double>(text);
  if (!value) return std::nullopt;
  const auto bits = std::bit_cast<std::uint64_t>(*value);
  if (format == f64_type) return bits;
  if (format.mantissa_bits() > 50 || format.exponent_bits > 10) return std::nullopt;
  // Rounding twice goes wrong only at a midpoint, which shows in its neighbours rounding apart.
  if (*value == 0 || convert(format, f64_type, bits - 1) != convert(format, f64_type, bits + 1)) return std::nullopt;
  return convert(format, f64_type, bits);
}

std::optional<Bits> parse_integer(const ScalarType& type, std::string_view text) {
  const bool negative = take_sign(text);
  const bool hex = take(text, "0x");
  if (const auto point = text.find('.'); point != std::string_view::npos) {  // Spreadsheets write 3 as 3.0.
    if (text.find_first_not_of('0', point + 1) != std::string_view::npos) return std::nullopt;
    text = text.substr(0, point);
  }
  const auto size = parse_digits(text, hex ? 16 : 10);
  const bool is_signed = type.kind == ScalarType::Kind::signed_integer;
  const Bits limit = is_signed ? low_bits(type.bits - 1) + negative : (negative ? 0 : low_bits(type.bits));
  if (!size || *size > limit) return std::nullopt;
  return negative ? -*size : *size;
}

std::optional<Bits> parse_special(const Format& format, std::string_view text) {
  const bool negative = take_sign(text);
  if (take(text, "infinity") || take(text, "inf")) {
    return text.empty() && has_infinity(format) ? std::optional(overflow(format, negative)) : std::nullopt;
  }
  if (!take(text, "nan") || !has_nan(format)) return std::nullopt;
  if (text.empty()) return negative ? negate(format, quiet_nan(format)) : quiet_nan(format);
  if (negative || !take(text, "(0x") || !text.ends_with(')')) return std::nullopt;
  const auto bits = parse_digits(text.substr(0, text.size() - 1), 16);
  return bits && *bits <= low_bits(format.bits) && is_nan(format, *bits) ? bits : std::nullopt;
}

}  // namespace

std::optional<Bits> parse_literal(const Format& format, std::string_view text, Rounding rounding) {
  if (rounding == Rounding::nearest) {
    if (const auto bits = parse_quickly(format, text)) return bits;
  }
  const auto real = parse_real(text);
  return real ? std::optional(encode(format, *real, rounding)) : std::nullopt;
}

std::partial_ordering compare_literal(std::string_view text, const Format& format, Bits x) {
  return compare(parse_real(text).value_or(Real{Real::Kind::nan}), decode(format, x));
}

std::optional<Bits> from_text(const ScalarType& type, std::string_view text) {
  if (type.kind != ScalarType::Kind::floating) return parse_integer(type, text);
  const auto bits = parse_literal(type, text);
  const bool is_no_scale = bits && is_scale(type) && std::is_lteq(compare_literal(text, f64_type, 0));
  if (is_no_scale) return std::nullopt;
  return bits ? bits : parse_special(type, text);
}

}  // namespace sluice::numbers
