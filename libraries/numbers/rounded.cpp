#include "libraries/numbers/rounded.hpp"

#include <algorithm>
#include <cstdlib>
#include <initializer_list>
#include <utility>

#include "libraries/numbers/real.hpp"

namespace sluice::numbers {

namespace {

using Kind = Real::Kind;

/// An operand or a product, held exactly: `magnitude` times two to the `scale`, which is that of its last place.
struct Term {
  Kind kind;
  bool negative;
  Natural magnitude;
  int scale;

  int exponent() const { return scale + magnitude.bit_length() - 1; }
};

Real read_operand(const Format& format, Bits bits, int mode) {
  const Real x = decode(format, bits);
  const bool is_subnormal = x.kind == Kind::finite && x.exponent < least_exponent(format);
  const bool vanishes = is_subnormal && (mode & mode_denormals_are_zero) != 0;
  return vanishes ? decode(format, with_sign(format, 0, x.negative)) : x;
}

Term term(const Format& format, Bits bits, int mode) {
  const Real x = read_operand(format, bits, mode);
  return {x.kind, x.negative, Natural(x.significand >> x.padding), x.exponent - 127 + x.padding};
}

Term product(const Term& a, const Term& b) {
  const Kind lesser = std::min(a.kind, b.kind);
  Kind kind = std::max(a.kind, b.kind);
  if (lesser == Kind::zero) kind = kind >= Kind::infinite ? Kind::nan : Kind::zero;
  return {kind, a.negative != b.negative, a.magnitude * b.magnitude, a.scale + b.scale};
}

Real value(const Term& x) {
  return x.kind == Kind::finite ? scaled(x.negative, x.magnitude, x.scale) : Real{x.kind, x.negative};
}

Real sum(Term a, Term b, int mode) {
  if (a.kind < b.kind) std::swap(a, b);
  if (b.kind == Kind::infinite && a.negative != b.negative) return {Kind::nan};
  if (a.kind >= Kind::infinite || (a.kind == Kind::finite && b.kind == Kind::zero)) return value(a);
  const int scale = std::min(a.scale, b.scale);
  a.magnitude <<= a.scale - scale;
  b.magnitude <<= b.scale - scale;
  if (a.negative == b.negative) return scaled(a.negative, a.magnitude + b.magnitude, scale);
  if (a.magnitude == b.magnitude) return {Kind::zero, static_cast<Rounding>(mode & mode_rounding) == Rounding::down};
  if (a.magnitude < b.magnitude) std::swap(a, b);
  return scaled(a.negative, a.magnitude - b.magnitude, scale);
}

/// The tail of the fraction `rest` / `whole`. One bit is `slack` / `whole` or less.
unsigned tail_of(const Natural& rest, const Natural& whole, const Natural& slack) {
  const Natural lack = whole - rest;
  if (rest.is_zero()) return tail_exact;
  if (rest == lack) return tail_tie;
  const Natural& to_end = std::min(rest, lack);
  const bool is_near_end = to_end <= slack;
  const bool is_near_tie = whole <= (to_end + slack) << 1;
  if (is_near_end == is_near_tie) return rest < lack ? tail_below_half : tail_above_half;
  if (is_near_end) return rest < lack ? tail_least : tail_most;
  return rest < lack ? tail_below_tie : tail_above_tie;
}

// A quotient or a root is worked out only to the format's last place. That is enough to judge tininess after
// rounding too, since neither ever comes within half a place of the least normal number from below.

Real finite_quotient(const Format& format, Term a, Term b) {
  const bool starts_lower = a.magnitude << b.magnitude.bit_length() < b.magnitude << a.magnitude.bit_length();
  const int last = last_place(format, a.exponent() - b.exponent() - starts_lower);
  const int shift = a.scale - b.scale - last;
  (shift > 0 ? a.magnitude : b.magnitude) <<= std::abs(shift);
  const Bits kept = a.magnitude.divide_by(b.magnitude);
  const unsigned tail = tail_of(a.magnitude, b.magnitude, Natural(1));
  return scaled(a.negative != b.negative, kept << tail_bits | tail, last - tail_bits);
}

Real finite_root(const Format& format, const Term& square) {
  const int last = last_place(format, square.exponent() >> 1);
  Natural rest = square.magnitude << (square.scale - 2 * last);
  Bits root = 0;
  for (int place = format.mantissa_bits(); place >= 0; --place) {
    const Bits bit = Bits{1} << place;
    const Natural growth = Natural(2 * root + bit) << place;
    if (growth > rest) continue;
    rest -= growth;
    root += bit;
  }
  const Natural slack(Bits{1} << (format.mantissa_bits() + 1) / 2);
  return scaled(false, root << tail_bits | tail_of(rest, Natural(2 * root + 1), slack), last - tail_bits);
}

/// Whether a NaN that these operands gave raises the flag: one of them signals, or none is a NaN.
bool makes_invalid(const Format& format, std::initializer_list<Bits> operands) {
  return std::ranges::any_of(operands, [&](Bits x) { return is_signaling(format, x); }) ||
         std::ranges::none_of(operands, [&](Bits x) { return is_nan(format, x); });
}

Rounded result_of(const Format& format, const Real& exact, std::initializer_list<Bits> operands, int mode) {
  Rounded result = round(format, exact, mode);
  if (exact.kind == Kind::nan && makes_invalid(format, operands)) result.flags = flag_invalid;
  return result;
}

}  // namespace

Rounded add_rounded(const Format& format, Bits a, Bits b, int mode) {
  return result_of(format, sum(term(format, a, mode), term(format, b, mode), mode), {a, b}, mode);
}

Rounded subtract_rounded(const Format& format, Bits a, Bits b, int mode) {
  Term negated = term(format, b, mode);
  negated.negative = !negated.negative;
  return result_of(format, sum(term(format, a, mode), std::move(negated), mode), {a, b}, mode);
}

Rounded multiply_rounded(const Format& format, Bits a, Bits b, int mode) {
  return result_of(format, value(product(term(format, a, mode), term(format, b, mode))), {a, b}, mode);
}

Rounded divide_rounded(const Format& format, Bits a, Bits b, int mode) {
  const Term x = term(format, a, mode);
  const Term y = term(format, b, mode);
  const bool negative = x.negative != y.negative;
  if (x.kind == Kind::finite && y.kind == Kind::finite) return round(format, finite_quotient(format, x, y), mode);
  if (x.kind == Kind::finite && y.kind == Kind::zero) return {overflow(format, negative), flag_divide_by_zero};
  if (x.kind == y.kind || std::max(x.kind, y.kind) == Kind::nan) return result_of(format, {Kind::nan}, {a, b}, mode);
  return round(format, {x.kind > y.kind ? Kind::infinite : Kind::zero, negative}, mode);
}

Rounded sqrt_rounded(const Format& format, Bits a, int mode) {
  const Term square = term(format, a, mode);
  if (square.negative && square.kind != Kind::zero) return result_of(format, {Kind::nan}, {a}, mode);
  return result_of(format, square.kind == Kind::finite ? finite_root(format, square) : value(square), {a}, mode);
}

Rounded fma_rounded(const Format& format, Bits a, Bits b, Bits c, int mode) {
  Term first = product(term(format, a, mode), term(format, b, mode));
  if (first.kind == Kind::nan && makes_invalid(format, {a, b})) return {quiet_nan(format), flag_invalid};
  return result_of(format, sum(std::move(first), term(format, c, mode), mode), {a, b, c}, mode);
}

Rounded convert_rounded(const Format& to, const Format& from, Bits a, int mode) {
  if (is_signaling(from, a)) return {quiet_nan(to), flag_invalid};
  return round(to, read_operand(from, a, mode), mode);
}

}  // namespace sluice::numbers
