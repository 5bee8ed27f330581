// From the typed tree to the IR, with release 1's meaning: integers are exact, whatever width the tree gives them.
#pragma once

#include "libraries/constraints/ir/model.hpp"
#include "libraries/constraints/tree/tree.hpp"

namespace sluice::floats {

/// The largest size of each `x[]`, by name.
using Lengths = std::map<std::string, int>;

/// Throws `InputError` at the first mistake that unrolling reaches. Without `lengths`, it leaves out the arrays'
/// elements and the constraints on them: that model serves to find the lengths.
Model lower(const SourceFile& source, const tree::Tree& tree, const Lengths* lengths);

}  // namespace sluice::floats
