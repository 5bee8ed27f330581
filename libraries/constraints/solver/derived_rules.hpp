// Keeps the rules that looking ahead finds few: it drops those that others imply, joins some, and caps the rest.
#pragma once

#include <set>

#include "libraries/constraints/solver/analysis.hpp"

namespace sluice::floats {

/// `condition` has to hold, but not where `unless` does.
struct Need {
  Id unless;
  Id condition;
};

class DerivedRules {
 public:
  DerivedRules(Model& model, Analysis& analysis)
      : graph_(model.graph), analysis_(analysis), slots_(model.slots.size()) {}

  /// Adds a need to the analysis as a rule, if it is worth its cost. False if it can never be met.
  /// `size_slot` is that of the slot whose need it is.
  [[nodiscard]] bool add(Need need, int size_slot);
  /// Drops each guarded rule that an unguarded one implies. For a slot that will get no more rules.
  void drop_implied(int slot);

 private:
  // To be compared with others, a rule is read as
  //
  //     unless || size <= size_limit || terms + slack >= 0
  //
  // Rules of one family differ only in the two numbers. The one with the smaller numbers implies the other.
  struct Family {
    Id unless = Graph::no;
    std::optional<Id> size{};  ///< The variable that is an array's size
    std::map<Id, Integer> terms{};
    std::optional<Id> other_condition{};  ///< Stands for the inequality in a rule that has none

    bool is_guarded() const { return unless != Graph::no || size; }
    Family unguarded() const { return {.terms = terms, .other_condition = other_condition}; }
    auto operator<=>(const Family&) const = default;
  };
  struct Limits {
    Integer size_limit = -1;
    Integer slack = 0;

    bool implies(const Limits& other) const { return size_limit <= other.size_limit && slack <= other.slack; }
  };
  struct Form {
    Family family{};
    Limits limits{};
  };

  /// A member of a family, and where its rule is in the analysis.
  struct Kept {
    Limits limits;
    int slot;
    std::size_t index;
  };
  /// The two counts are of rules on several variables. They are capped apart, so that an array's many guarded rules
  /// cannot crowd out the others.
  struct Tally {
    int guarded = 0;
    int unguarded = 0;
    std::set<Family> guarded_families{};
  };

  std::optional<Linear> slack_of(Id condition) const;
  Form form_of(Need need, const std::optional<Linear>& slack, int size_slot);
  bool join_staircase(const Form& next);
  static std::optional<Integer> stair_step(const Limits& first, const Limits& next, Integer slope,
                                           Integer largest_size);
  Id rule_of(const Form& form);
  void keep(const Form& form, Id rule);
  Id& condition_of(const Kept& kept) { return analysis_.rules(kept.slot)[kept.index].condition; }

  Graph& graph_;
  Analysis& analysis_;
  std::map<Family, std::vector<Kept>> families_;
  std::vector<Tally> slots_;
};

}  // namespace sluice::floats
