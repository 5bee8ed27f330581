#pragma once

#include "framework/graph/graph.hpp"

namespace sluice {

/// The devices, and each node with its ports, kernels and launch, a line each.
std::string print_graph(const Graph& graph);

}  // namespace sluice
