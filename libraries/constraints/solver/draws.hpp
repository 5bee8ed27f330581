#pragma once

#include "libraries/constraints/solver/analysis.hpp"
#include "libraries/constraints/solver/program.hpp"

namespace sluice::floats {

/// Fills in the program's draws, sites and items. False if the constraints contradict each other.
/// Throws `InputError` for an integer expression that is too wide.
[[nodiscard]] bool add_draws(const SourceFile& source, Analysis& analysis, Program& program);

}  // namespace sluice::floats
