// Solves a condition for the last of its variables, as intervals whose ends depend on the earlier ones.
#pragma once

#include "libraries/constraints/ir/model.hpp"

namespace sluice::floats {

/// The keys from `low` to `high`; none where `low > high`.
struct Piece {
  Id low;
  Id high;
};
using Pieces = std::vector<Piece>;

struct Solution {
  Pieces pieces;         ///< Their union holds every key that meets the condition
  bool is_exact = true;  ///< and no other
};

/// Whether a float is drawn as a uniform real, rounded. Otherwise all keys are equally likely.
inline bool is_drawn_by_value(const Slot& slot) { return slot.type.is_float() && !slot.by_bits; }

/// How an expression moves as one variable grows.
enum class Trend { flat, rising, falling, either, none };

class PieceSolver {
 public:
  /// `variable` is the slot's node in the conditions.
  PieceSolver(Graph& graph, const Slot& slot, Id variable);

  Solution solve(Id condition) { return graph_[condition].overflows ? Solution{{whole_}, false} : solve(condition, 0); }
  Trend trend(Id expression);
  Pieces intersection(const Pieces& a, const Pieces& b);
  Pieces pieces_of(const IntervalSet& set);
  /// The pieces as a set, if all their ends are constants.
  std::optional<IntervalSet> fixed(const Pieces& pieces) const;
  /// Empty unless `condition` holds.
  Piece only_if(Id condition, Piece piece);
  Piece whole() const { return whole_; }
  /// How many bisections its solutions so far leave to the device.
  int searches() const { return searches_; }

 private:
  Solution solve(Id condition, int splits);
  Solution solve_all(const std::vector<Id>& conditions, int splits);
  Solution solve_any(const std::vector<Id>& conditions, int splits);
  Solution solve_unequal(Id a, Id b, int splits);
  Solution solve_at_most(Id condition, int splits);
  std::optional<Piece> invert(Id smaller, Id larger);
  Piece bisect(Id condition, Trend trend);
  Trend find_trend(Id expression);
  Trend product_trend(const Node& node);
  Trend quotient_trend(const Node& node);
  std::optional<Id> split_into_cases(Id condition);
  Piece whole_if(Id condition, Piece piece);
  Pieces tidy(Pieces pieces);
  bool varies(Id id) const { return graph_[id].last == number_; }

  Graph& graph_;
  const Slot& slot_;
  int number_;
  Interval range_;
  Piece whole_;
  Id unused_ = Graph::no;  ///< Where this holds the solution at hand is not used, and bisection is skipped
  int searches_ = 0;
  std::unordered_map<Id, Trend> trends_;
};

}  // namespace sluice::floats
