#include "libraries/constraints/joint/subproblems.hpp"

#include <map>

#include "libraries/constraints/joint/links.hpp"

namespace sluice::floats::sv {

Problem filtered(Problem problem, const std::function<bool(SourceRange, int)>& keeps) {
  std::erase_if(problem.constraints, [&](const Constraint& one) { return !keeps(one.span, one.soft_rank); });
  std::erase_if(problem.dists, [&](const Dist& one) { return !keeps(one.span, one.soft_rank); });
  std::erase_if(problem.distincts, [&](const Distinct& one) { return !keeps(one.span, -1); });
  return problem;
}

Problem with_softs(const Problem& problem, const std::set<int>& ranks) {
  return filtered(problem, [&](SourceRange, int rank) { return rank < 0 || ranks.contains(rank); });
}

std::vector<Problem> linked_constraints(const Problem& problem, const Terms& terms) {
  Links links;
  std::vector<int> firsts;
  std::map<int, int> by_rank;
  for (const Constraint& constraint : problem.constraints) {
    const std::vector<int> variables = terms.support(constraint.condition);
    links.join(variables);
    firsts.push_back(variables.empty() ? -1 : variables[0]);
    if (constraint.soft_rank >= 0)
      links.join({firsts.back(), by_rank.try_emplace(constraint.soft_rank, firsts.back()).first->second});
  }
  for (const Distinct& distinct : problem.distincts) links.join(distinct.variables);
  // A missing element is zero, which no constraint has to say.
  for (int element = 0; element < std::ssize(problem.variables); ++element)
    if (const int size = problem.variables[element].size; size >= 0) links.join({element, size});
  std::map<int, Problem> parts;
  for (std::size_t i = 0; i < firsts.size(); ++i)
    parts[links.leader(firsts[i])].constraints.push_back(problem.constraints[i]);
  for (const Distinct& distinct : problem.distincts)
    parts[links.leader(distinct.variables[0])].distincts.push_back(distinct);
  std::vector<Problem> all;
  all.reserve(parts.size());
  for (auto& entry : parts) all.push_back(std::move(entry.second));
  return all;
}

}  // namespace sluice::floats::sv
