#pragma once

#include "libraries/constraints/tree/tree.hpp"

namespace sluice::floats::lowering {

/// The variables' numbers in the order of drawing. Refuses orderings that make a circle.
std::vector<int> drawing_order(const SourceFile& source, const tree::Tree& tree);

}  // namespace sluice::floats::lowering
