// Gives each variable its columns in the output, and its slots in a sample.
#pragma once

#include "libraries/constraints/lowering/lower.hpp"

namespace sluice::floats::lowering {

/// Where a variable's values are drawn.
struct Placement {
  int first_slot = -1;
  int size_slot = -1;  ///< Only an `x[]` has one
  int length = 1;

  bool is_left_out() const { return first_slot < 0; }
  bool has_size_slot() const { return size_slot >= 0; }
};

/// Fills the model's columns and slots, and returns a placement for each of the tree's variables.
std::vector<Placement> lay_out(const SourceFile& source, const tree::Tree& tree, const Lengths* lengths, Model& model);

}  // namespace sluice::floats::lowering
