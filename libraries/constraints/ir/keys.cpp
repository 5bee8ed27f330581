#include "libraries/constraints/ir/keys.hpp"

#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/numbers/arithmetic.hpp"

namespace sluice::floats {
namespace {

Interval mirrored(const Format& format, numbers::Bits largest) {
  const auto top = static_cast<Integer>(largest);
  return {has_two_zeros(format) ? ~top : -top, top};
}

}  // namespace

IntervalSet joined(std::vector<Interval> intervals) {
  std::erase_if(intervals, [](const Interval& interval) { return interval.empty(); });
  std::ranges::sort(intervals, {}, &Interval::low);
  IntervalSet set;
  for (const Interval& next : intervals) {
    if (!set.empty() && next.low - 1 <= set.back().high) {
      set.back().high = std::max(set.back().high, next.high);
    } else {
      set.push_back(next);
    }
  }
  return set;
}

IntervalSet intersection(const IntervalSet& a, const IntervalSet& b) {
  IntervalSet set;
  for (auto i = a.begin(), j = b.begin(); i != a.end() && j != b.end(); i->high < j->high ? ++i : ++j)
    if (const Interval both = *i & *j; !both.empty()) set.push_back(both);
  return set;
}

Integer key_of(const Format& format, numbers::Bits bits) {
  const auto magnitude = static_cast<Integer>(bits & numbers::low_bits(format.bits - 1));
  if (bits < numbers::sign_bit(format)) return magnitude;
  if (has_two_zeros(format)) return ~magnitude;
  return magnitude == 0 ? static_cast<Integer>(bits) : -magnitude;
}

numbers::Bits bits_of(const Format& format, Integer key) {
  if (key >= 0) return key;
  return numbers::sign_bit(format) | static_cast<numbers::Bits>(has_two_zeros(format) ? ~key : -key);
}

Interval all_keys(const ScalarType& type) {
  if (!type.is_float()) return finite_keys(type);
  // The solver steps just past the ends of an interval, so the outermost NaNs of a 128-bit format are left out.
  const Interval keys = mirrored(type, numbers::low_bits(type.bits - 1)) & Interval{integer_min + 1, integer_max - 2};
  return {keys.low, keys.high + (has_two_zeros(type) ? 0 : 1)};
}

Interval ordered_keys(const ScalarType& type) {
  return type.is_float() && numbers::has_infinity(type) ? mirrored(type, numbers::infinity(type)) : finite_keys(type);
}

Interval finite_keys(const ScalarType& type) {
  return type.is_float() ? mirrored(type, numbers::max_finite(type))
                         : Interval{lowest_value(type), highest_value(type)};
}

std::optional<Interval> corner_keys(const Format& format, numbers::Corner corner, bool negative) {
  const auto encodings = numbers::corner_encodings(format, corner, negative);
  if (!encodings) return std::nullopt;
  const Integer first = key_of(format, encodings->first), last = key_of(format, encodings->last);
  return Interval{std::min(first, last), std::max(first, last)} & all_keys(format);
}

bool holds(const Format& wide, const Format& narrow) {
  return wide.mantissa_bits() >= narrow.mantissa_bits() &&
         wide.bias() + wide.mantissa_bits() >= narrow.bias() + narrow.mantissa_bits() &&
         numbers::compare(wide, numbers::max_finite(wide), narrow, numbers::max_finite(narrow)) >= 0 &&
         (numbers::has_infinity(wide) || wide == narrow);
}

}  // namespace sluice::floats
