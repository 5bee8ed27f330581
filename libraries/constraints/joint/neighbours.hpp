// Which variables stand in a constraint together, and which `dist` weighs them.
#pragma once

#include <functional>
#include <set>

#include "libraries/constraints/terms/problem.hpp"

namespace sluice::floats::sv {

class Neighbours {
 public:
  Neighbours(const Problem& problem, const Terms& terms);

  /// In the order written: each `dist` that plain constraints lead to from these variables, by way of those that are
  /// open and that `apart` does not weigh.
  std::set<const Dist*> dists_linked_with(const std::set<int>& variables, const Dist& apart,
                                          const std::function<bool(int)>& is_open) const;

 private:
  std::vector<std::vector<int>> supports_;  ///< Of the constraints that are no `dist`
  // By variable.
  std::vector<std::vector<std::size_t>> constraints_;
  std::vector<std::set<const Dist*>> weighed_by_;
};

}  // namespace sluice::floats::sv
