#include "apps/bench/peers/host_loops.hpp"

#include <algorithm>
#include <bit>
#include <cfenv>
#include <cmath>
#include <random>

namespace sluice::bench {
namespace {

float ulps_from(float positive, int steps) { return std::bit_cast<float>(std::bit_cast<int>(positive) + steps); }

float between(float low, float high, std::mt19937& random) {
  return std::uniform_real_distribution<float>(low, high)(random);
}

float draw_third_side(float a, float b, std::mt19937& random) {
  const int item = std::uniform_int_distribution(0, 99)(random);
  if (item < 40) return between(a - b, a + b, random);
  if (item < 90) return between(ulps_from(a + b, -4), ulps_from(a + b, 4), random);
  if (item < 97) return a - b;
  return item == 97 ? 0 : item == 98 ? INFINITY : NAN;
}

}  // namespace

void draw_uniform(std::span<float> samples, int times) {
  std::mt19937 random(1);
  std::uniform_real_distribution<float> uniform(-1023, 1023);
  while (times-- > 0) {
    for (float& sample : samples) sample = uniform(random);
  }
}

TriangleTally check_triangles(std::uint64_t count) {
  std::mt19937 random(1);
  TriangleTally tally;
  while (count-- > 0) {
    const float a = between(1, 1023, random), b = between(a / 1024, a, random), c = draw_third_side(a, b, random);
    const float s = (a + b + c) / 2;
    const float classic = std::sqrt(s * (s - a) * (s - b) * (s - c));

    const double x = std::max(a, c), y = std::clamp(c, b, a), z = std::min(b, c);
    const double kahan = std::sqrt((x + (y + z)) * (x + (y - z)) * (z + (x - y)) * (z - (x - y))) / 4;
    if (!std::isfinite(c)) continue;
    tally.impossible += z < x - y;
    tally.false_zeros += classic == 0 && kahan > 0;
    if (classic > 0 && kahan > 0) tally.disagreement += std::abs(classic - kahan);
  }
  return tally;
}

Product multiply(float a, float b) {
  // Being volatile keeps the product between the two calls.
  const volatile float first = a;
  std::feclearexcept(FE_ALL_EXCEPT);
  const volatile float result = first * b;
  const int raised = std::fetestexcept(FE_ALL_EXCEPT);
  const auto flag = [&](int exception, unsigned bit) { return (raised & exception) != 0 ? bit : 0; };
  return {result, flag(FE_INEXACT, 0x01) | flag(FE_OVERFLOW, 0x04) | flag(FE_INVALID, 0x10)};
}

unsigned multiply_raw_bits(std::uint64_t count) {
  std::mt19937 random(1);
  const auto draw = [&] { return std::bit_cast<float>(static_cast<std::uint32_t>(random())); };
  unsigned flags = 0;
  while (count-- > 0) flags |= multiply(draw(), draw()).flags;
  return flags;
}

double error_of_exp(float x, float value) {
  const double reference = std::exp(double{x});
  return std::ldexp(std::abs(value - reference), 23 - std::max(std::ilogb(reference), -126));
}

double largest_error_of_exp(std::uint32_t step) {
  double largest = 0;
  for (std::uint64_t bits = 0; bits <= UINT32_MAX; bits += step) {
    const auto x = std::bit_cast<float>(static_cast<std::uint32_t>(bits));
    if (const float value = std::exp(x); std::isfinite(value)) largest = std::max(largest, error_of_exp(x, value));
  }
  return largest;
}

}  // namespace sluice::bench
