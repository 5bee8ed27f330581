// Which `soft` constraints are kept.
#include <algorithm>

#include "libraries/constraints/joint/element_softs.hpp"
#include "libraries/constraints/joint/solve.hpp"
#include "libraries/constraints/joint/subproblems.hpp"

namespace sluice::floats::sv {
namespace {

/// Part of the stream: the work that weighing the `soft` constraints on elements may take.
constexpr std::size_t max_weighing_steps = 12'000'000;

/// Makes each of these ranks apply only where its term holds.
void confine_softs(Problem& problem, const std::map<int, Term>& where, Terms& terms) {
  problem = filtered(std::move(problem),
                     [&](SourceRange, int rank) { return !where.contains(rank) || where.at(rank) != Terms::no; });
  for (Constraint& constraint : problem.constraints) {
    if (const auto found = where.find(constraint.soft_rank); found != where.end())
      constraint.condition = terms.implies(found->second, constraint.condition);
  }
}

}  // namespace

/// Returns a `soft` for which that was too much work.
std::optional<SourceRange> JointSolver::let_element_softs_yield(Problem& problem) {
  const std::map<int, int> depths = soft_depths(problem, terms_);
  const auto is_on_element = [&](const Constraint& one) { return one.soft_rank >= 0 && depths.at(one.soft_rank) > 0; };
  if (std::ranges::none_of(problem.constraints, is_on_element)) return std::nullopt;
  std::optional<SourceRange> unweighed;
  std::map<int, Term> where;
  Effort effort(max_weighing_steps);
  for (Problem& part : linked_constraints(problem, terms_)) {
    const auto first = std::ranges::find_if(part.constraints, is_on_element);
    if (first == part.constraints.end()) continue;
    const SourceRange span = first->span;
    part.variables = problem.variables;
    try {
      where.merge(where_softs_hold(std::move(part), effort));
    } catch (const PartTooLarge&) {
      unweighed = span;
    }
  }
  confine_softs(problem, where, terms_);
  return unweighed;
}

/// From the outside in: first those on no element, which may well set the sizes.
std::map<int, Term> JointSolver::where_softs_hold(Problem part, Effort& effort) {
  std::set<int> outer;
  int deepest = 0;
  for (const auto& [rank, depth] : soft_depths(part, terms_)) {
    if (depth == 0) outer.insert(rank);
    deepest = std::max(deepest, depth);
  }
  std::map<int, Term> where;
  if (!outer.empty()) {
    for (const int rank : outer) where[rank] = Terms::no;
    for (const Constraint& kept : without_failing_softs(with_softs(part, outer)).constraints)
      where.erase(kept.soft_rank);
    confine_softs(part, where, terms_);
  }
  for (int depth = 1; depth <= deepest; ++depth) {
    std::map<int, Term> inner = sizes_that_keep(part, depth, terms_, effort);
    confine_softs(part, inner, terms_);
    where.merge(inner);
  }
  return where;
}

/// §18.5.14: from the highest rank down, each is kept if it can hold beside those that were.
Problem JointSolver::without_failing_softs(const Problem& problem) {
  std::set<int> kept;
  for (Problem& part : linked_constraints(problem, terms_)) {
    part.variables = problem.variables;
    std::set<int, std::greater<>> ranks;
    for (const Constraint& constraint : part.constraints)
      if (constraint.soft_rank >= 0) ranks.insert(constraint.soft_rank);
    if (const Problem hard = with_softs(part, {}); !is_satisfiable(hard)) throw contradiction_in(hard);
    keep_softs(part, std::vector(ranks.begin(), ranks.end()), kept);
    part.variables = {};
  }
  return with_softs(problem, kept);
}

/// Many at a time, as most often they all hold.
void JointSolver::keep_softs(const Problem& part, std::span<const int> ranks, std::set<int>& kept) {
  if (ranks.empty()) return;
  kept.insert(ranks.begin(), ranks.end());
  if (is_satisfiable(with_softs(part, kept))) return;
  for (const int rank : ranks) kept.erase(rank);
  if (ranks.size() == 1) return;
  keep_softs(part, ranks.first(ranks.size() / 2), kept);
  keep_softs(part, ranks.subspan(ranks.size() / 2), kept);
}

}  // namespace sluice::floats::sv
