#include "libraries/constraints/solver/analysis.hpp"

namespace sluice::floats {

Analysis::Analysis(Model& model) : model_(model), graph_(model.graph), rules_(model.slots.size()) {
  graph_.budget().spend(10 * model.slots.size());
  for (const Slot& slot : model.slots) ranges_.push_back(hull(slot.keys));
}

bool Analysis::apply(const std::vector<const Constraint*>& constraints) {
  for (const Constraint* constraint : constraints)
    if (!add({constraint->condition, constraint})) return false;
  return add_rules_for_short_arrays() && narrow_ranges();
}

bool Analysis::add(Rule rule) {
  if (rule.condition == Graph::no) return false;
  if (rule.condition != Graph::yes) rules_[std::max(graph_[rule.condition].last, 0)].push_back(rule);
  return true;
}

/// Where an array is too short to have an element, the element's rules fall to the earlier slots.
bool Analysis::add_rules_for_short_arrays() {
  for (int slot = static_cast<int>(model_.slots.size()) - 1; slot >= 0; --slot) {
    const Slot& element = model_.slots[slot];
    if (element.size_slot < 0) continue;
    for (const Rule& rule : rules_[slot]) {
      const Id if_short = narrowed(rule.condition, element.size_slot, {0, element.element});
      const Id without = graph_.substitute(if_short, slot, Graph::zero);
      if (!add({graph_.any({exists(slot), without}), rule.origin})) return false;
    }
  }
  return true;
}

bool Analysis::narrow_ranges() {
  for (int slot = 0; slot < std::ssize(model_.slots); ++slot)
    if (!region(slot, rules_[slot])) return false;
  return true;
}

Id Analysis::exists(int slot) {
  const Slot& element = model_.slots[slot];
  if (element.size_slot < 0) return Graph::yes;
  return graph_.less(graph_.constant(element.element), graph_.variable(element.size_slot, ranges_[element.size_slot]));
}

Id Analysis::narrowed(Id expression) { return narrowed(expression, -1, {}); }

Id Analysis::narrowed_for(Id expression, int slot) {
  return narrowed(expression, model_.slots[slot].size_slot, {model_.slots[slot].element + 1, integer_max});
}

/// Takes `size_slot`, if there is one, to be within `sizes`.
Id Analysis::narrowed(Id expression, int size_slot, Interval sizes) {
  return graph_.rebuild(expression, [&](Id id) -> std::optional<Id> {
    if (graph_[id].last < 0) return id;
    if (graph_[id].op != Op::variable) return std::nullopt;
    const int other = graph_[id].last;
    Interval range = ranges_[other];
    if (other == size_slot && !(range & sizes).empty()) range = range & sizes;
    return range.low == range.high ? graph_.constant(range.low) : graph_.variable(other, range);
  });
}

std::optional<IntervalSet> Analysis::enumerate(Id condition, int slot, const IntervalSet& keys) const {
  const Node& node = graph_[condition];
  if (node.last != slot || node.before_last >= 0 || node.overflows) return std::nullopt;
  Integer allowance =
      std::max<Integer>(max_enumerated_keys / model_.columns[model_.slots[slot].column].length, min_enumerated_keys);
  for (const Interval& run : keys) {
    if (run.high / 2 - run.low / 2 > allowance) return std::nullopt;
    allowance -= run.high - run.low + 1;
  }
  if (allowance < 0) return std::nullopt;
  std::vector<Interval> passing;
  for (const Interval& run : keys)
    for (Integer key = run.low; key <= run.high; ++key)
      if (graph_.evaluate(condition, key) != 0) passing.push_back({key, key});
  return joined(passing);
}

bool Analysis::restrict_keys(int slot, Region& region, const IntervalSet& keys) {
  graph_.budget().spend(region.keys.size() + keys.size());
  region.keys = intersection(region.keys, keys);
  if (region.keys.empty() && region.exists == Graph::yes) return false;
  if (!region.keys.empty()) ranges_[slot] = hull(region.keys);
  region.variable = graph_.variable(slot, ranges_[slot]);
  return true;
}

/// Applies a condition that has no other variable. It is complete if the region's keys now say all that it does.
Analysis::Narrowing Analysis::narrow_alone(int slot, Id condition, Region& region) {
  const Slot& drawn = model_.slots[slot];
  PieceSolver solver(graph_, drawn, region.variable);
  const Solution solution = solver.solve(condition);
  if (const std::optional<IntervalSet> keys = solver.fixed(solution.pieces)) {
    if (!restrict_keys(slot, region, *keys)) return Narrowing::contradiction;
    if (solution.is_exact) return Narrowing::complete;
  }

  const std::optional<IntervalSet> passing = enumerate(condition, slot, region.keys);
  if (!passing) return Narrowing::partial;
  // Holes in a range that is drawn by value are left to retries, which keep the shares of the floats beside them whole.
  const bool is_left_to_retries =
      is_drawn_by_value(drawn) ? !passing->empty() && *passing != region.keys : passing->size() > max_enumerated_runs;
  if (is_left_to_retries) return Narrowing::partial;
  return restrict_keys(slot, region, *passing) ? Narrowing::complete : Narrowing::contradiction;
}

std::optional<Region> Analysis::region(int slot, const std::vector<Rule>& rules) {
  Region region{.exists = exists(slot), .keys = model_.slots[slot].keys};
  if (!restrict_keys(slot, region, {ranges_[slot]})) return std::nullopt;

  // Constant bounds come first, since the sign of the variable decides which expressions are monotone.
  std::vector<Rule> left;
  for (const Rule& rule : rules) {
    const Id condition = narrowed_for(rule.condition, slot);
    const Node& node = graph_[condition];
    const bool is_alone = node.last < 0 || (node.last == slot && node.before_last < 0);
    const Narrowing narrowing = is_alone ? narrow_alone(slot, condition, region) : Narrowing::partial;
    if (narrowing == Narrowing::contradiction) return std::nullopt;
    if (narrowing == Narrowing::partial) left.push_back(rule);
  }

  const IntervalSet reach = add_computed_parts(slot, left, region);
  if (!restrict_keys(slot, region, reach)) return std::nullopt;
  return region;
}

/// Solves rules into the region's bounds, filters and checks. Returns the keys that those can ever let through.
IntervalSet Analysis::add_computed_parts(int slot, const std::vector<Rule>& rules, Region& region) {
  PieceSolver solver(graph_, model_.slots[slot], region.variable);
  int spare_searches = max_look_ahead_searches;
  IntervalSet reach{ranges_[slot]};
  for (const Rule& rule : rules) {
    const Id condition = narrowed_for(rule.condition, slot);
    const int searches_before = solver.searches();
    const Solution solution = solver.solve(condition);
    if (const int searches = solver.searches() - searches_before; !rule.origin) {
      if (searches > spare_searches) continue;
      spare_searches -= searches;
    }
    if (!solution.is_exact && rule.origin) region.checks.push_back({condition, rule.origin});
    std::vector<Interval> ranges;
    for (const Piece& piece : solution.pieces)
      ranges.push_back({graph_[piece.low].range.low, graph_[piece.high].range.high});
    reach = intersection(reach, joined(ranges));
    graph_.budget().spend(reach.size());
    if (solver.fixed(solution.pieces)) continue;
    if (solution.pieces.size() == 1) {
      region.lows.push_back(solution.pieces[0].low);
      region.highs.push_back(solution.pieces[0].high);
    } else {
      region.filters.push_back(solution.pieces);
    }
  }
  return reach;
}

}  // namespace sluice::floats
