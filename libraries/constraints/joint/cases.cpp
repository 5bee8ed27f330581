// In `if (kind == A) x == 0; else x < 20;` neither clause bounds x, but each value of `kind` does.
#include <algorithm>

#include "libraries/constraints/joint/arrangement.hpp"

namespace sluice::floats::sv {
namespace {

/// Part of the stream: a variable with more values than this is wide, and so many clauses are looked at in all.
constexpr Integer max_cases = 1024;
constexpr Integer max_clauses_tried = 20'000;

Integer count_of(Interval values) { return values.high - values.low + 1; }

/// Bounds the `wide` variables by all that the clauses leave them, over each value of `narrow`.
void narrow_by(int narrow, int width, const std::set<int>& wide, const std::vector<Clause>& clauses, Bounds& bounds,
               Terms& terms) {
  std::map<int, Interval> before, reached;
  for (const Clause& clause : clauses)
    for (const int variable : variables_of(terms, clause)) before[variable] = bounds.of_variable(variable);
  for (Integer value = before.at(narrow).low; value <= before.at(narrow).high; ++value) {
    Terms::Replacements fixed{{terms.variable(narrow, width), terms.constant(static_cast<Bits>(value), width)}};
    if (bounds.narrow(rebuilt_clauses(terms, clauses, fixed))) {
      for (const int variable : wide) {
        Interval& so_far = reached.try_emplace(variable, bounds.of_variable(variable)).first->second;
        so_far = hull(joined({so_far, bounds.of_variable(variable)}));
      }
    }
    for (const auto& [variable, values] : before) bounds.set(variable, values);
  }
  for (const auto& [variable, values] : reached) bounds.set(variable, values);
}

}  // namespace

void narrow_by_cases(const Arrangement& arrangement, Bounds& bounds, Terms& terms) {
  const auto is_wide = [&](int variable) { return count_of(bounds.of_variable(variable)) > max_cases; };
  std::map<int, std::vector<Clause>> by_narrow;
  for (const Clause& clause : arrangement.clauses) {
    const std::vector<int> variables = variables_of(terms, clause);
    if (clause.ways.size() < 2 || std::ranges::count_if(variables, is_wide) != 1) continue;
    for (const int variable : variables)
      if (!is_wide(variable) && arrangement.variables[variable].role == Variable::Role::integer)
        by_narrow[variable].push_back(clause);
  }
  Integer left = max_clauses_tried;
  for (const auto& [narrow, clauses] : by_narrow) {
    std::set<int> wide;
    for (const Clause& clause : clauses)
      std::ranges::copy_if(variables_of(terms, clause), std::inserter(wide, wide.end()), is_wide);
    const Integer cost = count_of(bounds.of_variable(narrow)) * std::ssize(clauses);
    if (wide.empty() || cost > left) continue;
    left -= cost;
    narrow_by(narrow, arrangement.variables[narrow].width, wide, clauses, bounds, terms);
  }
}

}  // namespace sluice::floats::sv
