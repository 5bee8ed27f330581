#pragma once

#include "libraries/numbers/arithmetic.hpp"
#include "libraries/numbers/natural.hpp"

namespace sluice::numbers {

/// A number outside any format, precise enough to be rounded correctly to each of them.
struct Real {
  enum class Kind { zero, finite, infinite, nan };

  Kind kind = Kind::zero;
  bool negative = false;
  int exponent = 0;      ///< Of the leading bit.
  Bits significand = 0;  ///< The leading bit is bit 127. Bits lost from a longer value leave one of the last 8 set.
};

/// `magnitude` times two to the `scale`.
Real scaled(bool negative, Bits magnitude, int scale);
Real scaled(bool negative, Natural magnitude, int scale);
Real quotient(bool negative, Natural dividend, Natural divisor, int scale);

Real decode(const Format& format, Bits x);
Bits encode(const Format& format, const Real& x, Rounding rounding = Rounding::nearest);
std::partial_ordering compare(const Real& a, const Real& b);

/// `value` over two to the `count`, rounded to an integer. `negative` is the sign that directed rounding heeds.
Bits round_right_shift(Bits value, int count, bool negative, Rounding rounding);

}  // namespace sluice::numbers
