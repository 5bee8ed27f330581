// The joint draw as tables for the device.
#pragma once

#include "libraries/constraints/joint/elimination.hpp"
#include "libraries/constraints/joint/steps.h"

namespace sluice::floats::sv {

/// A value that has solutions, but so few beside the others that it will hardly ever come.
struct Rarity {
  int variable;
  Integer value;
  long double share;
};

/// The generated part of a group of steps.
struct GroupCheck {
  Term condition = Terms::yes;
  std::vector<Aim> aims{};
};

struct JointPlan {
  std::vector<draw_step> steps{};
  std::vector<step_member> members{};
  std::vector<walk_node> nodes{};
  std::vector<std::uint64_t> counts{};
  std::vector<GroupCheck> checks{};
  std::vector<Definition> definitions{};
  std::vector<std::vector<SourceRange>> blamed{};  ///< By step: the constraints that make it fail

  int variable_cells = 0;
  int work_cells = 0;
  std::vector<Rarity> rarities{};
  std::vector<SourceRange> starved_items{};
  std::optional<SourceRange>
      soft_over_sizes{};               ///< A `soft` on elements that was kept or dropped for all sizes at once
  std::map<int, int> broken_cycles{};  ///< For a `randc` variable, an earlier variable that limits its values
};

/// Nothing if there is no solution. Throws TooLarge, PartTooLarge or a Mistake.
std::optional<JointPlan> plan_draws(const Arrangement& arrangement, Terms& terms, Effort& effort);

}  // namespace sluice::floats::sv
