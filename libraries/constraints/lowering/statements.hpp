#pragma once

#include "libraries/constraints/lowering/expressions.hpp"

namespace sluice::floats::lowering {

/// Unrolls the tree's statements into the model's constraints.
void add_statements(const SourceFile& source, const tree::Tree& tree, Expressions& expressions, Model& model);

}  // namespace sluice::floats::lowering
