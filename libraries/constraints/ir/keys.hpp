// The solver sees every value as an integer. A float is its *key*: its rank among the encodings of its format, with
// +0 at 0, -0 at -1, and the NaNs beyond the infinities. So ranges and corners alike are intervals of keys.
// A `fnuz` format has no -0, and its NaN comes after its largest value.
#pragma once

#include <algorithm>

#include "libraries/constraints/syntax/syntax.hpp"
#include "libraries/numbers/encoding.hpp"

namespace sluice::floats {

using numbers::Format;

inline constexpr Integer integer_max = static_cast<Integer>(numbers::low_bits(127));
inline constexpr Integer integer_min = -integer_max;

/// Both ends included.
struct Interval {
  Integer low = 0;
  Integer high = 0;

  bool empty() const { return low > high; }
  bool contains(Integer value) const { return low <= value && value <= high; }
  Interval operator&(const Interval& other) const { return {std::max(low, other.low), std::min(high, other.high)}; }
  bool operator==(const Interval&) const = default;
};

/// Ascending intervals that neither overlap nor touch.
using IntervalSet = std::vector<Interval>;
IntervalSet joined(std::vector<Interval> intervals);
IntervalSet intersection(const IntervalSet& a, const IntervalSet& b);
inline Interval hull(const IntervalSet& set) { return {set.front().low, set.back().high}; }

Integer key_of(const Format& format, numbers::Bits bits);
numbers::Bits bits_of(const Format& format, Integer key);

/// These three take integer types too.
Interval all_keys(const ScalarType& type);
Interval ordered_keys(const ScalarType& type);  ///< All but the NaNs
Interval finite_keys(const ScalarType& type);
std::optional<Interval> corner_keys(const Format& format, numbers::Corner corner, bool negative);

/// Whether keys and ordinals differ.
inline bool has_two_zeros(const ScalarType& type) { return type.is_float() && numbers::has_negative_zero(type); }
/// Whether `wide` has every value of `narrow`.
bool holds(const Format& wide, const Format& narrow);

/// The least integer of `interval` that passes, else one past its end. Once `passes` is true it must stay true.
template <class Test>
Integer first_passing(Interval interval, Test passes) {
  Integer low = interval.low, end = interval.high + 1;
  while (low < end) {
    const Integer middle = (low >> 1) + (end >> 1) + (low & end & 1);
    if (passes(middle)) {
      end = middle;
    } else {
      low = middle + 1;
    }
  }
  return low;
}

}  // namespace sluice::floats
