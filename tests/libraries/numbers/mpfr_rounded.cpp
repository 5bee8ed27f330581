#include "mpfr_rounded.hpp"

#include <algorithm>
#include <climits>
#include <cstdlib>

#include "mpfr_oracle.hpp"

namespace sluice::oracle {

namespace {

constexpr unsigned inexact = 1, underflow = 2, overflow = 4, divide_by_zero = 8, invalid = 16;
constexpr int tiny_before = 8, flush_to_zero = 16, denormals_are_zero = 32;

mpfr_rnd_t rounding_of(int mode) {
  return std::array{MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU, MPFR_RNDNA, MPFR_RNDN, MPFR_RNDN, MPFR_RNDN}[mode % 8];
}

int least_exponent_of(const Format& format) { return format.specials == Specials::scale ? -127 : 1 - format.bias(); }

bool is_subnormal(const Format& format, Number& x) {
  return mpfr_regular_p(x) != 0 && mpfr_get_exp(x) - 1 < least_exponent_of(format);
}

long last_place_of(const Format& format, Number& x) {
  return std::max<long>(mpfr_get_exp(x) - 1, least_exponent_of(format)) - format.mantissa_bits();
}

class Operand : public Number {
 public:
  Operand(const Format& format, Bits bits, int mode, bool is_used = true) : Number(format, bits) {
    if (!is_used) mpfr_set_zero(*this, 1);
    if ((mode & denormals_are_zero) != 0 && is_subnormal(format, *this)) mpfr_mul_ui(*this, *this, 0, MPFR_RNDN);
    if (format.specials == Specials::unsigned_zero && mpfr_zero_p(*this) != 0) mpfr_set_zero(*this, 1);
    signals = format.specials == Specials::ieee && is_nan() && (bits >> (format.mantissa_bits() - 1) & 1) == 0;
    if (mpfr_regular_p(*this) != 0) last_place = last_place_of(format, *this);
  }
  bool is_nan() { return mpfr_nan_p(*this) != 0; }

  bool signals = false;
  long last_place = INT_MAX;  ///< That of zero is above all others.
};

/// Whether x is further from zero than two to the `exponent`.
bool exceeds(Number& x, long exponent) {
  mpfr_abs(x, x, MPFR_RNDN);
  return mpfr_cmp_ui_2exp(x, 1, exponent) > 0;
}

class Evaluation {
 public:
  Evaluation(Operation operation, const Format& to, const Format& from, const std::array<Bits, 3>& operands, int mode)
      : operation_(operation),
        to_(to),
        mode_(mode),
        a_(from, operands[0], mode),
        b_(from, operands[1], mode, operation != Operation::sqrt && operation != Operation::convert),
        c_(from, operands[2], mode, operation == Operation::fma),
        precision_(4L * std::max(to.bits, from.bits) + gap()),
        value_(precision_),
        ternary_(compute(MPFR_RNDZ)) {
    if (mpfr_zero_p(value_) != 0 && rounding_of(mode) == MPFR_RNDD) compute(MPFR_RNDD);
  }

