#pragma once

#include "libraries/constraints/solver/analysis.hpp"
#include "libraries/constraints/solver/program.hpp"

namespace sluice::floats {

/// Fills in the program's draws, sites and items. Throws `InputError` for an integer expression that is too wide.
void add_draws(const SourceFile& source, Analysis& analysis, Program& program);

}  // namespace sluice::floats
