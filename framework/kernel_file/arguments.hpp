// What each argument of a kernel stands for. Nothing here needs a component or a device.
#pragma once

#include <sluice/system.hpp>

#include "framework/kernel_file/kernel_program.hpp"

namespace sluice {

/// By the keys `inputs`, `outputs` and `args`. Without `launch`, what those leave open goes by the signature: a pointer
/// to const is an input and any other an output, and a value that is named like a size or an index is filled in.
/// Inputs and outputs are numbered in the signature's order. Throws InputError.
std::vector<Launch::Argument> bind_arguments(const KernelFacts& kernel, const Section& section);

/// What a kernel with no inputs has as parameters.
inline constexpr std::array source_keys{"count", "batch", "width", "height"};

}  // namespace sluice
