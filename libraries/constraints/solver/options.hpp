// Lists the ways in which a slot can be drawn, each with its weight.
#pragma once

#include "libraries/constraints/solver/strides.hpp"

namespace sluice::floats {

/// One way to draw a slot: a share of a choice, or all that is allowed where no choice applies.
struct Option {
  Id weight;  ///< Zero where its choice does not apply, or it has no key
  Runs runs{};
  Id evenly = Graph::yes;     ///< As in `Draw`
  Id condition = Graph::yes;  ///< What its runs do not ensure
  Id item = Graph::zero;      ///< As in `Draw`
};

/// Leaves out those whose weight is always zero. Throws `InputError` for an integer expression that is too wide.
std::vector<Option> find_options(DrawContext& context, const DrawnSlot& drawn, PieceSolver& solver, Strides& strides);

}  // namespace sluice::floats
