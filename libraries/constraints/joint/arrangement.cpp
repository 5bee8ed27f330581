#include "libraries/constraints/joint/arrangement.hpp"

#include <algorithm>

#include "libraries/numbers/natural.hpp"

namespace sluice::floats::sv {
namespace {

/// Part of the stream: a `unique` that is no list goes into the diagram if it has so few members, or so few values.
constexpr std::size_t few_members = 3;
constexpr Integer few_values = 16;
/// As a last resort, also if it has at most this many of both. Earlier stages then see it.
constexpr std::size_t some_members = 6;
constexpr Integer some_values = 32;

Extent extent_for(const Variable& variable, Interval values, bool may_be_fixed) {
  // An aim may change any bit of a float.
  if (variable.role == Variable::Role::encoding) return {variable.width};
  if (values.low == values.high && may_be_fixed) return {.fixed = values.low};
  const bool is_signed = values.low < 0;
  return {std::max(numbers::bit_length(static_cast<Bits>(std::max(values.high, ~values.low))) + is_signed, 1),
          is_signed};
}

/// A member that has one value leaves its `unique`, and the others avoid that value. They may then make a list.
void set_pinned_members_apart(Arrangement& arrangement, const Bounds& bounds, Terms& terms) {
  for (Distinct& distinct : arrangement.distincts) {
    for (const int pinned : std::vector(distinct.variables)) {
      const Interval values = bounds.of_variable(pinned);
      if (values.low != values.high || arrangement.variables[pinned].size >= 0) continue;
      std::erase(distinct.variables, pinned);
      for (const int other : distinct.variables) {
        const Variable& variable = arrangement.variables[other];
        const Term same = terms.equal(terms.variable(other, variable.width),
                                      terms.constant(static_cast<Bits>(values.low), variable.width));
        add_clauses(terms, terms.invert(terms.both(variable.exists, same)), distinct.span, arrangement.clauses);
      }
    }
  }
  std::erase_if(arrangement.distincts, [](const Distinct& distinct) { return distinct.variables.size() < 2; });
}

/// Each pair of a short `unique` becomes a clause, and a long one becomes a check at each of its stages.
void settle_distincts(Arrangement& arrangement, const Bounds& bounds, Terms& terms, Means means) {
  for (const Distinct& distinct : arrangement.distincts) {
    const std::vector<int>& members = distinct.variables;
    Interval values = bounds.of_variable(members[0]);
    for (const int member : members) values = hull(joined({values, bounds.of_variable(member)}));
    const auto always_exists = [&](int member) { return arrangement.variables[member].size < 0; };
    const Integer value_count = values.high - values.low + 1;
    const bool is_modest = means == Means::last_resort && members.size() <= some_members && value_count <= some_values;
    if (std::ranges::count_if(members, always_exists) > value_count) {
      arrangement.clauses.push_back({{}, distinct.span});
    } else if (members.size() <= few_members || value_count <= few_values || is_modest) {
      for (std::size_t i = 0; i < members.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
          const Variable &a = arrangement.variables[members[j]], &b = arrangement.variables[members[i]];
          const Term same = terms.equal(terms.variable(members[j], a.width), terms.variable(members[i], b.width));
          add_clauses(terms, terms.invert(terms.all(std::vector{a.exists, b.exists, same})), distinct.span,
                      arrangement.clauses);
        }
      }
    } else {
      std::set<int> stages;
      for (const int member : members) stages.insert(arrangement.stages[member]);
      for (const int stage : stages) {
        Check check{.variables = members, .span = distinct.span, .is_distinct = true};
        terms.spend(members.size());
        std::erase_if(check.variables, [&](int member) { return arrangement.stages[member] > stage; });
        arrangement.checks.push_back(std::move(check));
      }
    }
  }
  arrangement.distincts.clear();
}

/// Writes each variable with only the bits that its bounds leave it.
void narrow_variables(Arrangement& arrangement, const Bounds& bounds, Terms& terms) {
  std::set<int> listed;
  for (const List& list : arrangement.lists) listed.insert(list.members.begin(), list.members.end());
  Terms::Replacements narrowed;
  for (int number = 0; number < std::ssize(arrangement.variables); ++number) {
    const Variable& variable = arrangement.variables[number];
    const Extent extent = extent_for(variable, bounds.of_variable(number), !listed.contains(number));
    arrangement.extents.push_back(extent);
    if (extent.bits == variable.width || !variable.is_drawn_jointly()) continue;
    const Term whole = terms.variable(number, variable.width);
    narrowed[whole] = extent.bits == 0
                          ? terms.constant(static_cast<Bits>(extent.fixed), variable.width)
                          : terms.resize(terms.variable(number, extent.bits), variable.width, extent.is_signed);
  }
  arrangement.clauses = rebuilt_clauses(terms, arrangement.clauses, narrowed);
  for (Variable& variable : arrangement.variables) variable.exists = terms.rebuild(variable.exists, narrowed);
  for (List& list : arrangement.lists) {
    list.room = terms.rebuild(list.room, narrowed);
    list.count = terms.rebuild(list.count, narrowed);
  }
}

/// Makes a missing element zero, so that it counts as one solution and not as many.
void add_padding(Arrangement& arrangement, Terms& terms) {
  std::set<int> listed;
  for (const List& list : arrangement.lists) listed.insert(list.members[0]);
  for (int number = 0; number < std::ssize(arrangement.variables); ++number) {
    const Variable& variable = arrangement.variables[number];
    const int bits = arrangement.extents[number].bits;
    if (variable.exists == Terms::yes || bits == 0 || !arrangement.is_drawn[number] || listed.contains(number))
      continue;
    const Term is_padded = terms.either(variable.exists, terms.is_zero(terms.variable(number, bits)));
    arrangement.clauses.push_back({{is_padded}, variable.span, true});
  }
}

}  // namespace

std::optional<Arrangement> arrange(const Problem& problem, std::vector<int> stages, Terms& terms, Means means) {
  Arrangement arrangement{.variables = problem.variables, .stages = std::move(stages), .distincts = problem.distincts};
  terms.spend(problem.variables.size());
  for (const Variable& variable : problem.variables) arrangement.is_drawn.push_back(variable.is_drawn_jointly());
  for (const Constraint& constraint : problem.constraints)
    add_clauses(terms, constraint.condition, constraint.span, arrangement.clauses);

  Bounds bounds(terms, problem.variables);
  if (!bounds.narrow(arrangement.clauses)) return std::nullopt;
  if (means == Means::last_resort) narrow_by_cases(arrangement, bounds, terms);
  set_pinned_members_apart(arrangement, bounds, terms);
  find_lists(arrangement, bounds, terms, means);
  settle_distincts(arrangement, bounds, terms, means);
  narrow_variables(arrangement, bounds, terms);
  find_definitions(arrangement, bounds, terms);
  add_padding(arrangement, terms);
  if (std::ranges::any_of(arrangement.clauses, [](const Clause& clause) { return clause.ways.empty(); }))
    return std::nullopt;
  find_checks(arrangement, terms, means);
  return arrangement;
}

void leave_out_unused(Arrangement& arrangement, const Terms& terms) {
  std::vector<bool> is_used(arrangement.variables.size());
  for (const Clause& clause : arrangement.clauses)
    for (const int variable : variables_of(terms, clause)) is_used[variable] = true;
  for (const List& list : arrangement.lists) {
    is_used[list.members[0]] = true;
    for (const int size : terms.support(list.count)) is_used[size] = true;
  }
  arrangement.is_drawn = std::move(is_used);
}

}  // namespace sluice::floats::sv
