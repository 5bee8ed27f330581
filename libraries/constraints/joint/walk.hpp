// A draw's diagram as a table: a node for each of its bits on every path, and the number of solutions under each node.
#pragma once

#include "libraries/constraints/diagrams/sums.hpp"
#include "libraries/constraints/joint/steps.h"

namespace sluice::floats::sv {

struct Walk {
  std::vector<walk_node> nodes{};
  unsigned root = DEAD_END;
  /// `limbs` words for each node. Under a node that reads, it is the greater of its two branches' counts.
  std::vector<std::uint64_t> counts{};
  std::size_t limbs = 1;
  bool recounts = false;  ///< A node that reads stands under one that draws
};

/// The other variables of the layout count as drawn before. Throws TooLarge.
Walk walk_of(const Diagrams& diagrams, const Layout& layout, Diagram solutions, const std::vector<int>& variables);

/// The greatest share that a value of one of its variables has, whatever the earlier variables are. `code` is the value
/// less the variable's least. The walk does not recount.
long double greatest_share(const Walk& walk, int variable, std::uint64_t code);

}  // namespace sluice::floats::sv
