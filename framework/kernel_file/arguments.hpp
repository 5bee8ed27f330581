// What each argument of a kernel stands for. Nothing here needs a component or a device.
#pragma once

#include "framework/graph/kernel.hpp"
#include "framework/kernel/signature.hpp"

namespace sluice {

/// A pointer to const is an input and any other an output, each numbered in order. A value is a size or an index if it
/// is named like one, and else a parameter. Throws InputError for an argument that a kernel file cannot have.
std::vector<Launch::Argument> bind_arguments(const Signature& kernel);

}  // namespace sluice
