// The order of the draw. The variables of one stage are drawn together, evenly over those of their values for which
// the later stages have a solution.
#pragma once

#include "libraries/constraints/terms/problem.hpp"

namespace sluice::floats::sv {

/// The stage of each variable, from 0. Throws a Mistake for a `solve` that is circular.
std::vector<int> stages_of(const Problem& problem, const Terms& terms);

}  // namespace sluice::floats::sv
