#pragma once

#include "framework/kernel_file/arguments.hpp"

namespace sluice {

/// Binds the arguments, and reads the keys `launch`, `outputs` and `over`. Sizes stay as written. Throws InputError.
Launch read_launch(const KernelFacts& kernel, const Section& section);

}  // namespace sluice
