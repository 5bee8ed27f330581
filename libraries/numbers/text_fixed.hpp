// The shortest decimal of a float of everyday size, in exact integer arithmetic. It is the method of Giulietti's
// Schubfach, where the powers of ten are small enough to need no table of approximations.
#pragma once

#include <array>
#include <bit>
#include <charconv>
#include <cstdint>
#include <type_traits>

#include "libraries/numbers/encoding.hpp"

namespace sluice::numbers {

inline constexpr auto powers_of_five = [] {
  std::array<std::uint64_t, 20> powers{1};
  for (std::size_t i = 1; i < powers.size(); ++i) powers[i] = 5 * powers[i - 1];
  return powers;
}();

/// Of the numbers that round to significand / 2^shift, the shortest and then the nearest, times 10^places. `places` is
/// such that neighbouring floats are then 1 to 10 apart. `Wide` holds twice the significand times 5^places.
template <class Wide>
std::uint64_t shortest_scaled(std::uint64_t significand, int shift, int places) {
  // These have `point` bits after the point. The midpoints, value ± half_gap, are odd, and so never whole.
  const int point = shift - places + 1;
  const Wide half_gap = powers_of_five[places], value = 2 * significand * half_gap;
  const auto below = static_cast<std::uint64_t>((value - half_gap) >> point);
  const auto shorter = static_cast<std::uint64_t>((value + half_gap) >> point) / 10 * 10;
  const Wide to_even = (Wide{1} << (point - 1)) - 1 + ((value >> point) & 1);
  const auto nearest = static_cast<std::uint64_t>((value + to_even) >> point);
  return shorter > below ? shorter : nearest;
}

/// Writes a float or a double in fixed notation, with a digit after the point, in at most 48 bytes. Returns the end, or
/// null if it is under 2^-11, too large to have a fraction, or a power of two, whose two gaps differ.
template <class Float>
char* write_fixed(char* out, Float value) {
  using Word = std::conditional_t<sizeof(Float) == 4, std::uint32_t, std::uint64_t>;
  using Wide = std::conditional_t<sizeof(Float) == 4, std::uint64_t, Bits>;
  constexpr Format format = scalar_type_of<Float>();
  constexpr Word hidden_bit = Word{1} << format.mantissa_bits();
  const auto bits = std::bit_cast<Word>(value);
  const int exponent = static_cast<int>(static_cast<Word>(bits << 1) >> (format.mantissa_bits() + 1)) - format.bias();
  const std::uint64_t significand = (bits & (hidden_bit - 1)) | hidden_bit;
  if (exponent < -11 || exponent >= format.mantissa_bits() || significand == hidden_bit) return nullptr;

  const int shift = format.mantissa_bits() - exponent;
  const int places = shift * 1233 / 4096 + 1;  // The digits of 2^shift: 1233 / 4096 is log10(2), near enough.
  const std::uint64_t one = powers_of_five[places] << places, whole = significand >> shift;
  const std::uint64_t fraction = shortest_scaled<Wide>(significand, shift, places) - whole * one;

  constexpr int most_digits = 20;
  if (value < 0) *out++ = '-';
  char* point = std::to_chars(out, out + most_digits, static_cast<Word>(whole)).ptr;
  // A 1 in front keeps the fraction's leading zeros, and the point takes its place.
  char* end = std::to_chars(point, point + most_digits, one + fraction).ptr;
  *point = '.';
  while (end[-1] == '0' && end - point > 2) --end;
  return end;
}

}  // namespace sluice::numbers
