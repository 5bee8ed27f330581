// Correctly rounded arithmetic on the host. It gives the same bits as the device library, and is built for
// clarity, not speed.
#pragma once

#include <compare>

#include "libraries/numbers/encoding.hpp"
#include "libraries/numbers/rounded.hpp"

namespace sluice::numbers {

Bits negate(const Format& format, Bits x);
Bits abs(const Format& format, Bits x);
Bits add(const Format& format, Bits a, Bits b);
Bits subtract(const Format& format, Bits a, Bits b);
Bits multiply(const Format& format, Bits a, Bits b);
Bits divide(const Format& format, Bits a, Bits b);
Bits sqrt(const Format& format, Bits x);
Bits fma(const Format& format, Bits a, Bits b, Bits c);
/// IEEE's `minimum` and `maximum`: NaN if either is, and -0 is below +0.
Bits min(const Format& format, Bits a, Bits b);
Bits max(const Format& format, Bits a, Bits b);

/// IEEE's comparison of the exact values, in one format or two.
std::partial_ordering compare(const Format& format, Bits a, Bits b);
std::partial_ordering compare(const Format& format_a, Bits a, const Format& format_b, Bits b);
std::partial_ordering compare_with_integer(const Format& format, Bits a, Ordinal b);

Bits convert(const Format& to, const Format& from, Bits x, Rounding rounding = Rounding::nearest);
Bits from_integer(const Format& to, Ordinal value, Rounding rounding = Rounding::nearest);
/// Saturates at plus or minus 2^127 - 1. NaN gives 0.
Ordinal to_integer(const Format& from, Bits x, Rounding rounding);
Bits from_double(const Format& to, double value, Rounding rounding = Rounding::nearest);
double to_double(const Format& from, Bits x);

}  // namespace sluice::numbers
