#include "libraries/numbers/real.hpp"

#include <algorithm>
#include <tuple>

namespace sluice::numbers {

namespace {

/// Two bits that sum up a run of bits: 0 for nothing, 1 for only the lowest, 3 for all ones, and 2 for the rest.
unsigned summary(bool is_zero, bool is_one, bool is_full) { return is_zero ? 0 : is_one ? 1 : is_full ? 3 : 2; }

/// A whole number, and the tail of what was cut from it.
struct Cut {
  Bits kept;
  unsigned tail;
};

/// `value` without its last `dropped` bits. A negative count appends zeros.
Cut cut(Bits value, int dropped) {
  if (dropped <= 0) return {value << -dropped, tail_exact};
  const Bits kept = dropped < 128 ? value >> dropped : 0;
  if (dropped < tail_bits) return {kept, static_cast<unsigned>(value << (tail_bits - dropped)) & tail_most};
  const bool guard = dropped <= 128 && (value >> (dropped - 1) & 1) != 0;
  const Bits rest = value & low_bits(dropped - 1);
  return {kept,
          (guard ? tail_tie : 0) + summary(rest == 0, rest == 1, dropped <= 128 && rest == low_bits(dropped - 1))};
}

bool rounds_away(const Cut& x, bool negative, int mode) {
  switch (static_cast<Rounding>(mode & mode_rounding)) {
    case Rounding::toward_zero:
      return false;
    case Rounding::down:
      return negative && x.tail != tail_exact;
    case Rounding::up:
      return !negative && x.tail != tail_exact;
    case Rounding::nearest_away:
      return x.tail >= tail_tie;
    default:
      return x.tail > tail_tie || (x.tail == tail_tie && (x.kept & 1) != 0);
  }
}

Bits round_cut(const Cut& x, bool negative, int mode) { return x.kept + rounds_away(x, negative, mode); }

/// Cuts a finite number at the place of this scale.
Cut cut_at(const Real& x, int place) { return cut(x.significand >> x.padding, place - (x.exponent - 127 + x.padding)); }

bool is_tiny(const Format& format, const Real& x, int mode) {
  const int least_normal = least_exponent(format);
  if (x.exponent != least_normal - 1 || (mode & mode_tiny_before) != 0) return x.exponent < least_normal;
  return round_cut(cut_at(x, x.exponent - format.mantissa_bits()), x.negative, mode) < Bits{2}
                                                                                           << format.mantissa_bits();
}

}  // namespace

Real scaled(bool negative, Bits magnitude, int scale) {
  if (magnitude == 0) return {Real::Kind::zero, negative};
  const int length = bit_length(magnitude);
  return {Real::Kind::finite, negative, scale + length - 1, magnitude << (128 - length), 128 - length};
}

Real scaled(bool negative, Natural magnitude, int scale) {
  const int excess = magnitude.bit_length() - 128;
  if (excess <= 0) return scaled(negative, magnitude.low_128(), scale);
  const int summed = excess + 2;
  const bool is_one = !(magnitude - Natural(1)).shift_right(summed);
  const bool is_full = !(magnitude + Natural(1)).shift_right(summed);
  const bool is_zero = !magnitude.shift_right(summed);
  return scaled(negative, magnitude.low_128() << 2 | summary(is_zero, is_one, is_full), scale + excess);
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
  if (is_scale(format)) return scaled(false, Bits{1}, field - format.bias());
  return scaled(sign(format, x), mantissa_field(format, x) | (field > 0 ? min_normal(format) : 0),
                std::max(field, 1) - format.bias() - format.mantissa_bits());
}

int last_place(const Format& format, int exponent) {
  return std::max(exponent, least_exponent(format)) - format.mantissa_bits();
}

Bits round_right_shift(Bits value, int count, bool negative, Rounding rounding) {
  return round_cut(cut(value, count), negative, static_cast<int>(rounding));
}

Rounded round(const Format& format, const Real& x, int mode) {
  if (x.kind == Real::Kind::nan) return {quiet_nan(format), has_nan(format) ? 0 : flag_invalid};
  if (is_scale(format) && (x.negative || x.kind == Real::Kind::zero)) return {quiet_nan(format), flag_invalid};
  if (x.kind == Real::Kind::infinite) return {overflow(format, x.negative), has_infinity(format) ? 0 : flag_invalid};
  if (x.kind == Real::Kind::zero) return {with_sign(format, 0, x.negative)};

  const Cut significand = cut_at(x, last_place(format, x.exponent));
  const unsigned tail = significand.tail;
  const bool tiny = is_tiny(format, x, mode);
  if (tiny && (mode & mode_flush_to_zero) != 0) {
    return {with_sign(format, 0, x.negative), flag_underflow | flag_inexact, tail};
  }
  // The leading bit of the significand, and any carry out of it, add to the exponent field.
  const int base = std::clamp(x.exponent - least_exponent(format), 0, (1 << format.exponent_bits) - 1);
  Bits code = (static_cast<Bits>(base) << format.mantissa_bits()) + round_cut(significand, x.negative, mode);
  if (is_scale(format) && code != 0) --code;
  if (code > max_finite(format)) {
    const bool leaves = rounds_away({0, tail_most}, x.negative, mode);
    return {leaves ? overflow(format, x.negative) : with_sign(format, max_finite(format), x.negative),
            flag_overflow | flag_inexact, tail};
  }
  const unsigned flags = tail == tail_exact ? 0 : flag_inexact | (tiny ? flag_underflow : 0);
  return {with_sign(format, code, x.negative), flags, tail};
}

Bits encode(const Format& format, const Real& x, Rounding rounding) {
  return round(format, x, static_cast<int>(rounding)).bits;
}

std::partial_ordering compare(const Real& a, const Real& b) {
  if (a.kind == Real::Kind::nan || b.kind == Real::Kind::nan) return std::partial_ordering::unordered;
  if (a.kind == Real::Kind::zero && b.kind == Real::Kind::zero) return std::partial_ordering::equivalent;
  if (a.negative != b.negative) return b.negative <=> a.negative;
  const auto size = [](const Real& x) { return std::tie(x.kind, x.exponent, x.significand); };
  return a.negative ? size(b) <=> size(a) : size(a) <=> size(b);
}

}  // namespace sluice::numbers
