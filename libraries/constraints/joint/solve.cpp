#include "libraries/constraints/joint/solve.hpp"

#include <algorithm>
#include <bit>

#include "libraries/constraints/joint/stages.hpp"
#include "libraries/constraints/joint/starved_items.hpp"
#include "libraries/constraints/joint/subproblems.hpp"

namespace sluice::floats::sv {
namespace {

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
    const std::vector<int> stages = stages_of(posed, terms_);
    const std::optional<Arrangement> arrangement = arrange(posed, stages, terms_);
    try {
      return arrangement ? plan_draws(*arrangement, terms_, effort_) : std::nullopt;
    } catch (const PartTooLarge&) {
      const std::optional<Arrangement> looser = arrange(posed, stages, terms_, Means::last_resort);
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
