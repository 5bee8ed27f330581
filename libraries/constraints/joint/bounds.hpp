// Finds an interval for each variable, so that its diagram needs no levels for bits that never vary.
#pragma once

#include <map>
#include <set>

#include "libraries/constraints/ir/keys.hpp"
#include "libraries/constraints/joint/clauses.hpp"

namespace sluice::floats::sv {

class Bounds {
 public:
  Bounds(Terms& terms, const std::vector<Variable>& variables);

  /// False if the clauses are found to contradict each other.
  [[nodiscard]] bool narrow(const std::vector<Clause>& clauses);
  /// It holds zero if the variable may be missing.
  Interval of_variable(int variable) const { return intervals_[variable]; }
  void set(int variable, Interval interval) { intervals_[variable] = interval; }
  /// Whether every value of a term, as a signed or an unsigned number, has room in so many bits.
  bool fits(Term term, int bits, bool is_signed);

 private:
  /// What a condition says of some variables. Nothing stands for a condition that cannot hold.
  using Findings = std::optional<std::map<int, Interval>>;

  bool narrow(const Clause& clause, bool& has_changed);
  Findings implied(Term condition, bool is_true, int depth);
  Findings implied_by_comparison(const Node& comparison, bool is_true);
  static Findings by_either(const Findings& one, const Findings& other);
  void confine(Term term, Interval allowed, Findings& findings, int depth);
  Interval reach(Term term, int depth = 0);
  Interval reach_of(const Node& node, int depth);
  Interval values(Term term, bool is_signed, int depth = 0);

  Terms& terms_;
  const std::vector<Variable>& variables_;
  std::vector<Interval> intervals_;
  std::unordered_map<Term, Interval> reaches_;
  std::set<Term> unfollowed_;  ///< Their reach is all their values, and says nothing of their operands
};

}  // namespace sluice::floats::sv
