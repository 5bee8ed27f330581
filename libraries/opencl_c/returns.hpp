#pragma once

#include "libraries/opencl_c/outline.hpp"

namespace sluice::opencl_c {

/// Whether some path plainly reaches the end of the body with no `return`. False where that cannot be told.
bool can_end_without_return(const Function& function);

}  // namespace sluice::opencl_c
