// Problems with some of another's constraints.
#pragma once

#include <functional>
#include <set>

#include "libraries/constraints/terms/problem.hpp"

namespace sluice::floats::sv {

/// `keeps` is asked about a constraint's span and its rank as a `soft` one.
Problem filtered(Problem problem, const std::function<bool(SourceRange, int)>& keeps);
Problem with_softs(const Problem& problem, const std::set<int>& ranks);
/// The constraints of each set of linked variables, with no variables yet.
std::vector<Problem> linked_constraints(const Problem& problem, const Terms& terms);

}  // namespace sluice::floats::sv
