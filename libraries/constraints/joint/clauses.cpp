#include "libraries/constraints/joint/clauses.hpp"

#include <algorithm>
#include <set>

namespace sluice::floats::sv {
namespace {

/// The two sides of an `and` or of an `or`, also where it is the other under a `not`.
std::optional<std::pair<Term, Term>> sides_of(Terms& terms, Term term, Op junction) {
  const Node& node = terms[term];
  if (node.op == junction) return std::pair(node.operands[0], node.operands[1]);
  if (node.op != Op::bit_not) return std::nullopt;
  const Node& inner = terms[node.operands[0]];
  if (inner.op != (junction == Op::bit_and ? Op::bit_or : Op::bit_and)) return std::nullopt;
  const Term first = terms.invert(inner.operands[0]);
  return std::pair(first, terms.invert(inner.operands[1]));
}

/// With no `or` among them, and none that is false. Nothing if one is always true.
std::optional<std::vector<Term>> plain_ways(Terms& terms, std::vector<Term> waiting) {
  std::set<Term> ways, seen;
  while (!waiting.empty()) {
    const Term way = waiting.back();
    waiting.pop_back();
    terms.spend(1);
    if (!seen.insert(way).second || way == Terms::no) continue;
    if (const auto sides = sides_of(terms, way, Op::bit_or)) {
      waiting.insert(waiting.end(), {sides->first, sides->second});
    } else {
      ways.insert(way);
    }
  }
  const auto settles_it = [&](Term way) {
    return way == Terms::yes || (terms[way].op == Op::bit_not && ways.contains(terms[way].operands[0]));
  };
  return std::ranges::any_of(ways, settles_it) ? std::nullopt : std::optional(std::vector(ways.begin(), ways.end()));
}

}  // namespace

/// A clause with one `and` among its ways is two clauses.
void add_clauses(Terms& terms, Term condition, SourceRange span, std::vector<Clause>& into) {
  for (std::vector<std::vector<Term>> waiting{{condition}}; !waiting.empty();) {
    std::optional<std::vector<Term>> ways = plain_ways(terms, std::move(waiting.back()));
    waiting.pop_back();
    if (!ways) continue;
    const auto is_junction = [&](Term way) { return sides_of(terms, way, Op::bit_and).has_value(); };
    if (std::ranges::count_if(*ways, is_junction) != 1) {
      into.push_back({std::move(*ways), span});
      continue;
    }
    Term& junction = *std::ranges::find_if(*ways, is_junction);
    const auto [first, second] = *sides_of(terms, junction, Op::bit_and);
    for (const Term side : {second, first}) {
      junction = side;
      waiting.push_back(*ways);
    }
  }
}

std::vector<Clause> rebuilt_clauses(Terms& terms, const std::vector<Clause>& clauses,
                                    Terms::Replacements& replacements) {
  std::vector<Clause> rebuilt;
  for (const Clause& clause : clauses)
    add_clauses(terms, terms.rebuild(terms.any(clause.ways), replacements), clause.span, rebuilt);
  return rebuilt;
}

std::vector<int> variables_of(const Terms& terms, const Clause& clause) {
  std::set<int> variables;
  for (const Term way : clause.ways)
    for (const int variable : terms.support(way)) variables.insert(variable);
  return {variables.begin(), variables.end()};
}

}  // namespace sluice::floats::sv
