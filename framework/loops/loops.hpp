// The two shapes of loop. Each returns its kernel, and says in `fused` how that is launched.
#pragma once

#include "framework/loops/values.hpp"

namespace sluice::loops {

inline constexpr const char* kernel_name = "sluice_fused";

std::string row_loop(const Values& values, FusedCode& fused);
std::string pixel_loop(const Values& values, FusedCode& fused);

}  // namespace sluice::loops
