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
  int padding = 0;       ///< How many of its last bits lie below the unit that the number was counted in.
};

/// `magnitude` times two to the `scale`.
Real scaled(bool negative, Bits magnitude, int scale);
Real scaled(bool negative, Natural magnitude, int scale);
Real quotient(bool negative, Natural dividend, Natural divisor, int scale);

Real decode(const Format& format, Bits x);
/// The one function that rounds to a format, and decides every mode and flag.
Rounded round(const Format& format, const Real& x, int mode);
Bits encode(const Format& format, const Real& x, Rounding rounding = Rounding::nearest);
std::partial_ordering compare(const Real& a, const Real& b);

/// The scale of the last place that is kept of a number whose leading bit has this exponent.
int last_place(const Format& format, int exponent);

/// `value` over two to the `count`, rounded to an integer. `negative` is the sign that directed rounding heeds.
Bits round_right_shift(Bits value, int count, bool negative, Rounding rounding);

}  // namespace sluice::numbers
