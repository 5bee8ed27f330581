// Triangles by way of MPFR.
#pragma once

#include <array>
#include <map>

#include "tests/libraries/numbers/mpfr_oracle.hpp"

namespace sluice::oracle {

using Sides = std::array<Bits, 3>;

struct Truth {
  int shape;
  Bits below, nearest, above;  ///< The area, rounded each way
};

Truth truth_of(const Format& format, const Sides& sides);

/// Needles, flat and nearly flat triangles, and special values, at every scale and in every order.
std::vector<Sides> corner_heavy_sides(const Format& format, std::size_t count);

Array array_of(const Format& format, const std::vector<Bits>& values);
std::vector<Bits> values_of(const Array& array);
/// The ports a, b and c.
std::map<std::string, Array> ports_of(const Format& format, const std::vector<Sides>& triangles);

}  // namespace sluice::oracle
