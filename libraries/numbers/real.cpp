#include "libraries/numbers/real.hpp"

#include <algorithm>
#include <tuple>

namespace sluice::numbers {

namespace {

bool rounds_away(bool negative, Rounding rounding) { return rounding == (negative ? Rounding::down : Rounding::up); }

}  // namespace

Real scaled(bool negative, Bits magnitude, int scale) {
  if (magnitude == 0) return {Real::Kind::zero, negative};
  const int length = bit_length(magnitude);
  return {Real::Kind::finite, negative, scale + length - 1, magnitude << (128 - length)};
}

Real scaled(bool negative, Natural magnitude, int scale) {
  const int excess = std::max(0, magnitude.bit_length() - 128);
  const bool lost = magnitude.shift_right(excess);
  return scaled(negative, magnitude.low_128() | lost, scale + excess);
}

Real quotient(bool negative, Natural dividend, Natural divisor, int scale) {
  const int shift = 126 + divisor.bit_length() - dividend.bit_length();
  (shift > 0 ? dividend : divisor) <<= std::abs(shift);
  const Bits whole = dividend.divide_by(std::move(divisor));
  return scaled(negative, whole | !dividend.is_zero(), scale - shift);
}

Real decode(const Format& format, Bits x) {
  if (is_nan(format, x)) return {Real::Kind::nan};
  if (is_infinite(format, x)) return {Real::Kind::infinite, sign(format, x)};
  const int field = exponent_field(format, x);
  return scaled(sign(format, x), mantissa_field(format, x) | (field > 0 ? min_normal(format) : 0),
                std::max(field, 1) - format.bias() - format.mantissa_bits());
}

Bits round_right_shift(Bits value, int count, bool negative, Rounding rounding) {
  const Bits kept = count < 128 ? value >> count : 0;
  const Bits rest = value & low_bits(count);
  if (rest == 0) return kept;
  if (rounding != Rounding::nearest) return kept + rounds_away(negative, rounding);
  if (count > 128) return 0;
  const Bits half = Bits{1} << (count - 1);
  return kept + (rest > half || (rest == half && (kept & 1) != 0));
}

Bits encode(const Format& format, const Real& x, Rounding rounding) {
  if (x.kind == Real::Kind::nan) return quiet_nan(format);
  if (x.kind == Real::Kind::infinite) return overflow(format, x.negative);
  if (x.kind == Real::Kind::zero) return with_sign(format, 0, x.negative);
  const int field = x.exponent + format.bias();
  const int dropped = 127 - format.mantissa_bits() + std::max(0, 1 - field);
  // The leading bit of the significand, and any carry out of it, add to the exponent field.
  const Bits code = (static_cast<Bits>(std::clamp(field, 1, 1 << format.exponent_bits) - 1) << format.mantissa_bits()) +
                    round_right_shift(x.significand, dropped, x.negative, rounding);
  if (code <= max_finite(format)) return with_sign(format, code, x.negative);
  if (rounding == Rounding::nearest || rounds_away(x.negative, rounding)) return overflow(format, x.negative);
  return with_sign(format, max_finite(format), x.negative);
}

std::partial_ordering compare(const Real& a, const Real& b) {
  if (a.kind == Real::Kind::nan || b.kind == Real::Kind::nan) return std::partial_ordering::unordered;
  if (a.kind == Real::Kind::zero && b.kind == Real::Kind::zero) return std::partial_ordering::equivalent;
  if (a.negative != b.negative) return b.negative <=> a.negative;
  const auto size = [](const Real& x) { return std::tie(x.kind, x.exponent, x.significand); };
  return a.negative ? size(b) <=> size(a) : size(a) <=> size(b);
}

}  // namespace sluice::numbers
