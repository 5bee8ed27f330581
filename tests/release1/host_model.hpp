// Draws samples on the host, by "The stream" of docs/constraints.md, with Random123's Philox and GMP's integers.
// It runs the solver's draws, and shares no code with the kernels.
#pragma once

#include "libraries/constraints/solver/program.hpp"

namespace sluice::test {

/// The samples from index `first` on, as the text of a .hex file. Throws if one is not found in 1,000 retries.
std::string draw_on_host(const floats::Program& program, std::uint64_t seed, std::uint64_t first, std::uint64_t count);

}  // namespace sluice::test
