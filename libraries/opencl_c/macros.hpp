#pragma once

#include "libraries/opencl_c/tokens.hpp"

namespace sluice::opencl_c {

/// A macro with several definitions gives all of them, as alternatives. Nothing if the result would be huge.
std::optional<Tokens> expand_macros(TokenSpan code, const Macros& macros);

}  // namespace sluice::opencl_c
