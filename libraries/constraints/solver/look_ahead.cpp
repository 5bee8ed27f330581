// Fourier-Motzkin elimination on keys: a slot has a value only if each lower bound is at most each upper bound, and
// that is a rule for the earlier slots. Such rules only spare retries, so those that cost too much are left out.
#include "libraries/constraints/solver/analysis.hpp"

namespace sluice::floats {
namespace {

struct Bound {
  Id unless;
  Id value;
};
using Bounds = std::vector<Bound>;

/// Takes apart the `max` of lower bounds or the `min` of upper ones, and the selects between them.
void flatten(Graph& graph, Op tightest, Bound bound, Interval range, Bounds& into) {
  const Node& node = graph[bound.value];
  const std::vector<Id>& x = node.operands;
  const bool says_nothing = tightest == Op::max ? node.range.high <= range.low : node.range.low >= range.high;
  if (says_nothing || bound.unless == Graph::yes || into.size() >= max_bounds) return;
  graph.budget().spend(1);
  if (node.op == tightest) {
    for (Id operand : x) flatten(graph, tightest, {bound.unless, operand}, range, into);
  } else if (node.op == Op::select) {
    flatten(graph, tightest, {graph.any({bound.unless, graph.negation(x[0])}), x[1]}, range, into);
    flatten(graph, tightest, {graph.any({bound.unless, x[0]}), x[2]}, range, into);
  } else {
    into.push_back(bound);
  }
}

/// The first is the end of the range.
Bounds flattened(Graph& graph, Op tightest, const std::vector<Id>& values, Interval range) {
  Bounds bounds{{Graph::no, graph.constant(tightest == Op::max ? range.low : range.high)}};
  for (Id value : values) flatten(graph, tightest, {Graph::no, value}, range, bounds);
  return bounds;
}

/// What has to hold for there to be a key from `low` to `high`. A bound that is found by bisection asks that its
/// condition hold at the other bound.
Id leaves_room(Graph& graph, Id low, Id high, int slot, Interval range) {
  const bool searches_low = graph[low].op == Op::search;
  const Id turn = graph[high].op == Op::add ? graph[high].operands[0] : high;
  const bool searches_high = graph[turn].op == Op::search;
  if (searches_low && searches_high) return Graph::yes;
  if (searches_low) return graph.substitute(graph[low].operands[0], slot, graph.clamp(high, range));
  if (searches_high) return graph.negation(graph.substitute(graph[turn].operands[0], slot, graph.clamp(low, range)));
  return graph.at_most(low, high);
}

}  // namespace

/// A guarded inequality is of no use beside the same one unguarded.
void Analysis::drop_implied_rules(int slot) {
  std::vector<Rule> rules;
  std::vector<bool> implied(rules_[slot].size());
  for (const Family& family : guarded_[slot]) {
    const auto plain = inequalities_.find({Graph::no, Graph::no, family.terms});
    if (plain == inequalities_.end() || plain->second.empty()) continue;
    for (const Inequality& guarded : inequalities_.at(family))
      if (guarded.slot == slot) implied[guarded.rule] = plain->second.back().slack <= guarded.slack;
  }
  for (std::size_t i = 0; i < implied.size(); ++i)
    if (!implied[i]) rules.push_back(rules_[slot][i]);
  rules_[slot] = rules;
}

void Analysis::look_ahead(int slot) {
  drop_implied_rules(slot);
  const Region left = region(slot, rules_[slot]);
  const Id absent = graph_.negation(left.exists);
  if (left.keys.empty()) return add({absent});
  const Interval range = graph_[left.variable].range;
  const auto for_each_pair = [&](const std::vector<Id>& low_ends, const std::vector<Id>& high_ends, const auto& take) {
    const Bounds lows = flattened(graph_, Op::max, low_ends, range),
                 highs = flattened(graph_, Op::min, high_ends, range);
    const bool all_pairs = lows.size() * highs.size() <= max_pairs;
    for (std::size_t i = 0; i < lows.size(); ++i)
      for (std::size_t j = 0; j < (all_pairs || i == 0 ? highs.size() : 1); ++j)
        take(graph_.any({lows[i].unless, highs[j].unless}),
             leaves_room(graph_, lows[i].value, highs[j].value, slot, range));
  };
  for_each_pair(left.lows, left.highs, [&](Id unless, Id condition) {
    derive(slot, graph_.any({absent, unless}), condition);
  });

  std::vector<Pieces> unions = left.filters;
  if (left.keys.size() > 1)
    unions.push_back(PieceSolver(graph_, model_.slots[slot], left.variable).pieces_of(left.keys));
  for (const Pieces& pieces : unions) {
    if (unions.size() * pieces.size() * (left.lows.size() + 1) * (left.highs.size() + 1) > max_union_pairs) continue;
    std::vector<Id> ways;
    for (const Piece& piece : pieces) {
      std::vector<Id> lows = left.lows, highs = left.highs, needs;
      lows.push_back(piece.low);
      highs.push_back(piece.high);
      for_each_pair(lows, highs, [&](Id unless, Id condition) { needs.push_back(graph_.any({unless, condition})); });
      ways.push_back(graph_.all(needs));
    }
    derive(slot, absent, graph_.any(ways));
  }
}

void Analysis::derive(int slot, Id unless, Id condition) {
  // The slot's region took the array to be long enough, and so has nodes of its own for the size.
  const int size_slot = model_.slots[slot].size_slot;
  if (size_slot >= 0) unless = narrowed(unless, -1, {}), condition = narrowed(condition, -1, {});
  std::optional<Linear> slack;
  if (const Node& node = graph_[condition]; node.op == Op::at_most)
    slack = graph_.difference(node.operands[1], node.operands[0]);
  if (slack && slack->terms.empty()) condition = slack->constant >= 0 ? Graph::yes : Graph::no;
  const Id rule = graph_.any({unless, condition});
  const Node& node = graph_[rule];
  if (node.overflows || node.height > max_derived_height) return;
  if (node.last < 0 || (node.before_last < 0 && !slack)) return add({rule});

  Family family{Graph::no, Graph::no, slack ? slack->terms : std::map<Id, Integer>{{condition, 0}}};
  Inequality inequality{-1, slack ? slack->constant : 0};
  for (Id waiver : graph_[unless].op == Op::any ? graph_[unless].operands : std::vector{unless}) {
    const std::vector<Id>& x = graph_[waiver].operands;
    if (graph_[waiver].op == Op::at_most && graph_[x[0]].op == Op::variable && graph_[x[0]].last == size_slot &&
        graph_.constant_value(x[1])) {
      family.size = x[0];
      inequality.size_limit = std::max(inequality.size_limit, graph_[x[1]].value);
    } else {
      family.unless = graph_.any({family.unless, waiver});
    }
  }
  if (!slack || !extends_staircase(family, inequality)) keep(family, inequality, rule);
}

/// In a chain through `x[]`, each further element tightens a bound by one more step. This joins those bounds into one
/// that has the size as a term, so that a chain's rules do not grow with its length.
bool Analysis::extends_staircase(Family family, const Inequality& next) {
  if (family.size == Graph::no) return false;
  const Integer slope = family.terms[family.size];
  family.terms.erase(family.size);
  const auto known = inequalities_.find(family);
  if (known == inequalities_.end() || family.terms.empty() || slope > 0 || slope < -max_staircase_step) return false;
  for (const Inequality& first : known->second) {
    const Integer shortest = first.size_limit + 1;
    Integer step = 0;
    if (next.size_limit != shortest || __builtin_sub_overflow(next.slack, first.slack, &step) ||
        step / 2 > max_staircase_step * max_values || step < -max_staircase_step || first.slack < integer_min / 2 ||
        first.slack > integer_max / 2)
      continue;
    step += slope * (shortest + 1);
    if (step >= 0 || (step != slope && graph_[family.size].range.high != shortest + 1)) continue;

    const Inequality joined{first.size_limit, first.slack - step * shortest};
    rules_[first.slot][first.rule].condition = Graph::yes;
    --derived_counts_[first.slot][1];
    known->second.erase(known->second.begin() + (&first - known->second.data()));
    family.terms[family.size] = step;
    const Id is_short = graph_.at_most(family.size, graph_.constant(joined.size_limit));
    keep(family, joined,
         graph_.any({family.unless, is_short, graph_.at_most(Graph::no, graph_.sum({family.terms, joined.slack}))}));
    return true;
  }
  return false;
}

/// Of two inequalities of which one implies the other, only that one is kept.
void Analysis::keep(const Family& family, Inequality inequality, Id rule) {
  const auto implies = [](const Inequality& a, const Inequality& b) {
    return a.size_limit <= b.size_limit && a.slack <= b.slack;
  };
  const int slot = graph_[rule].last;
  if (slot < 0 || graph_[rule].overflows) return;
  std::vector<Inequality>& known = inequalities_[family];
  for (Inequality& kept : known) {
    if (implies(kept, inequality)) return;
    if (kept.slot != slot || !implies(inequality, kept)) continue;
    kept = {inequality.size_limit, inequality.slack, slot, kept.rule};
    rules_[slot][kept.rule].condition = rule;
    return;
  }
  // Unguarded rules have room of their own, so that an array's many guarded ones cannot crowd them out.
  const bool is_guarded = family.unless != Graph::no || family.size != Graph::no;
  if (graph_[rule].before_last >= 0 && ++derived_counts_[slot][is_guarded] > max_derived_rules) return;
  if (is_guarded) guarded_[slot].insert(family);
  known.push_back({inequality.size_limit, inequality.slack, slot, rules_[slot].size()});
  add({rule});
}

}  // namespace sluice::floats
