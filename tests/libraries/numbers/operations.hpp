#pragma once

#include <array>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::numbers {

struct Operands {
  Bits a, b, c;
  Bits integer;   ///< A `long`
  Bits real;      ///< A `double`
  Bits rounding;  ///< For the conversions
};

inline constexpr std::array operation_names{
    "add", "subtract", "multiply", "divide",   "sqrt",         "fma",        "compare",
    "min", "max",      "to f16",   "from f64", "from integer", "to integer", "compare with integer",
    "ulps"};
using Results = std::array<Bits, operation_names.size()>;

/// `integers_only` hides the device's own arithmetic from the library.
std::vector<Results> operate_on_device(const Format& format, const std::vector<Operands>& rows, bool integers_only);

}  // namespace sluice::numbers
