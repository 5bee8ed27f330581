#include "libraries/constraints/solver/derived_rules.hpp"

namespace sluice::floats {
namespace {

/// Whether a condition is `size <= constant`.
bool limits_size(const Graph& graph, Id condition, int size_slot) {
  const Node& node = graph[condition];
  if (node.op != Op::at_most) return false;
  const Node &size = graph[node.operands[0]], &limit = graph[node.operands[1]];
  return size.op == Op::variable && size.last == size_slot && limit.op == Op::constant;
}

}  // namespace

bool DerivedRules::add(Need need, int size_slot) {
  const std::optional<Linear> slack = slack_of(need.condition);
  if (slack && slack->terms.empty()) need.condition = slack->constant >= 0 ? Graph::yes : Graph::no;
  const Id rule = graph_.any({need.unless, need.condition});
  const Node& node = graph_[rule];
  if (node.overflows || node.height > max_derived_height) return true;

  // These only narrow one slot's keys, and are not worth comparing.
  const bool is_constant = node.last < 0, has_one_variable = node.before_last < 0;
  if (is_constant || (has_one_variable && !slack)) return analysis_.add({rule});

  const Form form = form_of(need, slack, size_slot);
  const bool is_joined = slack && join_staircase(form);
  if (!is_joined) keep(form, rule);
  return true;
}

void DerivedRules::drop_implied(int slot) {
  std::vector<Rule>& rules = analysis_.rules(slot);
  std::vector<bool> is_implied(rules.size());
  for (const Family& family : slots_[slot].guarded_families) {
    const auto unguarded = families_.find(family.unguarded());
    if (unguarded == families_.end() || unguarded->second.empty()) continue;
    const Integer slack = unguarded->second.back().limits.slack;
    for (const Kept& guarded : families_.at(family))
      if (guarded.slot == slot) is_implied[guarded.index] = slack <= guarded.limits.slack;
  }
  std::vector<Rule> left;
  for (std::size_t i = 0; i < rules.size(); ++i)
    if (!is_implied[i]) left.push_back(rules[i]);
  rules = std::move(left);
}

/// `b - a`, for the condition `a <= b`.
std::optional<Linear> DerivedRules::slack_of(Id condition) const {
  const Node& node = graph_[condition];
  return node.op == Op::at_most ? graph_.difference(node.operands[1], node.operands[0]) : std::nullopt;
}

DerivedRules::Form DerivedRules::form_of(Need need, const std::optional<Linear>& slack, int size_slot) {
  Form form;
  if (slack) {
    form.family.terms = slack->terms;
    form.limits.slack = slack->constant;
  } else {
    form.family.other_condition = need.condition;
  }
  const Node& unless = graph_[need.unless];
  for (Id waiver : unless.op == Op::any ? unless.operands : std::vector{need.unless}) {
    if (limits_size(graph_, waiver, size_slot)) {
      const Id size = graph_[waiver].operands[0], limit = graph_[waiver].operands[1];
      form.family.size = size;
      form.limits.size_limit = std::max(form.limits.size_limit, graph_[limit].value);
    } else {
      form.family.unless = graph_.any({form.family.unless, waiver});
    }
  }
  return form;
}

/// In a chain through `x[]`, each further element tightens a bound by one more step. This joins two such bounds into
/// one that has the size as a term, so that a chain's rules do not grow with its length:
///
///     size <= 1 || x <= 9    and    size <= 2 || x <= 8    become    size <= 1 || x <= 11 - size
///
/// `next` is the second, and may itself have been joined. False if no kept rule is the stair before it.
bool DerivedRules::join_staircase(const Form& next) {
  if (!next.family.size) return false;
  const Id size = *next.family.size;
  Family family = next.family;
  const Integer slope = family.terms.contains(size) ? family.terms.at(size) : 0;
  family.terms.erase(size);
  const auto found = families_.find(family);
  if (found == families_.end() || family.terms.empty() || slope > 0 || slope < -max_staircase_step) return false;

  std::vector<Kept>& members = found->second;
  for (auto first = members.begin(); first != members.end(); ++first) {
    const std::optional<Integer> step = stair_step(first->limits, next.limits, slope, graph_[size].range.high);
    if (!step) continue;
    const Integer shortest = first->limits.size_limit + 1;
    family.terms[size] = *step;
    const Form stairs{family, {first->limits.size_limit, first->limits.slack - *step * shortest}};

    condition_of(*first) = Graph::yes;
    --slots_[first->slot].guarded;
    members.erase(first);
    keep(stairs, rule_of(stairs));
    return true;
  }
  return false;
}

/// By how much the slack falls from the shortest size at which `first` applies to the one after, where `next` starts
/// to. `slope` is the size's coefficient in `next`. Nothing unless one such step after another gives both rules.
std::optional<Integer> DerivedRules::stair_step(const Limits& first, const Limits& next, Integer slope,
                                                Integer largest_size) {
  const Integer shortest = first.size_limit + 1;
  if (next.size_limit != shortest) return std::nullopt;

  Integer change = 0;
  const bool may_overflow = __builtin_sub_overflow(next.slack, first.slack, &change) ||
                            change / 2 > max_staircase_step * max_values || change < -max_staircase_step ||
                            first.slack < integer_min / 2 || first.slack > integer_max / 2;
  if (may_overflow) return std::nullopt;

  const Integer step = change + slope * (shortest + 1);
  const bool fits_longer_arrays = step == slope || largest_size == shortest + 1;
  return step < 0 && fits_longer_arrays ? std::optional(step) : std::nullopt;
}

/// For a form that has an inequality.
Id DerivedRules::rule_of(const Form& form) {
  const auto& [family, limits] = form;
  const Id is_short = family.size ? graph_.at_most(*family.size, graph_.constant(limits.size_limit)) : Graph::no;
  const Id has_slack = graph_.at_most(Graph::zero, graph_.sum({family.terms, limits.slack}));
  return graph_.any({family.unless, is_short, has_slack});
}

/// Of two rules of which one implies the other, only that one is kept.
void DerivedRules::keep(const Form& form, Id rule) {
  const Node& node = graph_[rule];
  const int slot = node.last;
  if (slot < 0 || node.overflows) return;

  std::vector<Kept>& members = families_[form.family];
  for (Kept& kept : members) {
    if (kept.limits.implies(form.limits)) return;
    if (kept.slot == slot && form.limits.implies(kept.limits)) {
      kept.limits = form.limits;
      condition_of(kept) = rule;
      return;
    }
  }

  Tally& tally = slots_[slot];
  int& count = form.family.is_guarded() ? tally.guarded : tally.unguarded;
  const bool has_several_variables = node.before_last >= 0;
  if (has_several_variables && ++count > max_derived_rules) return;
  if (form.family.is_guarded()) tally.guarded_families.insert(form.family);
  std::vector<Rule>& rules = analysis_.rules(slot);
  members.push_back({form.limits, slot, rules.size()});
  rules.push_back({rule});
}

}  // namespace sluice::floats
