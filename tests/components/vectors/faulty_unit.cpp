#include "faulty_unit.hpp"

#include <algorithm>
#include <utility>

namespace sluice::test {
namespace {

__extension__ using Wide = unsigned __int128;

constexpr std::uint32_t infinity = 0x7F80'0000, quiet = 0x40'0000, hidden = 0x80'0000;
constexpr unsigned inexact = 1, underflow = 2, overflow = 4, invalid = 16;
constexpr int least_place = -149, precision = 24;

int length_of(Wide x) {
  int length = 0;
  for (; x != 0; x >>= 1) ++length;
  return length;
}

}  // namespace

/// `digits` times two to the `scale`.
struct FaultyUnit::Value {
  bool negative = false, is_nan = false, is_infinite = false, is_invalid = false;
  Wide digits = 0;
  int scale = 0;

  bool is_zero() const { return !is_nan && !is_infinite && digits == 0; }
  int top() const { return scale + length_of(digits); }
};

FaultyUnit::Value FaultyUnit::unpack(std::uint32_t x) const {
  const auto field = static_cast<int>(x >> 23 & 0xFF);
  const std::uint32_t mantissa = x % hidden;
  Value value{.negative = x >> 31 != 0};
  value.is_nan = field == 0xFF && mantissa != 0;
  value.is_infinite = field == 0xFF && mantissa == 0;
  value.is_invalid = value.is_nan && mantissa < quiet && fault_ != Fault::nan_never_signals;
  value.digits = mantissa + (field != 0 ? hidden : 0);
  value.scale = std::max(field, fault_ == Fault::subnormal_exponent_is_zero ? 0 : 1) - 1 + least_place;
  return value;
}

FaultyUnit::Value FaultyUnit::product(const Value& a, const Value& b) const {
  const bool has_zero = a.is_zero() || b.is_zero(), has_infinity = a.is_infinite || b.is_infinite;
  Value value{.negative = a.negative != b.negative && !(has_zero && fault_ == Fault::zero_product_is_positive)};
  value.is_nan = a.is_nan || b.is_nan || (has_zero && has_infinity);
  value.is_infinite = has_infinity && !value.is_nan;
  value.is_invalid =
      a.is_invalid || b.is_invalid || (has_zero && has_infinity && fault_ != Fault::zero_times_infinity_is_quiet);
  // Two partial products, whose last four bits are added apart.
  const Wide first = a.digits * (b.digits & 3), second = a.digits * (b.digits & ~Wide{3});
  const bool loses_carry = fault_ == Fault::low_carry_lost && first % 16 + second % 16 >= 16;
  value.digits = first + second - (loses_carry ? 16 : 0);
  value.scale = a.scale + b.scale;
  return value;
}

FaultyUnit::Value FaultyUnit::sum(Value a, Value b) const {
  const bool subtracts = a.negative != b.negative;
  const bool is_invalid = a.is_infinite && b.is_infinite && subtracts && fault_ != Fault::infinities_do_not_cancel;
  if (a.is_nan || b.is_nan || is_invalid)
    return {.is_nan = true, .is_invalid = is_invalid || a.is_invalid || b.is_invalid};
  if (a.is_infinite || b.is_infinite) return a.is_infinite ? a : b;
  if (a.is_zero() && b.is_zero())
    return {.negative = a.negative && b.negative && fault_ != Fault::minus_zeros_add_to_plus};
  if (a.is_zero() || b.is_zero()) return a.is_zero() ? b : a;

  if (a.top() < b.top()) std::swap(a, b);
  if (constexpr int reach = 60; a.top() - b.top() > reach) {
    b.digits = fault_ == Fault::far_term_dropped ? 0 : 1;
    b.scale = a.top() - reach;
  }
  const int scale = std::min(a.scale, b.scale), top = a.top();
  a.digits <<= a.scale - scale;
  b.digits <<= b.scale - scale;
  if (a.digits < b.digits) std::swap(a, b);
  Value value{.negative = a.negative, .digits = subtracts ? a.digits - b.digits : a.digits + b.digits, .scale = scale};
  if (value.digits == 0) return {.negative = fault_ == Fault::cancels_to_minus_zero};
  if (fault_ == Fault::short_normaliser && top - value.top() > 20) ++value.scale;
  return value;
}

std::uint32_t FaultyUnit::round_at(const Value& x, int place, bool& is_inexact) const {
  const int dropped = std::min(place - x.scale, 120);
  is_inexact = false;
  if (dropped <= 0) return static_cast<std::uint32_t>(x.digits << -dropped);
  const auto kept = static_cast<std::uint32_t>(x.digits >> dropped);
  const bool guard = (x.digits >> (dropped - 1) & 1) != 0;
  const Wide rest = x.digits % (Wide{1} << (dropped - 1));
  const bool sticky = fault_ != Fault::no_sticky && rest > (fault_ == Fault::lowest_sticky_dropped ? 1 : 0);
  const bool tie_goes_up = fault_ == Fault::tie_goes_up || (kept % 2 != 0 && fault_ != Fault::tie_goes_down);
  is_inexact = guard || sticky;
  return kept + (guard && (sticky || tie_goes_up) ? 1 : 0);
}

UnitResult FaultyUnit::pack(Value x) const {
  const std::uint32_t sign = x.negative ? 0x8000'0000 : 0;
  if (x.is_nan) return {infinity | quiet, x.is_invalid ? invalid : 0};
  if (x.is_infinite || x.digits == 0) return {sign | (x.is_infinite ? infinity : 0), 0};

  const int unbounded_place = x.top() - precision, place = std::max(unbounded_place, least_place);
  bool was_inexact = false, is_inexact = false;
  const std::uint32_t unbounded = round_at(x, unbounded_place, was_inexact);
  const bool carries = unbounded == 2 * hidden;
  const bool is_tiny = unbounded_place + (carries && fault_ != Fault::early_tininess ? 1 : 0) < least_place;
  if (fault_ == Fault::subnormal_rounded_twice) x = {.digits = unbounded, .scale = unbounded_place};
  std::uint32_t digits = round_at(x, place, is_inexact);
  is_inexact = is_inexact || was_inexact;
  if (fault_ == Fault::carry_lost && digits == 2 * hidden) digits = hidden;

  const std::uint64_t code = static_cast<std::uint64_t>(place - least_place) * hidden + digits;
  const bool misses_overflow = fault_ == Fault::carry_does_not_overflow && code == infinity && carries;
  if (code >= infinity && !misses_overflow) return {sign | infinity, overflow | inexact};
  const bool underflows = is_tiny && (is_inexact || fault_ == Fault::exact_underflow);
  return {sign | static_cast<std::uint32_t>(code), (is_inexact ? inexact : 0) | (underflows ? underflow : 0)};
}

UnitResult FaultyUnit::add(std::uint32_t a, std::uint32_t b) const { return pack(sum(unpack(a), unpack(b))); }

UnitResult FaultyUnit::multiply(std::uint32_t a, std::uint32_t b) const { return pack(product(unpack(a), unpack(b))); }

UnitResult FaultyUnit::multiply_add(std::uint32_t a, std::uint32_t b, std::uint32_t c) const {
  Value first = product(unpack(a), unpack(b));
  if (fault_ == Fault::product_rounded_first && !first.is_nan) first = unpack(pack(first).bits);
  return pack(sum(first, unpack(c)));
}

}  // namespace sluice::test
