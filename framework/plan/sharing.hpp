// Storage by lifetime. A port that never leaves its device needs one buffer, and not one in each pooled frame, and
// ports that are never alive together need one between them.
#pragma once

#include "framework/plan/steps.hpp"

namespace sluice {

/// The routes that take turns in one buffer, in that order.
using Block = std::vector<std::size_t>;

/// Makes each producer wait for those who used its buffer before it, which for the first is in the frame before.
std::vector<Block> plan_sharing(const Graph& graph, const Routes& routes, Steps& steps);

}  // namespace sluice
