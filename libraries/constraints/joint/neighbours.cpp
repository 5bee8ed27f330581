#include "libraries/constraints/joint/neighbours.hpp"

#include <algorithm>
#include <map>

namespace sluice::floats::sv {

Neighbours::Neighbours(const Problem& problem, const Terms& terms)
    : constraints_(problem.variables.size()), weighed_by_(problem.variables.size()) {
  if (problem.dists.size() < 2) return;
  std::map<int, const Dist*> by_roll;
  for (const Dist& dist : problem.dists) by_roll[dist.roll] = &dist;
  for (const Constraint& constraint : problem.constraints) {
    std::vector<int> support = terms.support(constraint.condition);
    const auto roll = std::ranges::find_if(support, [&](int variable) { return by_roll.contains(variable); });
    if (roll == support.end()) {
      for (const int variable : support) constraints_[variable].push_back(supports_.size());
      supports_.push_back(std::move(support));
      continue;
    }
    const Dist* dist = by_roll.at(*roll);
    for (const int variable : support)
      if (std::ranges::count(dist->earlier, variable) == 0) weighed_by_[variable].insert(dist);
  }
}

std::set<const Dist*> Neighbours::dists_linked_with(const std::set<int>& variables, const Dist& apart,
                                                    const std::function<bool(int)>& is_open) const {
  std::set<const Dist*> linked;
  std::set<int> seen;
  std::set<std::size_t> followed;
  for (std::vector<int> waiting(variables.begin(), variables.end()); !waiting.empty();) {
    const int variable = waiting.back();
    waiting.pop_back();
    if (!is_open(variable) || weighed_by_[variable].contains(&apart) || !seen.insert(variable).second) continue;
    linked.insert(weighed_by_[variable].begin(), weighed_by_[variable].end());
    for (const std::size_t constraint : constraints_[variable])
      if (followed.insert(constraint).second)
        waiting.insert(waiting.end(), supports_[constraint].begin(), supports_[constraint].end());
  }
  return linked;
}

}  // namespace sluice::floats::sv
