// §18.5.8.1: sizes are solved before elements. So a `soft` on an element rules out no size, but yields at that size.
#pragma once

#include <map>

#include "libraries/constraints/diagrams/diagrams.hpp"
#include "libraries/constraints/terms/problem.hpp"

namespace sluice::floats::sv {

/// By rank: within how many dynamic dimensions each `soft` lies, by its variables and the sizes that guard it.
std::map<int, int> soft_depths(const Problem& problem, const Terms& terms);

/// For each rank of that depth, the sizes at which it holds beside the hard constraints, the `soft` ones of less depth
/// and the higher ranks. One that holds at every size is not listed, and none is where no size varies. Throws
/// PartTooLarge or TooLarge.
std::map<int, Term> sizes_that_keep(const Problem& problem, int depth, Terms& terms, Effort& effort);

}  // namespace sluice::floats::sv
