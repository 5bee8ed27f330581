// Solves a problem: drops the `soft` constraints that cannot hold, and finds the few that contradict each other.
#pragma once

#include "libraries/constraints/joint/plan.hpp"

namespace sluice::floats::sv {

/// These constraints cannot all hold.
struct Contradiction {
  std::vector<SourceRange> spans;
};

/// Its functions throw Contradiction, TooLarge, PartTooLarge or a Mistake.
class JointSolver {
 public:
  explicit JointSolver(Terms& terms) : terms_(terms) {}

  JointPlan plan(const Problem& problem);
  /// The greatest value of each of these sizes. One that no constraint has is left out.
  std::map<int, Integer> largest_sizes(const Problem& problem, const std::vector<int>& sizes);

 private:
  bool is_satisfiable(const Problem& problem);
  std::optional<SourceRange> let_element_softs_yield(Problem& problem);
  std::map<int, Term> where_softs_hold(Problem part, Effort& effort);
  Problem without_failing_softs(const Problem& problem);
  void keep_softs(const Problem& part, std::span<const int> ranks, std::set<int>& kept);
  Contradiction contradiction_in(const Problem& part);

  Terms& terms_;
  Effort effort_;
};

}  // namespace sluice::floats::sv
