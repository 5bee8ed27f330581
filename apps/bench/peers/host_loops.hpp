// Plain one-thread C++, compiled for this very processor.
#pragma once

#include <cstdint>
#include <span>

namespace sluice::bench {

/// Fills `samples` from std::uniform_real_distribution on [-1023, 1023], `times` times over.
void draw_uniform(std::span<float> samples, int times);

struct TriangleTally {
  std::uint64_t impossible = 0, false_zeros = 0;
  double disagreement = 0;  ///< Between the two areas, summed
};

/// Draws sides as examples/needle.sv does, and takes each area by the classic formula and by Kahan's.
TriangleTally check_triangles(std::uint64_t count);

/// Inexact, overflow and invalid, in TestFloat's bits. Processors differ on underflow.
constexpr unsigned portable_flags = 0x15;

struct Product {
  float result;
  unsigned flags;  ///< The portable ones
};

/// By this processor's own multiplier.
Product multiply(float a, float b);
/// Multiplies so many pairs of random encodings. Returns all the flags that were raised.
unsigned multiply_raw_bits(std::uint64_t count);

/// How far `value` is from exp(x) in `double`, in ulps of `float`.
double error_of_exp(float x, float value);
/// Of the C library's `expf`, on every `step`th encoding.
double largest_error_of_exp(std::uint32_t step);

}  // namespace sluice::bench
