#pragma once

#include "libraries/constraints/tree/tree.hpp"

namespace sluice::floats::tree {

/// The value of arithmetic on literals and enumerators, such as the `WIDTH - 1` of a part-select. Nothing for any other
/// expression, or if a step leaves the range of an `int`.
std::optional<int> small_constant(const Expression& expression);

}  // namespace sluice::floats::tree
