// An f32 adder, multiplier and fused multiply-add, written as hardware is, into which one fault can be planted. They
// round to nearest even, and share no code with Sluice.
#pragma once

#include <cstdint>

namespace sluice::test {

enum class Fault {
  none,
  // In the rounder
  no_sticky,
  lowest_sticky_dropped,
  tie_goes_up,
  tie_goes_down,
  carry_lost,
  carry_does_not_overflow,
  early_tininess,
  exact_underflow,
  subnormal_rounded_twice,
  // In the sum
  far_term_dropped,
  short_normaliser,
  cancels_to_minus_zero,
  minus_zeros_add_to_plus,
  infinities_do_not_cancel,
  // In the product
  low_carry_lost,
  zero_product_is_positive,
  zero_times_infinity_is_quiet,
  product_rounded_first,
  // In reading operands
  subnormal_exponent_is_zero,
  nan_never_signals
};

struct UnitResult {
  std::uint32_t bits;
  unsigned flags;
};

class FaultyUnit {
 public:
  explicit FaultyUnit(Fault fault) : fault_(fault) {}

  UnitResult add(std::uint32_t a, std::uint32_t b) const;
  UnitResult multiply(std::uint32_t a, std::uint32_t b) const;
  UnitResult multiply_add(std::uint32_t a, std::uint32_t b, std::uint32_t c) const;

 private:
  struct Value;

  Value unpack(std::uint32_t x) const;
  Value product(const Value& a, const Value& b) const;
  Value sum(Value a, Value b) const;
  std::uint32_t round_at(const Value& x, int place, bool& is_inexact) const;
  UnitResult pack(Value x) const;

  Fault fault_;
};

}  // namespace sluice::test
