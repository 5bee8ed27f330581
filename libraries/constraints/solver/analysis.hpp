// Finds what the constraints leave to each slot, once the earlier slots are drawn.
#pragma once

#include "libraries/constraints/solver/pieces.hpp"

namespace sluice::floats {

/// A condition that the draw of one slot has to meet.
struct Rule {
  Id condition;
  const Constraint* origin = nullptr;  ///< None if it was found by looking ahead: such a rule is never checked
};

/// The keys that some rules leave to a slot: those that are in all four parts, and pass the checks.
struct Region {
  Id exists = Graph::yes;     ///< The rest holds only where the slot's array is long enough to have it
  Id variable = Graph::zero;  ///< The slot's node, with the range of `keys`
  IntervalSet keys{};
  std::vector<Id> lows{};
  std::vector<Id> highs{};
  std::vector<Pieces> filters{};
  std::vector<Rule> checks{};
};

/// Holds each slot's rules and range. A function that returns false, or no region, has found that the constraints
/// contradict each other, and the analysis is then of no more use.
class Analysis {
 public:
  /// Starts with no rules, and with the ranges of the slots' types.
  explicit Analysis(Model& model);

  /// Gives each constraint to the last of its slots, then narrows each slot's range, from first to last.
  [[nodiscard]] bool apply(const std::vector<const Constraint*>& constraints);
  /// Gives a rule to the last of its slots.
  [[nodiscard]] bool add(Rule rule);

  std::vector<Rule>& rules(int slot) { return rules_[slot]; }
  Interval range(int slot) const { return ranges_[slot]; }
  /// Also narrows the slot's range. Nothing if a slot that always exists has no key left.
  [[nodiscard]] std::optional<Region> region(int slot, const std::vector<Rule>& rules);
  /// Narrows each slot's range by its rules, from first to last.
  [[nodiscard]] bool narrow_ranges();

  /// An expression built again with all that is known of the ranges.
  Id narrowed(Id expression);
  /// The same for use in the draw of `slot`, where its array is known to be long enough to have it.
  Id narrowed_for(Id expression, int slot);
  /// The keys of `keys` that meet a condition on one variable. Nothing if they are too many to try.
  std::optional<IntervalSet> enumerate(Id condition, int slot, const IntervalSet& keys) const;

 private:
  enum class Narrowing { complete, partial, contradiction };

  bool add_rules_for_short_arrays();
  Id exists(int slot);
  Id narrowed(Id expression, int size_slot, Interval sizes);
  bool restrict_keys(int slot, Region& region, const IntervalSet& keys);
  Narrowing narrow_alone(int slot, Id condition, Region& region);
  IntervalSet add_computed_parts(int slot, const std::vector<Rule>& rules, Region& region);

  Model& model_;
  Graph& graph_;
  std::vector<std::vector<Rule>> rules_;
  std::vector<Interval> ranges_;
};

}  // namespace sluice::floats
