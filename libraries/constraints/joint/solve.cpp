#include "libraries/constraints/joint/solve.hpp"

#include <algorithm>
#include <bit>

#include "libraries/constraints/joint/element_softs.hpp"
#include "libraries/constraints/joint/links.hpp"
#include "libraries/constraints/joint/stages.hpp"
#include "libraries/constraints/joint/starved_items.hpp"

namespace sluice::floats::sv {
namespace {

/// Part of the stream: the work that weighing the `soft` constraints on elements may take.
constexpr std::size_t max_weighing_steps = 12'000'000;

/// `keeps` is asked about a constraint's span and its rank as a `soft` one.
template <class Keeps>
Problem filtered(Problem problem, Keeps keeps) {
  std::erase_if(problem.constraints, [&](const Constraint& one) { return !keeps(one.span, one.soft_rank); });
  std::erase_if(problem.dists, [&](const Dist& one) { return !keeps(one.span, one.soft_rank); });
  std::erase_if(problem.distincts, [&](const Distinct& one) { return !keeps(one.span, -1); });
  return problem;
}

Problem with_softs(const Problem& problem, const std::set<int>& ranks) {
  return filtered(problem, [&](SourceRange, int rank) { return rank < 0 || ranks.contains(rank); });
}

/// Makes each of these ranks apply only where its term holds.
void confine_softs(Problem& problem, const std::map<int, Term>& where, Terms& terms) {
  problem = filtered(std::move(problem),
                     [&](SourceRange, int rank) { return !where.contains(rank) || where.at(rank) != Terms::no; });
  for (Constraint& constraint : problem.constraints) {
    if (const auto found = where.find(constraint.soft_rank); found != where.end())
      constraint.condition = terms.implies(found->second, constraint.condition);
  }
}

/// The constraints of each set of linked variables, with no variables yet.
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

/// From the top bit down, each is 1 if it can be. A size is never negative.
Integer greatest_value(const SolvedPart& part, Diagram solutions, int variable, const Extent& extent) {
  Integer value = extent.is_signed ? -(Integer{1} << (extent.bits - 1)) : extent.fixed;
  for (int bit = extent.bits - 1; bit >= 0; --bit) {
    const Diagram with_it = part.diagrams.both(solutions, part.diagrams.bit(part.layout.at(variable).of_bits[bit]));
    if (with_it == Diagrams::never) continue;
    solutions = with_it;
    value += Integer{1} << bit;
  }
  return value;
}

bool are_alike(const Arrangement& one, const Arrangement& other) {
  return one.checks.size() == other.checks.size() && one.lists.size() == other.lists.size() &&
         one.extents == other.extents;
}

/// Sizes, and then all else.
std::vector<int> two_stages(const Problem& problem) {
  std::vector<int> stages;
  stages.reserve(problem.variables.size());
  for (const Variable& variable : problem.variables) stages.push_back(variable.role == Variable::Role::size ? 0 : 1);
  return stages;
}

}  // namespace

JointPlan JointSolver::plan(const Problem& problem) {
  const auto attempt = [&](const Problem& posed) {
    const std::optional<Arrangement> arrangement = arrange(posed, stages_of(posed, terms_), terms_);
    try {
      return arrangement ? plan_draws(*arrangement, terms_, effort_) : std::nullopt;
    } catch (const PartTooLarge&) {
      const std::optional<Arrangement> looser = arrange(posed, stages_of(posed, terms_), terms_, Means::last_resort);
      if (!looser || are_alike(*looser, *arrangement)) throw;
      effort_.allow_last_resort();
      return plan_draws(*looser, terms_, effort_);
    }
  };
  Problem kept = problem;
  const std::optional<SourceRange> unweighed = let_element_softs_yield(kept);
  std::optional<JointPlan> plan = attempt(kept);
  if (!plan) {
    kept = without_failing_softs(kept);
    plan = attempt(kept);
  }
  if (!plan) throw Contradiction{};
  plan->soft_over_sizes = unweighed;
  plan->starved_items = starved_items(kept, *plan, terms_);
  return std::move(*plan);
}

std::map<int, Integer> JointSolver::largest_sizes(const Problem& problem, const std::vector<int>& sizes) {
  std::set<int> constrained;
  Problem whole = problem;
  for (const Constraint& constraint : problem.constraints) {
    // An array's own declaration does not ask for it to be resized.
    for (const int variable : terms_.support(constraint.condition))
      if (constraint.span != problem.variables[variable].span) constrained.insert(variable);
  }
  for (const int size : sizes) {
    const Variable& variable = problem.variables[size];
    whole.constraints.push_back(
        {terms_.at_most(terms_.zero(variable.width), terms_.variable(size, variable.width), true), variable.span});
  }
  std::map<int, Integer> largest;
  const auto attempt = [&](const Problem& kept) {
    const std::optional<Arrangement> arrangement = arrange(kept, two_stages(kept), terms_);
    return arrangement && eliminate(*arrangement, terms_, effort_, [&](const SolvedPart& part) {
             for (const LinkedDraw& draw : part.draws) {
               for (const int variable : draw.variables) {
                 if (constrained.contains(variable) && std::ranges::binary_search(sizes, variable))
                   largest[variable] = greatest_value(part, draw.solutions, variable, arrangement->extents[variable]);
               }
             }
           });
  };
  // Only what is linked with a size can bound it.
  Problem linked{.variables = problem.variables};
  for (const Problem& part : linked_constraints(whole, terms_)) {
    const auto has_size = [&](const Constraint& constraint) {
      return std::ranges::any_of(terms_.support(constraint.condition),
                                 [&](int variable) { return std::ranges::binary_search(sizes, variable); });
    };
    if (std::ranges::none_of(part.constraints, has_size)) continue;
    linked.constraints.insert(linked.constraints.end(), part.constraints.begin(), part.constraints.end());
    linked.distincts.insert(linked.distincts.end(), part.distincts.begin(), part.distincts.end());
  }
  let_element_softs_yield(linked);
  if (!attempt(linked) && !attempt(without_failing_softs(linked))) throw Contradiction{};
  return largest;
}

bool JointSolver::is_satisfiable(const Problem& problem) {
  std::optional<Arrangement> arrangement = arrange(problem, two_stages(problem), terms_);
  if (!arrangement) return false;
  leave_out_unused(*arrangement, terms_);
  return eliminate(*arrangement, terms_, effort_, [](const SolvedPart&) {});
}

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

/// Leaves out each constraint that the contradiction does not need, many at a time at first.
Contradiction JointSolver::contradiction_in(const Problem& part) {
  std::set<SourceRange> written;
  for (const Constraint& constraint : part.constraints) written.insert(constraint.span);
  for (const Distinct& distinct : part.distincts) written.insert(distinct.span);
  std::vector<SourceRange> needed(written.begin(), written.end());
  const auto conflict = [&](const std::vector<SourceRange>& spans) {
    // Where it cannot be told, the constraints that were left out stay.
    try {
      return !is_satisfiable(
          filtered(part, [&](SourceRange span, int) { return std::ranges::binary_search(spans, span); }));
    } catch (const PartTooLarge&) {
      return false;
    } catch (const TooLarge&) {
      return false;
    }
  };
  for (auto chunk = static_cast<std::ptrdiff_t>(std::bit_floor(needed.size())); chunk > 0; chunk /= 2) {
    for (std::ptrdiff_t first = 0; first < std::ssize(needed);) {
      std::vector<SourceRange> fewer = needed;
      fewer.erase(fewer.begin() + first, fewer.begin() + std::min(first + chunk, std::ssize(fewer)));
      if (conflict(fewer)) {
        needed = std::move(fewer);
      } else {
        first += chunk;
      }
    }
  }
  return {needed};
}

}  // namespace sluice::floats::sv
