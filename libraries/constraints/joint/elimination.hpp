// Works from the last stage to the first. Each draw gets a diagram, and leaves the earlier stages a condition: that it
// has a solution.
#pragma once

#include <functional>

#include "libraries/constraints/diagrams/circuits.hpp"
#include "libraries/constraints/joint/arrangement.hpp"

namespace sluice::floats::sv {

/// Variables of one stage that the clauses link.
struct LinkedDraw {
  std::vector<int> variables;  ///< Ascending. Of a list, only its first
  Diagram solutions;           ///< Of these and of earlier stages' variables
  const List* list = nullptr;
};

/// The draws of variables that are linked with each other, and with no others.
struct SolvedPart {
  Diagrams& diagrams;
  const Layout& layout;
  std::vector<LinkedDraw> draws;
};

/// Its diagrams were too large in every order.
struct PartTooLarge {
  std::vector<SourceRange> spans;
  std::string helpful_order;  ///< A `solve` that would leave the elements of an array unlinked, if there is one
};

/// False if there is no solution. `take` may throw TooLarge, and is then given the part again in another order.
bool eliminate(const Arrangement& arrangement, Terms& terms, Effort& effort,
               const std::function<void(const SolvedPart&)>& take);

}  // namespace sluice::floats::sv
