#pragma once

#include <compare>
#include <cstdint>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::numbers {

int bit_length(Bits value);

/// An unsigned integer of any size, with just the operations that exact rounding needs.
class Natural {
 public:
  explicit Natural(Bits value = 0);

  bool is_zero() const { return limbs_.empty(); }
  int bit_length() const;
  Bits low_128() const;

  Natural& operator+=(const Natural& other);
  /// `other` must not be larger.
  Natural& operator-=(const Natural& other);
  Natural& operator<<=(int count);
  /// Says whether a set bit fell off.
  bool shift_right(int count);
  void multiply_add(std::uint64_t factor, std::uint64_t addend = 0);
  void multiply_by_power_of_ten(int exponent);
  /// Leaves the remainder, and returns the quotient, which must fit.
  Bits divide_by(Natural divisor);

  friend Natural operator*(const Natural& a, const Natural& b);
  friend Natural operator+(Natural a, const Natural& b) { return a += b; }
  friend Natural operator-(Natural a, const Natural& b) { return a -= b; }
  friend Natural operator<<(Natural a, int count) { return a <<= count; }
  friend std::strong_ordering operator<=>(const Natural& a, const Natural& b);
  friend bool operator==(const Natural& a, const Natural& b) = default;

 private:
  std::uint64_t limb(std::size_t index) const { return index < limbs_.size() ? limbs_[index] : 0; }
  void trim();

  std::vector<std::uint64_t> limbs_;  ///< Lowest first; the last is never zero.
};

}  // namespace sluice::numbers
