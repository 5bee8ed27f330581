// A `dist` chooses among the items that earlier draws leave it, and they may hardly ever leave one.
#pragma once

#include "libraries/constraints/joint/plan.hpp"

namespace sluice::floats::sv {

/// The items of each hard `dist` that have solutions, but come far less often than their weights say. Where that would
/// take long to find out, an item is left out.
std::vector<SourceRange> starved_items(const Problem& problem, const JointPlan& plan, const Terms& terms);

}  // namespace sluice::floats::sv
