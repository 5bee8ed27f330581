// Subscripts that are plainly outside their array. C checks none on an array that is a parameter.
#pragma once

#include "libraries/opencl_c/outline.hpp"

namespace sluice::opencl_c {

struct StraySubscript {
  std::string written;  ///< Such as "p[dy]"
  long value;
};

/// The first subscript of `array` that is a number outside its side, or a `for` loop's variable that starts outside.
std::optional<StraySubscript> stray_subscript(const Function& function, const std::string& array,
                                              std::span<const std::size_t> sides);

}  // namespace sluice::opencl_c
