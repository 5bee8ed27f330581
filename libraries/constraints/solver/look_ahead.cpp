// Fourier-Motzkin elimination on keys: a slot has a value only if each lower bound is at most each upper bound, and
// that is a rule for the earlier slots. From `a < b` and `b < 10` follows `a < 9`. Such rules only spare retries, so
// those that cost too much are left out.
#include "libraries/constraints/solver/look_ahead.hpp"

#include "libraries/constraints/solver/derived_rules.hpp"

namespace sluice::floats {
namespace {

enum class Side { low, high };

/// A limit on a slot's key, which does not apply where `unless` holds.
struct Bound {
  Id unless;
  Id value;
};
using Bounds = std::vector<Bound>;

struct BoundPair {
  Bound low;
  Bound high;
};

/// Derives from the region of one slot the rules that leave it a key. False stands for a contradiction.
class Elimination {
 public:
  Elimination(Model& model, Analysis& analysis, DerivedRules& derived, int slot, const Region& region)
      : graph_(model.graph),
        analysis_(analysis),
        derived_(derived),
        number_(slot),
        slot_(model.slots[slot]),
        region_(region),
        range_(graph_[region.variable].range),
        absent_(graph_.negation(region.exists)) {}

  bool derive_rules() {
    // An element that can have no key must lie past the end of its array.
    if (region_.keys.empty()) return analysis_.add({absent_});
    return require_room_between_bounds() && require_room_in_unions();
  }

 private:
  bool require_room_between_bounds() {
    for (const BoundPair& pair : pairs(region_.lows, region_.highs)) {
      const Need room = room_between(pair);
      if (!require({graph_.any({absent_, room.unless}), room.condition})) return false;
    }
    return true;
  }

  /// Of each union of intervals that the key has to be in, some piece must have room within the region's bounds.
  bool require_room_in_unions() {
    std::vector<Pieces> unions = region_.filters;
    if (region_.keys.size() > 1) unions.push_back(PieceSolver(graph_, slot_, region_.variable).pieces_of(region_.keys));
    const std::size_t pairs_a_piece = (region_.lows.size() + 1) * (region_.highs.size() + 1);
    for (const Pieces& pieces : unions) {
      if (unions.size() * pieces.size() * pairs_a_piece > max_union_pairs) continue;
      std::vector<Id> ways;
      for (const Piece& piece : pieces) ways.push_back(has_room(piece));
      if (!require({absent_, graph_.any(ways)})) return false;
    }
    return true;
  }

  Id has_room(const Piece& piece) {
    std::vector<Id> lows = region_.lows, highs = region_.highs;
    lows.push_back(piece.low);
    highs.push_back(piece.high);
    std::vector<Id> conditions;
    for (const BoundPair& pair : pairs(lows, highs)) {
      const Need room = room_between(pair);
      conditions.push_back(graph_.any({room.unless, room.condition}));
    }
    return graph_.all(conditions);
  }

  bool require(Need need) {
    // The region took the array to be long enough, and so has nodes of its own for the size.
    if (slot_.size_slot >= 0) need = {analysis_.narrowed(need.unless), analysis_.narrowed(need.condition)};
    return derived_.add(need, slot_.size_slot);
  }

  /// Each lower bound with each upper one. If those are too many, each bound with only the other end of the range.
  std::vector<BoundPair> pairs(const std::vector<Id>& low_ends, const std::vector<Id>& high_ends) {
    const Bounds lows = simple_bounds(Side::low, low_ends);
    const Bounds highs = simple_bounds(Side::high, high_ends);
    const bool takes_all = lows.size() * highs.size() <= max_pairs;
    std::vector<BoundPair> result;
    for (std::size_t i = 0; i < lows.size(); ++i) {
      const std::size_t partners = takes_all || i == 0 ? highs.size() : 1;
      for (std::size_t j = 0; j < partners; ++j) result.push_back({lows[i], highs[j]});
    }
    return result;
  }

  /// The end of the slot's range, and then the parts of `values`.
  Bounds simple_bounds(Side side, const std::vector<Id>& values) {
    Bounds bounds{{Graph::no, graph_.constant(side == Side::low ? range_.low : range_.high)}};
    for (Id value : values) take_apart(side, {Graph::no, value}, bounds);
    return bounds;
  }

  /// A `max` of lower bounds, or a `min` of upper ones, is each of them. A `select` is each arm, unless not selected.
  void take_apart(Side side, Bound bound, Bounds& into) {
    const Node& node = graph_[bound.value];
    const bool is_beyond_range = side == Side::low ? node.range.high <= range_.low : node.range.low >= range_.high;
    if (is_beyond_range || bound.unless == Graph::yes || into.size() >= max_bounds) return;
    graph_.budget().spend(1);
    if (node.op == (side == Side::low ? Op::max : Op::min)) {
      for (Id operand : node.operands) take_apart(side, {bound.unless, operand}, into);
    } else if (node.op == Op::select) {
      const Id test = node.operands[0], then = node.operands[1], otherwise = node.operands[2];
      take_apart(side, {graph_.any({bound.unless, graph_.negation(test)}), then}, into);
      take_apart(side, {graph_.any({bound.unless, test}), otherwise}, into);
    } else {
      into.push_back(bound);
    }
  }

  Need room_between(const BoundPair& pair) {
    const Id condition = are_in_order(pair.low.value, pair.high.value);
    return {graph_.any({pair.low.unless, pair.high.unless}), condition};
  }

  /// `low <= high`, with no bisection. A lower bound found by one is the first key that passes its test, so the test
  /// has to pass at `high`. An upper bound is the key before that one, so its test has to fail at `low`.
  Id are_in_order(Id low, Id high) {
    const std::optional<Id> low_test = search_test(low);
    const std::optional<Id> high_test = search_test(graph_[high].op == Op::add ? graph_[high].operands[0] : high);
    if (low_test && high_test) return Graph::yes;
    if (low_test) return holds_at(*low_test, high);
    if (high_test) return graph_.negation(holds_at(*high_test, low));
    return graph_.at_most(low, high);
  }

  std::optional<Id> search_test(Id id) const {
    return graph_[id].op == Op::search ? std::optional(graph_[id].operands[0]) : std::nullopt;
  }
  Id holds_at(Id test, Id key) { return graph_.substitute(test, number_, graph_.clamp(key, range_)); }

  Graph& graph_;
  Analysis& analysis_;
  DerivedRules& derived_;
  int number_;
  const Slot& slot_;
  const Region& region_;
  Interval range_;
  Id absent_;  ///< The slot's array is too short to have it
};

}  // namespace

bool look_ahead(Model& model, Analysis& analysis) {
  DerivedRules derived(model, analysis);
  for (int slot = static_cast<int>(model.slots.size()) - 1; slot >= 0; --slot) {
    derived.drop_implied(slot);
    const std::optional<Region> region = analysis.region(slot, analysis.rules(slot));
    if (!region || !Elimination(model, analysis, derived, slot, *region).derive_rules()) return false;
  }
  return true;
}

}  // namespace sluice::floats
