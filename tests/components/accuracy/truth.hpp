// What ulp_check should say, by way of MPFR.
#pragma once

#include <string>

#include "tests/libraries/numbers/mpfr_oracle.hpp"

namespace sluice::oracle {

struct Judgement {
  std::string kind, verdict;
  double ulps;  ///< NaN for a fault that has no distance
  bool has_distance;
};

/// |value - exact| in units of the format's spacing at `exact`. The difference is rounded to `digits` bits.
double ulps_between(const Format& format, Number& value, Number& exact, mpfr_prec_t digits = 256);

Judgement judge(const Format& format, Bits value, const Format& reference_format, Bits reference, double max_ulps);

}  // namespace sluice::oracle
