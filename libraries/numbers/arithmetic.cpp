#include "libraries/numbers/arithmetic.hpp"

#include <bit>

#include "libraries/numbers/real.hpp"

namespace sluice::numbers {

namespace {

Real integer(Ordinal n) { return scaled(n < 0, n < 0 ? -static_cast<Bits>(n) : static_cast<Bits>(n), 0); }

bool is_below(const Format& format, Bits a, Bits b) {
  return sign(format, a) != sign(format, b) ? sign(format, a) : ordinal(format, a) < ordinal(format, b);
}

}  // namespace

Bits negate(const Format& format, Bits x) {
  if (is_scale(format)) return quiet_nan(format);
  return !has_negative_zero(format) && magnitude(format, x) == 0 ? x : x ^ sign_bit(format);
}

Bits abs(const Format& format, Bits x) { return sign(format, x) ? negate(format, x) : x; }

Bits add(const Format& format, Bits a, Bits b) { return add_rounded(format, a, b, 0).bits; }
Bits subtract(const Format& format, Bits a, Bits b) { return subtract_rounded(format, a, b, 0).bits; }
Bits multiply(const Format& format, Bits a, Bits b) { return multiply_rounded(format, a, b, 0).bits; }
Bits divide(const Format& format, Bits a, Bits b) { return divide_rounded(format, a, b, 0).bits; }
Bits sqrt(const Format& format, Bits x) { return sqrt_rounded(format, x, 0).bits; }
Bits fma(const Format& format, Bits a, Bits b, Bits c) { return fma_rounded(format, a, b, c, 0).bits; }

Bits min(const Format& format, Bits a, Bits b) {
  if (is_nan(format, a) || is_nan(format, b)) return quiet_nan(format);
  return is_below(format, a, b) ? a : b;
}

Bits max(const Format& format, Bits a, Bits b) {
  if (is_nan(format, a) || is_nan(format, b)) return quiet_nan(format);
  return is_below(format, a, b) ? b : a;
}

std::partial_ordering compare(const Format& format, Bits a, Bits b) { return compare(format, a, format, b); }

std::partial_ordering compare(const Format& format_a, Bits a, const Format& format_b, Bits b) {
  return compare(decode(format_a, a), decode(format_b, b));
}

std::partial_ordering compare_with_integer(const Format& format, Bits a, Ordinal b) {
  return compare(decode(format, a), integer(b));
}

Bits convert(const Format& to, const Format& from, Bits x, Rounding rounding) {
  return encode(to, decode(from, x), rounding);
}

Bits from_integer(const Format& to, Ordinal value, Rounding rounding) { return encode(to, integer(value), rounding); }

Ordinal to_integer(const Format& from, Bits x, Rounding rounding) {
  const Real real = decode(from, x);
  if (real.kind == Real::Kind::nan) return 0;
  const bool saturates = real.kind == Real::Kind::infinite || real.exponent >= 127;
  const auto size = static_cast<Ordinal>(
      saturates ? low_bits(127) : round_right_shift(real.significand, 127 - real.exponent, real.negative, rounding));
  return real.negative ? -size : size;
}

Bits from_double(const Format& to, double value, Rounding rounding) {
  return convert(to, f64_type, std::bit_cast<std::uint64_t>(value), rounding);
}

double to_double(const Format& from, Bits x) {
  return std::bit_cast<double>(static_cast<std::uint64_t>(convert(f64_type, from, x)));
}

}  // namespace sluice::numbers
