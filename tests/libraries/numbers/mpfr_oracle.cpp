#include "mpfr_oracle.hpp"

#include <algorithm>
#include <array>

namespace sluice::oracle {

namespace {

Bits bit(int place) { return Bits{1} << place; }

/// The codes that set the families of formats apart.
struct Layout {
  explicit Layout(const Format& format)
      : mantissa_bits(format.bits - 1 - format.exponent_bits),
        bias((1 << (format.exponent_bits - 1)) - (format.specials == Specials::unsigned_zero ? 0 : 1)),
        sign(bit(format.bits - 1)),
        largest(sign - 1) {
    if (format.specials == Specials::ieee) {
      largest -= bit(mantissa_bits);
      nan = largest + 1 + bit(mantissa_bits - 1);
    }
    if (format.specials == Specials::no_infinity) nan = largest--;
    if (format.specials == Specials::unsigned_zero) nan = sign;
  }

  int mantissa_bits;
  int bias;
  Bits sign;
  Bits largest;
  Bits nan = 0;
};

constexpr Bits scale_nan = 255;
constexpr int scale_bias = 127;

/// A tie between two powers of two goes up, as the lower has an odd significand.
Bits encode_scale(Number& x, int inexact, mpfr_rnd_t rounding) {
  if (mpfr_regular_p(x) == 0 || mpfr_signbit(x) != 0) return scale_nan;
  const long below = mpfr_get_exp(x) - 1;
  const bool is_exact = inexact == 0 && mpfr_cmp_ui_2exp(x, 1, below) == 0;
  const bool goes_down = rounding == MPFR_RNDZ || rounding == MPFR_RNDD;
  const bool goes_up = !goes_down && (rounding == MPFR_RNDU ? !is_exact : mpfr_cmp_ui_2exp(x, 3, below - 1) >= 0);
  return std::clamp<long>(below + goes_up + scale_bias, 0, scale_nan - goes_down);
}

Bits whole_number(Number& x) {
  Number part;
  mpfr_div_2ui(part, x, 64, MPFR_RNDN);
  const std::uint64_t high = mpfr_get_uj(part, MPFR_RNDZ);
  mpfr_set_uj_2exp(part, high, 64, MPFR_RNDN);
  mpfr_sub(part, x, part, MPFR_RNDN);
  return Bits{high} << 64 | mpfr_get_uj(part, MPFR_RNDZ);
}

}  // namespace

Number::Number(const Format& format, Bits bits) : Number(128) {
  if (format.specials == Specials::scale) {
    if (bits != scale_nan) mpfr_set_ui_2exp(value_, 1, static_cast<long>(bits) - scale_bias, MPFR_RNDN);
    return;
  }
  const Layout layout(format);
  const Bits code = bits & (layout.sign - 1);
  if (format.specials == Specials::ieee && code == layout.largest + 1) {
    mpfr_set_inf(value_, 1);
  } else if (code > layout.largest || (format.specials == Specials::unsigned_zero && bits == layout.nan)) {
    return;
  } else {
    const auto field = static_cast<long>(code >> layout.mantissa_bits);
    const Bits significand = code % bit(layout.mantissa_bits) + (field > 0 ? bit(layout.mantissa_bits) : 0);
    mpfr_set_uj_2exp(value_, static_cast<std::uint64_t>(significand >> 64), 64, MPFR_RNDN);
    mpfr_add_ui(value_, value_, static_cast<std::uint64_t>(significand), MPFR_RNDN);
    mpfr_mul_2si(value_, value_, std::max(field, 1L) - layout.bias - layout.mantissa_bits, MPFR_RNDN);
  }
  if (bits != code) mpfr_neg(value_, value_, MPFR_RNDN);
}

Bits encode(const Format& format, Number& x, int inexact, mpfr_rnd_t rounding) {
  if (format.specials == Specials::scale) return encode_scale(x, inexact, rounding);
  const Layout layout(format);
  if (mpfr_nan_p(x)) return layout.nan;
  const bool negative = mpfr_signbit(x) != 0;
  const Bits sign = negative ? layout.sign : 0;
  Bits overflow = format.specials == Specials::ieee ? sign | (layout.largest + 1) : layout.nan;
  if (format.specials == Specials::none) overflow = sign | layout.largest;
  if (mpfr_inf_p(x)) return overflow;

  Bits code = 0;
  if (!mpfr_zero_p(x)) {
    Number steps(mpfr_get_prec(x) + 2);
    mpfr_set(steps, x, MPFR_RNDN);
    if (inexact != 0) (negative ? mpfr_nextbelow : mpfr_nextabove)(steps);
    const long field = std::max(mpfr_get_exp(x) - 1 + layout.bias, 1L);
    mpfr_mul_2si(steps, steps, layout.bias + layout.mantissa_bits - field, MPFR_RNDN);
    mpfr_rint(steps, steps, rounding);
    mpfr_abs(steps, steps, MPFR_RNDN);
    code = field >> format.exponent_bits != 0 ? layout.sign
                                              : (field - 1) * bit(layout.mantissa_bits) + whole_number(steps);
  }
  const bool stays_finite = rounding == MPFR_RNDZ || rounding == (negative ? MPFR_RNDU : MPFR_RNDD);
  if (code > layout.largest) return stays_finite ? sign | layout.largest : overflow;
  return code == 0 && format.specials == Specials::unsigned_zero ? 0 : sign | code;
}

Format format_named(const std::string& name) { return *ScalarType::parse(name); }

Bits CornerHeavy::mantissa() {
  const int width = format_.mantissa_bits();
  const Bits any = Bits{random_()} << 64 | random_();
  const Bits one = bit(below(width));
  const std::array<Bits, 8> kinds{0, ~Bits{0} - below(3), one, one - 1, any & -one, any % one, any, any};
  return kinds[below(kinds.size())] % bit(width);
}

Bits CornerHeavy::assemble(long field, Bits mantissa) {
  const auto clamped = static_cast<Bits>(std::clamp(field, 0L, (1L << format_.exponent_bits) - 1));
  return Bits{below(2)} << (format_.bits - 1) | clamped << format_.mantissa_bits() | mantissa;
}

Bits CornerHeavy::next() {
  if (format_.specials == Specials::scale) return below(scale_nan + 1);
  const long top = 1L << format_.exponent_bits;
  const std::array<long, 8> centres{0,       top / 4,     top / 2, top / 2,
                                    top / 2, 3 * top / 4, top - 2, static_cast<long>(below(top))};
  return assemble(centres[below(centres.size())] + static_cast<long>(below(5)) - 2, mantissa());
}

Bits CornerHeavy::near(Bits x) {
  if (format_.specials == Specials::scale) return (x + below(5) - 2) % (scale_nan + 1);
  const Bits code = x % bit(format_.bits - 1);
  if (below(3) == 0) return assemble(0, 0) | (code + below(5) - 2) % bit(format_.bits - 1);
  const long reach = format_.mantissa_bits() + 4;
  return assemble(static_cast<long>(code >> format_.mantissa_bits()) + static_cast<long>(below(2 * reach)) - reach,
                  mantissa());
}

}  // namespace sluice::oracle
