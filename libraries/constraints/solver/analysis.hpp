// Finds what the constraints leave to each slot, once the earlier slots are drawn.
#pragma once

#include <array>
#include <set>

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

class Analysis {
 public:
  struct Contradiction {};

  /// Narrows each slot's range from first to last, then looks ahead from last to first. Throws `Contradiction`.
  Analysis(Model& model, const std::vector<const Constraint*>& constraints);

  const std::vector<Rule>& rules(int slot) const { return rules_[slot]; }
  Interval range(int slot) const { return ranges_[slot]; }
  /// Also narrows the slot's range. Throws `Contradiction` if a slot that always exists has no key left.
  Region region(int slot, const std::vector<Rule>& rules);
  /// An expression built again with all that is known of the ranges, for use in the draw of `slot`.
  Id narrowed(Id expression, int slot);
  /// The keys of `keys` that meet a condition on one variable. Nothing if they are too many to try.
  std::optional<IntervalSet> enumerate(Id condition, int slot, const IntervalSet& keys) const;

 private:
  /// What derived inequalities have in common if they can be compared: `unless`, or `size` is at most some limit, or
  /// these terms and some slack add up to zero or more.
  struct Family {
    Id unless;
    Id size;
    std::map<Id, Integer> terms;

    auto operator<=>(const Family&) const = default;
  };
  struct Inequality {
    Integer size_limit;
    Integer slack;
    int slot = 0;  ///< With `rule`, where it is in `rules_`
    std::size_t rule = 0;
  };

  void add(Rule rule);
  Id exists(int slot);
  Id narrowed(Id expression, int size_slot, Interval sizes);
  void restrict_keys(int slot, Region& region, const IntervalSet& keys);
  bool narrow_alone(int slot, Id condition, Region& region);

  void drop_implied_rules(int slot);
  void look_ahead(int slot);
  void derive(int slot, Id unless, Id condition);
  bool extends_staircase(Family family, const Inequality& next);
  void keep(const Family& family, Inequality inequality, Id rule);

  Model& model_;
  Graph& graph_;
  std::vector<std::vector<Rule>> rules_;
  std::vector<Interval> ranges_;
  std::map<Family, std::vector<Inequality>> inequalities_;
  std::vector<std::set<Family>> guarded_;
  std::vector<std::array<int, 2>> derived_counts_;
};

}  // namespace sluice::floats
