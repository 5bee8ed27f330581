#include "tests/components/accuracy/truth.hpp"

#include <algorithm>
#include <cmath>

namespace sluice::oracle {
namespace {

std::string class_of(const Format& format, Number& reference) {
  if (mpfr_nan_p(reference)) return "nan";
  if (mpfr_inf_p(reference)) return "infinite";
  if (mpfr_zero_p(reference)) return "zero";
  Number rounded(format.mantissa_bits() + 1), largest(format, numbers::max_finite(format));
  mpfr_set(rounded, reference, MPFR_RNDN);
  if (mpfr_cmpabs(rounded, largest) > 0) return "overflow";
  return mpfr_get_exp(reference) - 1 < 1 - format.bias() ? "subnormal" : "normal";
}

}  // namespace

double ulps_between(const Format& format, Number& value, Number& exact, mpfr_prec_t digits) {
  const long lowest = 1 - format.bias();
  const long binade = mpfr_zero_p(exact) ? lowest : std::max<long>(mpfr_get_exp(exact) - 1, lowest);
  Number difference(digits);
  mpfr_sub(difference, value, exact, MPFR_RNDN);
  mpfr_abs(difference, difference, MPFR_RNDN);
  mpfr_mul_2si(difference, difference, format.mantissa_bits() - binade, MPFR_RNDN);
  return std::min(mpfr_get_d(difference, MPFR_RNDU), 0x1p1023);
}

Judgement judge(const Format& format, Bits value, const Format& reference_format, Bits reference, double max_ulps) {
  Number given(format, value), exact(reference_format, reference);
  const std::string kind = class_of(format, exact);
  const auto special = [&](bool is_right, const char* fault) {
    return Judgement{kind, is_right ? "ok" : fault, is_right ? 0 : NAN, false};
  };
  if (kind == "nan") return special(mpfr_nan_p(given), "missed_nan");
  if (kind == "infinite" || kind == "overflow") {
    Number due(format, encode(format, exact, 0));
    if (mpfr_nan_p(given)) return special(mpfr_nan_p(due), "false_nan");
    return special(mpfr_equal_p(given, due) != 0, "missed_infinity");
  }
  if (!mpfr_number_p(given)) return special(false, mpfr_nan_p(given) ? "false_nan" : "false_infinity");

  const double ulps = ulps_between(format, given, exact, reference_format.bits <= 64 ? 53 : 113);
  const bool is_zero = mpfr_zero_p(given), has_two_zeros = format.specials != Specials::unsigned_zero;
  if (ulps > max_ulps) return {kind, is_zero && kind == "subnormal" ? "flushed" : "inaccurate", ulps, true};
  return {kind, is_zero && has_two_zeros && (mpfr_signbit)(given) != (mpfr_signbit)(exact) ? "zero_sign" : "ok", ulps,
          true};
}

}  // namespace sluice::oracle
