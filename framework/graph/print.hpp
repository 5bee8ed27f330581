#pragma once

#include <sluice/plan.hpp>

#include "framework/graph/graph.hpp"

namespace sluice {

/// A node's launch, in words.
PlanDetails::Kernel describe_launch(const Graph::Node& node, const Launch& launch);

/// The devices, and each node with its ports, kernels and launch, a line each.
std::string print_graph(const Graph& graph);

}  // namespace sluice
