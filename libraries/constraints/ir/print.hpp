// The IR as text, for tests and for debugging. A line is a node, after its operands, with the range of its values:
//
//     %0 = variable slot 0 : [0, 255]
//     %1 = add %0, 3 : [3, 258]
//
// Constants are written in place, and a node that is shared is written once.
#pragma once

#include "libraries/constraints/ir/model.hpp"

namespace sluice::floats {

/// The nodes of an expression, and then a line `result` that names it.
std::string to_text(const Graph& graph, Id expression);
/// The slots in the order of drawing, and then each constraint after the nodes that it adds.
std::string to_text(const Model& model);

}  // namespace sluice::floats
