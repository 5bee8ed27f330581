// Numbers to text.
#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <cmath>
#include <limits>

#include "libraries/numbers/real.hpp"
#include "libraries/numbers/text.hpp"
#include "libraries/numbers/text_fixed.hpp"

namespace sluice::numbers {

namespace {

/// d.ddd times ten to the `exponent`.
struct Decimal {
  std::string digits;
  int exponent = 0;
};

/// The shortest digits, or as many after the first as `precision` says.
template <typename Float, typename... Precision>
Decimal native_decimal(Float value, Precision... precision) {
  std::array<char, max_text_bytes> text{};
  char* end = std::to_chars(text.begin(), text.end(), value, std::chars_format::scientific, precision...).ptr;
  char* marker = std::find(text.begin(), end, 'e');
  Decimal decimal{{text.begin(), std::remove(text.begin(), marker, '.')}};
  std::from_chars(marker + (marker[1] == '+' ? 2 : 1), end, decimal.exponent);
  return decimal;
}

void round_up(Decimal& decimal) {
  while (decimal.digits.ends_with('9')) decimal.digits.pop_back();
  if (decimal.digits.empty()) {
    decimal = {"1", decimal.exponent + 1};
  } else {
    ++decimal.digits.back();
  }
}

/// Steele and White's method: give digits until they name a number that rounds to this float and no other.
Decimal shortest(const Format& format, Bits code) {
  const int field = exponent_field(format, code);
  const Bits mantissa = mantissa_field(format, code);
  const int scale = std::max(field, 1) - format.bias() - format.mantissa_bits() - 2;
  // The value, and its distances to the midpoints on either side, each over `unit`.
  Natural rest((mantissa | (field > 0 ? min_normal(format) : 0)) << 2);
  Natural below(mantissa == 0 && field > 1 ? 1 : 2);
  Natural above(2);
  Natural unit(1);
  const std::array numerators{&rest, &below, &above};

  Decimal decimal{"", static_cast<int>(std::floor((rest.bit_length() + scale) * std::log10(2.0)))};
  for (Natural* numerator : numerators) {
    *numerator <<= std::max(scale, 0);
    numerator->multiply_by_power_of_ten(-decimal.exponent);
  }
  unit <<= std::max(-scale, 0);
  unit.multiply_by_power_of_ten(decimal.exponent);

  const bool owns_midpoints = (code & 1) == 0;
  for (;;) {
    char digit = '0';
    for (; rest >= unit; ++digit) rest -= unit;
    if (digit == '0' && decimal.digits.empty()) {
      --decimal.exponent;
    } else {
      decimal.digits += digit;
      const bool may_stop = owns_midpoints ? rest <= below : rest < below;
      const bool may_round_up = owns_midpoints ? rest + above >= unit : rest + above > unit;
      if (may_round_up && (!may_stop || (rest << 1) + Natural(digit & 1) > unit)) round_up(decimal);
      if (may_stop || may_round_up) return decimal;
    }
    for (Natural* numerator : numerators) numerator->multiply_add(10);
  }
}

void append_decimal(std::string& out, const Decimal& decimal) {
  const std::string_view digits = decimal.digits;
  if (decimal.exponent < -4 || decimal.exponent >= 16) {
    fmt::format_to(std::back_inserter(out), "{}{}{}e{:+03}", digits.front(), digits.size() > 1 ? "." : "",
                   digits.substr(1), decimal.exponent);
  } else if (decimal.exponent < 0) {
    out.append("0.").append(-decimal.exponent - 1, '0').append(digits);
  } else if (const std::size_t whole = decimal.exponent + 1; whole < digits.size()) {
    out.append(digits.substr(0, whole)).append(1, '.').append(digits.substr(whole));
  } else {
    out.append(digits).append(whole - digits.size(), '0').append(".0");
  }
}

void append_float(std::string& out, const Format& format, Bits x) {
  if (is_nan(format, x)) {
    out += x == quiet_nan(format) ? "nan" : "nan(0x" + to_hex(x, format.bits) + ")";
    return;
  }
  if (sign(format, x)) out += '-';
  const Bits code = magnitude(format, x);
  if (is_infinite(format, x)) {
    out += "inf";
  } else if (is_zero(format, x)) {
    out += "0.0";
  } else if (is_scale(format)) {
    append_decimal(out, native_decimal(to_double(format, x)));
  } else if (format == f32_type) {
    append_decimal(out, native_decimal(std::bit_cast<float>(static_cast<std::uint32_t>(code))));
  } else if (format == f64_type) {
    append_decimal(out, native_decimal(std::bit_cast<double>(static_cast<std::uint64_t>(code))));
  } else {
    append_decimal(out, shortest(format, code));
  }
}

/// For most numbers, the standard library's own layout is the one wanted. Null for the others.
template <typename Float>
char* write_by_library(char* out, Float value) {
  const Float size = std::abs(value);
  // From here on, fixed notation would give a whole number's exact digits, and not its shortest.
  constexpr auto first_gap = static_cast<Float>(std::uint64_t{1} << std::numeric_limits<Float>::digits);
  if (size == 0 || (size >= static_cast<Float>(1e-4) && size < first_gap)) {
    char* end = std::to_chars(out, out + max_text_bytes, value, std::chars_format::fixed).ptr;
    const bool is_whole = size == static_cast<Float>(static_cast<std::int64_t>(size));
    return is_whole ? std::copy_n(".0", 2, end) : end;
  }
  if (!std::isnormal(size) || (size >= first_gap && size < static_cast<Float>(1e16))) return nullptr;
  return std::to_chars(out, out + max_text_bytes, value, std::chars_format::scientific).ptr;
}

char* write_integer(char* out, const ScalarType& type, Bits value) {
  const bool negative = type.kind == ScalarType::Kind::signed_integer && sign(type, value);
  if (negative) *out++ = '-';
  const Bits size = (negative ? -value : value) & low_bits(type.bits);
  if (type.bits > 64) return fmt::format_to(out, "{}", size);
  return std::to_chars(out, out + max_text_bytes - 1, static_cast<std::uint64_t>(size)).ptr;
}

/// Kept apart, so that the common cases do not pay for its stack frame.
[[gnu::noinline]] char* write_any_float(char* out, const Format& format, Bits value) {
  std::string text;
  append_float(text, format, value);
  return out + text.copy(out, max_text_bytes);
}

/// Tables hold millions of numbers, so the quickest way that applies is taken.
template <typename Float, typename Word>
char* write_native(char* out, const Format& format, Word bits) {
  if (char* end = write_fixed(out, std::bit_cast<Float>(bits))) return end;
  if (char* end = write_by_library(out, std::bit_cast<Float>(bits))) return end;
  return write_any_float(out, format, bits);
}

}  // namespace

char* write_text(char* out, const ScalarType& type, Bits value) {
  if (type == f32_type) return write_native<float>(out, type, static_cast<std::uint32_t>(value));
  if (type == f64_type) return write_native<double>(out, type, static_cast<std::uint64_t>(value));
  return type.is_float() ? write_any_float(out, type, value) : write_integer(out, type, value);
}

std::string to_text(const ScalarType& type, Bits value) {
  std::array<char, max_text_bytes> text{};
  return {text.data(), write_text(text.data(), type, value)};
}

std::string to_table_text(const ScalarType& type, Bits value) {
  const bool is_short = type.is_float() && type.bits <= 16 && type.exponent_bits <= 8;
  if (!is_short || !is_finite(type, value) || is_zero(type, value)) return to_text(type, value);
  constexpr int most_digits = 100;  // The subnormals of bf16 have up to 96.
  Decimal exact = native_decimal(std::abs(to_double(type, value)), most_digits);
  exact.digits.erase(exact.digits.find_last_not_of('0') + 1);
  std::string text = sign(type, value) ? "-" : "";
  append_decimal(text, exact);
  return text;
}

}  // namespace sluice::numbers
