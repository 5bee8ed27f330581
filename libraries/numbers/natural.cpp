#include "libraries/numbers/natural.hpp"

#include <algorithm>
#include <bit>

namespace sluice::numbers {

using Limb = std::uint64_t;

int bit_length(Bits value) {
  const auto high = static_cast<Limb>(value >> 64);
  return high != 0 ? 128 - std::countl_zero(high) : 64 - std::countl_zero(static_cast<Limb>(value));
}

Natural::Natural(Bits value) : limbs_{static_cast<Limb>(value), static_cast<Limb>(value >> 64)} { trim(); }

void Natural::trim() {
  while (!limbs_.empty() && limbs_.back() == 0) limbs_.pop_back();
}

int Natural::bit_length() const {
  return is_zero() ? 0 : 64 * static_cast<int>(limbs_.size()) - std::countl_zero(limbs_.back());
}

Bits Natural::low_128() const { return Bits{limb(1)} << 64 | limb(0); }

Natural& Natural::operator+=(const Natural& other) {
  limbs_.resize(std::max(limbs_.size(), other.limbs_.size()));
  Bits carry = 0;
  for (std::size_t i = 0; i < limbs_.size(); ++i, carry >>= 64) {
    carry += Bits{limbs_[i]} + other.limb(i);
    limbs_[i] = static_cast<Limb>(carry);
  }
  if (carry != 0) limbs_.push_back(1);
  return *this;
}

Natural& Natural::operator-=(const Natural& other) {
  bool borrow = false;
  for (std::size_t i = 0; i < limbs_.size(); ++i) {
    const Bits taken = Bits{other.limb(i)} + borrow;
    borrow = limbs_[i] < taken;
    limbs_[i] -= static_cast<Limb>(taken);
  }
  trim();
  return *this;
}

Natural& Natural::operator<<=(int count) {
  if (is_zero()) return *this;
  multiply_add(Limb{1} << count % 64);
  limbs_.insert(limbs_.begin(), count / 64, 0);
  return *this;
}

bool Natural::shift_right(int count) {
  const auto kept = limbs_.begin() + std::min<std::ptrdiff_t>(count / 64, std::ssize(limbs_));
  bool lost = std::any_of(limbs_.begin(), kept, [](Limb value) { return value != 0; });
  limbs_.erase(limbs_.begin(), kept);
  lost = lost || (limb(0) & low_bits(count % 64)) != 0;
  for (std::size_t i = 0; i < limbs_.size(); ++i) {
    limbs_[i] = static_cast<Limb>((Bits{limb(i + 1)} << 64 | limbs_[i]) >> count % 64);
  }
  trim();
  return lost;
}

void Natural::multiply_add(Limb factor, Limb addend) {
  Bits carry = addend;
  for (Limb& value : limbs_) {
    carry += Bits{value} * factor;
    value = static_cast<Limb>(carry);
    carry >>= 64;
  }
  if (carry != 0) limbs_.push_back(static_cast<Limb>(carry));
}

void Natural::multiply_by_power_of_ten(int exponent) {
  for (; exponent >= 19; exponent -= 19) multiply_add(10'000'000'000'000'000'000U);
  for (; exponent > 0; --exponent) multiply_add(10);
}

Bits Natural::divide_by(Natural divisor) {
  const int steps = std::max(0, bit_length() - divisor.bit_length());
  divisor <<= steps;
  Bits quotient = 0;
  for (int step = 0; step <= steps; ++step, divisor.shift_right(1)) {
    const bool fits = *this >= divisor;
    if (fits) *this -= divisor;
    quotient = quotient << 1 | fits;
  }
  return quotient;
}

Natural operator*(const Natural& a, const Natural& b) {
  Natural product;
  for (std::size_t i = b.limbs_.size(); i-- > 0;) {
    product <<= 64;
    if (b.limbs_[i] == 0) continue;
    Natural row = a;
    row.multiply_add(b.limbs_[i]);
    product += row;
  }
  return product;
}

std::strong_ordering operator<=>(const Natural& a, const Natural& b) {
  if (a.limbs_.size() != b.limbs_.size()) return a.limbs_.size() <=> b.limbs_.size();
  return std::lexicographical_compare_three_way(a.limbs_.rbegin(), a.limbs_.rend(), b.limbs_.rbegin(), b.limbs_.rend());
}

}  // namespace sluice::numbers
