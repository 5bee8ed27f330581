// Which functions run as one launch.
#pragma once

#include "framework/loops/fused_code.hpp"

namespace sluice {

/// Every node that is a function is in one group, if only by itself.
struct Groups {
  std::vector<Group> all{};
  std::vector<std::optional<std::size_t>> of_node{};

  /// Whether that output never goes to memory.
  bool keeps_inside(std::size_t node, std::size_t port) const;
};

Groups plan_groups(const Graph& graph);

}  // namespace sluice
