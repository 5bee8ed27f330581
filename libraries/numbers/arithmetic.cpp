#include "libraries/numbers/arithmetic.hpp"

#include <algorithm>
#include <bit>

#include "libraries/numbers/real.hpp"

namespace sluice::numbers {

namespace {

using Kind = Real::Kind;

/// A summand, held exactly: `magnitude` times two to the `scale`.
struct Term {
  Kind kind;
  bool negative;
  Natural magnitude;
  int scale;
};

Term term(const Format& format, Bits bits) {
  const Real x = decode(format, bits);
  return {x.kind, x.negative, Natural(x.significand), x.exponent - 127};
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

Real sum(Term a, Term b) {
  if (a.kind < b.kind) std::swap(a, b);
  if (b.kind == Kind::infinite && a.negative != b.negative) return {Kind::nan};
  if (a.kind >= Kind::infinite) return value(a);
  const int scale = std::min(a.scale, b.scale);
  a.magnitude <<= a.scale - scale;
  b.magnitude <<= b.scale - scale;
  if (a.negative == b.negative) return scaled(a.negative, a.magnitude + b.magnitude, scale);
  if (a.magnitude < b.magnitude) std::swap(a, b);
  a.magnitude -= b.magnitude;
  return scaled(a.negative && !a.magnitude.is_zero(), a.magnitude, scale);
}

Real integer(Ordinal n) { return scaled(n < 0, n < 0 ? -static_cast<Bits>(n) : static_cast<Bits>(n), 0); }

bool is_below(const Format& format, Bits a, Bits b) {
  return sign(format, a) != sign(format, b) ? sign(format, a) : ordinal(format, a) < ordinal(format, b);
}

}  // namespace

Bits negate(const Format& format, Bits x) {
  return !has_negative_zero(format) && magnitude(format, x) == 0 ? x : x ^ sign_bit(format);
}

Bits abs(const Format& format, Bits x) { return sign(format, x) ? negate(format, x) : x; }

Bits add(const Format& format, Bits a, Bits b) { return encode(format, sum(term(format, a), term(format, b))); }

Bits subtract(const Format& format, Bits a, Bits b) { return add(format, a, negate(format, b)); }

Bits multiply(const Format& format, Bits a, Bits b) {
  return encode(format, value(product(term(format, a), term(format, b))));
}

Bits fma(const Format& format, Bits a, Bits b, Bits c) {
  return encode(format, sum(product(term(format, a), term(format, b)), term(format, c)));
}

Bits divide(const Format& format, Bits a, Bits b) {
  const Term x = term(format, a);
  const Term y = term(format, b);
  const bool negative = x.negative != y.negative;
  if (x.kind == Kind::finite && y.kind == Kind::finite) {
    return encode(format, quotient(negative, x.magnitude, y.magnitude, x.scale - y.scale));
  }
  if (x.kind == y.kind || std::max(x.kind, y.kind) == Kind::nan) return quiet_nan(format);
  return encode(format, {x.kind > y.kind ? Kind::infinite : Kind::zero, negative});
}

Bits sqrt(const Format& format, Bits x) {
  const Term square = term(format, x);
  if (square.kind == Kind::zero) return x;
  if (square.kind == Kind::nan || square.negative) return quiet_nan(format);
  if (square.kind == Kind::infinite) return x;
  const int shift = 126 + (square.scale & 1);
  const Natural radicand = square.magnitude << shift;
  Bits root = 0;
  for (int bit = 127; bit >= 0; --bit) {
    const Natural trial(root | Bits{1} << bit);
    if (trial * trial <= radicand) root = trial.low_128();
  }
  const bool inexact = Natural(root) * Natural(root) != radicand;
  return encode(format, scaled(false, root | inexact, (square.scale - shift) / 2));
}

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
  if (real.kind == Kind::nan) return 0;
  const bool saturates = real.kind == Kind::infinite || real.exponent >= 127;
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