  numbers::Rounded result() {
    const Bits bits = encode(to_, value_, ternary_, rounding_of(mode_));
    if (to_.specials == Specials::scale && mpfr_nan_p(value_) == 0 && mpfr_sgn(value_) <= 0) return {bits, invalid};
    if (mpfr_regular_p(value_) == 0) return {bits, special_flags()};
    const unsigned tail = find_tail();
    Number unbounded(to_.mantissa_bits() + 1);
    round_without_range(unbounded);
    const bool tiny = is_subnormal(to_, (mode_ & tiny_before) != 0 ? value_ : unbounded);
    if (tiny && (mode_ & flush_to_zero) != 0) {
      mpfr_div_2ui(unbounded, unbounded, 1000, MPFR_RNDN);
      return {encode(to_, unbounded, 0), underflow | inexact, tail};
    }
    Number huge;
    mpfr_set_ui_2exp(huge, 1, 20'000, MPFR_RNDN);
    Number largest(to_, encode(to_, huge, 0, MPFR_RNDZ));
    if (mpfr_cmpabs(unbounded, largest) > 0) return {bits, overflow | inexact, tail};
    Number stored(to_, bits);
    const bool is_exact = ternary_ == 0 && mpfr_equal_p(stored, value_) != 0;
    return {bits, is_exact ? 0 : inexact | (tiny ? underflow : 0), tail};
  }

 private:
  bool is_sum() const { return operation_ == Operation::add || operation_ == Operation::subtract; }

  /// The bits that a sum needs beyond those of its terms, to be exact.
  long gap() const {
    if (std::max(a_.last_place, b_.last_place) == INT_MAX) return 0;
    if (c_.last_place != INT_MAX) return std::abs(a_.last_place + b_.last_place - c_.last_place);
    return is_sum() ? std::abs(a_.last_place - b_.last_place) : 0;
  }

  int compute(mpfr_rnd_t rounding) {
    switch (operation_) {
      case Operation::add:
        return mpfr_add(value_, a_, b_, rounding);
      case Operation::subtract:
        return mpfr_sub(value_, a_, b_, rounding);
      case Operation::multiply:
        return mpfr_mul(value_, a_, b_, rounding);
      case Operation::divide:
        return mpfr_div(value_, a_, b_, rounding);
      case Operation::sqrt:
        return mpfr_sqrt(value_, a_, rounding);
      case Operation::fma:
        return mpfr_fma(value_, a_, b_, c_, rounding);
      default:
        return mpfr_set(value_, a_, rounding);
    }
  }

  unsigned special_flags() {
    if (a_.signals || b_.signals || c_.signals) return invalid;
    if (mpfr_nan_p(value_) != 0) {
      const bool is_inherited = a_.is_nan() || b_.is_nan() || c_.is_nan();
      const bool has_invalid_product = operation_ == Operation::fma && ((mpfr_inf_p(a_) != 0 && mpfr_zero_p(b_) != 0) ||
                                                                        (mpfr_zero_p(a_) != 0 && mpfr_inf_p(b_) != 0));
      return !is_inherited || has_invalid_product || to_.specials == Specials::none ? invalid : 0;
    }
    if (mpfr_inf_p(value_) == 0) return 0;
    if (operation_ == Operation::divide && mpfr_inf_p(a_) == 0) return divide_by_zero;
    return to_.specials == Specials::ieee ? 0 : invalid;
  }

  void round_without_range(Number& out) {
    Number nudged(precision_ + 2);
    mpfr_set(nudged, value_, MPFR_RNDN);
    // Moved outward by less than anything matters, an inexact value is no longer on a boundary, and a tie goes away.
    const bool ties_away = rounding_of(mode_) == MPFR_RNDNA;
    if (ternary_ != 0 || ties_away) (mpfr_signbit(value_) != 0 ? mpfr_nextbelow : mpfr_nextabove)(nudged);
    mpfr_set(out, nudged, ties_away ? MPFR_RNDN : rounding_of(mode_));
  }

  /// Whether the exact result's size is within one bit of `point`.
  bool is_near(Number& point, long last) {
    Number residue(2 * precision_);
    if (operation_ == Operation::divide) {
      mpfr_setsign(residue, point, mpfr_signbit(value_) == 0, MPFR_RNDN);
      mpfr_fma(residue, residue, b_, a_, MPFR_RNDA);
      return !exceeds(residue, std::min(a_.last_place, b_.last_place + last));
    }
    if (operation_ == Operation::sqrt) {
      // The remainder is measured against the middle of two squares, which is a quarter above the tie's square.
      mpfr_fms(residue, point, point, a_, MPFR_RNDN);
      mpfr_mul_2si(residue, residue, -2 * last, MPFR_RNDN);
      if (mpfr_integer_p(residue) == 0) mpfr_add_d(residue, residue, 0.25, MPFR_RNDN);
      return !exceeds(residue, (to_.mantissa_bits() + 1) / 2);
    }
    mpfr_abs(residue, value_, MPFR_RNDN);
    mpfr_sub(residue, residue, point, MPFR_RNDA);
    const bool multiplies = operation_ == Operation::multiply || operation_ == Operation::fma;
    return !exceeds(residue, multiplies ? std::min(a_.last_place + b_.last_place, c_.last_place)
                                        : std::min(a_.last_place, b_.last_place));
  }

  unsigned find_tail() {
    const long last = last_place_of(to_, value_);
    Number halves(precision_), tie(precision_), end(precision_);
    mpfr_mul_2si(halves, value_, 1 - last, MPFR_RNDN);
    mpfr_abs(halves, halves, MPFR_RNDN);
    const bool is_sticky = mpfr_floor(halves, halves) != 0 || ternary_ != 0;
    mpfr_div_2ui(tie, halves, 1, MPFR_RNDN);
    const bool guard = mpfr_integer_p(tie) == 0;
    if (!is_sticky) return guard ? 4 : 0;
    mpfr_add_ui(tie, halves, guard ? 0 : 1, MPFR_RNDN);
    mpfr_add_ui(end, halves, guard ? 1 : 0, MPFR_RNDN);
    mpfr_mul_2si(tie, tie, last - 1, MPFR_RNDN);
    mpfr_mul_2si(end, end, last - 1, MPFR_RNDN);
    const bool near_tie = is_near(tie, last);
    if (near_tie == is_near(end, last)) return guard ? 6 : 2;
    if (near_tie) return guard ? 5 : 3;
    return guard ? 7 : 1;
  }

  Operation operation_;
  Format to_;
  int mode_;
  Operand a_, b_, c_;
  long precision_;
  Number value_;
  int ternary_;
};

}  // namespace

numbers::Rounded rounded(Operation operation, const Format& to, const Format& from, const std::array<Bits, 3>& operands,
                         int mode) {
  return Evaluation(operation, to, from, operands, mode).result();
}

}  // namespace sluice::oracle
