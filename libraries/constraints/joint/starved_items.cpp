#include "libraries/constraints/joint/starved_items.hpp"

#include <algorithm>

#include "libraries/constraints/joint/rehearsal.hpp"
#include "libraries/constraints/joint/stages.hpp"

namespace sluice::floats::sv {
namespace {

/// An item is starved if it came less than a twentieth as often as it should have, which chance would not explain.
constexpr double least_expected_rolls = 24;
constexpr double starving_factor = 20;
constexpr std::size_t max_suspects = 8;
constexpr std::size_t max_proving_steps = 4'000'000;

bool seldom_comes(const Stretch& item, Bits all_weights, const std::vector<std::uint64_t>& rolls) {
  const auto came =
      std::ranges::count_if(rolls, [&](std::uint64_t roll) { return roll >= item.begin && roll < item.end; });
  const double share = static_cast<double>(item.end - item.begin) / static_cast<double>(all_weights);
  const double expected = share * static_cast<double>(rolls.size());
  return expected >= least_expected_rolls && static_cast<double>(came) * starving_factor < expected;
}

bool has_solution(Problem problem, const Dist& dist, const Stretch& item, Terms& terms, Effort& effort) {
  try {
    const Term is_rolled = terms.equal(terms.variable(dist.roll, cell_bits), terms.constant(item.begin, cell_bits));
    problem.constraints.push_back({terms.both(dist.guard, is_rolled), dist.span});
    const std::optional<Arrangement> arrangement = arrange(problem, stages_of(problem, terms), terms);
    return arrangement && eliminate(*arrangement, terms, effort, [](const SolvedPart&) {});
  } catch (const PartTooLarge&) {
    return false;
  } catch (const TooLarge&) {
    return false;
  }
}

}  // namespace

std::vector<SourceRange> starved_items(const Problem& problem, const JointPlan& plan, const Terms& terms) {
  std::set<int> rolls;
  for (const Dist& dist : problem.dists)
    if (!dist.stretches.empty() && dist.soft_rank < 0) rolls.insert(dist.roll);
  const std::map<int, std::vector<std::uint64_t>> rolled = rehearse(plan, rolls);
  std::set<SourceRange> suspects;
  std::vector<SourceRange> starved;
  // With limits of their own, the proofs cannot get the file refused.
  std::optional<Terms> own_terms;
  Effort effort(max_proving_steps);
  for (const Dist& dist : problem.dists) {
    if (!rolled.contains(dist.roll)) continue;
    for (const Stretch& item : dist.stretches) {
      if (suspects.size() == max_suspects || !seldom_comes(item, dist.stretches.back().end, rolled.at(dist.roll)))
        continue;
      if (!suspects.insert(item.span).second) continue;
      if (!own_terms) own_terms = terms;
      if (has_solution(problem, dist, item, *own_terms, effort)) starved.push_back(item.span);
    }
  }
  return starved;
}

}  // namespace sluice::floats::sv
