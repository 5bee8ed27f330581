// In `bytes == rows * columns`, `bytes` need not be drawn. Its value stands in for it in the other clauses.
#include <algorithm>

#include "libraries/constraints/joint/arrangement.hpp"

namespace sluice::floats::sv {
namespace {

/// Part of the stream: a variable of so many bits stays in the diagram, unless a product sets it.
constexpr int max_undefined_bits = 8;

class DefinitionFinder {
 public:
  DefinitionFinder(Arrangement& arrangement, Bounds& bounds, Terms& terms)
      : arrangement_(arrangement), bounds_(bounds), terms_(terms) {
    for (const List& list : arrangement.lists) kept_.insert(list.members.begin(), list.members.end());
    for (const Check& check : arrangement.checks) kept_.insert(check.variables.begin(), check.variables.end());
  }

  void find() {
    std::vector<Clause> others;
    for (const Clause& clause : arrangement_.clauses)
      if (!define_by(clause, others)) others.push_back(clause);
    if (values_.empty()) return;
    Terms::Replacements computed;
    for (const int variable : in_order()) {
      const Extent& extent = arrangement_.extents[variable];
      const Term value = values_.at(variable);
      const Term in_full = terms_.rebuild(value, computed);
      computed[terms_.variable(variable, extent.bits)] = in_full;
      arrangement_.definitions.push_back({variable, terms_.resize(value, cell_bits, extent.is_signed)});
      arrangement_.is_drawn[variable] = false;
    }
    arrangement_.clauses = rebuilt_clauses(terms_, others, computed);
    for (List& list : arrangement_.lists) list.room = terms_.rebuild(list.room, computed);
  }

 private:
  /// The clause is an equality, or says that one holds where an element exists.
  bool define_by(const Clause& clause, std::vector<Clause>& others) {
    const auto equality = std::ranges::find_if(clause.ways, [&](Term way) { return terms_[way].op == Op::equal; });
    if (equality == clause.ways.end() || clause.ways.size() > 2) return false;
    const Term guard =
        clause.ways.size() == 1 ? Terms::yes : terms_.invert(clause.ways[equality == clause.ways.begin()]);
    std::vector<Term> sides = terms_[*equality].operands;
    // Of two variables, the later is computed.
    if (variable_in(sides[1]) > variable_in(sides[0])) std::swap(sides[0], sides[1]);
    for (const bool is_swapped : {false, true}) {
      const Term side = sides[is_swapped], other = sides[!is_swapped];
      const int variable = variable_in(side);
      if (variable < 0 || arrangement_.variables[variable].exists != guard || !may_define(variable, other)) continue;
      const int bits = arrangement_.extents[variable].bits;
      const bool is_signed = terms_[side].op == Op::sign_extend;
      const Term value = terms_.slice(other, 0, bits);
      values_[variable] = terms_.select(guard, value, terms_.zero(bits));
      if (!bounds_.fits(other, bits, is_signed))
        add_clauses(terms_,
                    terms_.implies(guard, terms_.equal(terms_.resize(value, terms_.width(other), is_signed), other)),
                    clause.span, others);
      return true;
    }
    return false;
  }

  /// The variable that a term is, but for its extension. Else -1.
  int variable_in(Term term) const {
    const bool is_extended = terms_[term].op == Op::zero_extend || terms_[term].op == Op::sign_extend;
    return terms_.variable_number(is_extended ? terms_[term].operands[0] : term).value_or(-1);
  }

  /// The solutions are then those of the other variables, one for one, so the law is the same.
  bool may_define(int number, Term value) {
    const Variable& variable = arrangement_.variables[number];
    const bool is_plain = variable.role == Variable::Role::integer || variable.role == Variable::Role::hidden;
    if (!is_plain || variable.cycles || kept_.contains(number) || values_.contains(number) ||
        terms_.constant_value(value))
      return false;
    bool is_costly = arrangement_.extents[number].bits > max_undefined_bits;
    for (const Term part : terms_.parts(value)) {
      const Node& node = terms_[part];
      if (node.width > Terms::word_bits) return false;
      const bool multiplies = node.op == Op::multiply || node.op == Op::divide || node.op == Op::remainder;
      is_costly |= (multiplies && !terms_.constant_value(node.operands[1])) || node.op == Op::rounded ||
                   node.op == Op::to_integer;
    }
    const std::vector<int> used = terms_.support(value);
    const auto is_later = [&](int other) { return arrangement_.stages[other] > arrangement_.stages[number]; };
    if (!is_costly || std::ranges::any_of(used, is_later) || leads_to(used, number)) return false;
    uses_[number] = used;
    is_used_.insert(used.begin(), used.end());
    return true;
  }

  bool leads_to(std::vector<int> waiting, int variable) {
    if (!is_used_.contains(variable)) return std::ranges::count(waiting, variable) != 0;
    for (std::set<int> seen; !waiting.empty();) {
      const int next = waiting.back();
      waiting.pop_back();
      terms_.spend(1);
      if (next == variable) return true;
      if (const auto found = uses_.find(next); found != uses_.end() && seen.insert(next).second)
        waiting.insert(waiting.end(), found->second.begin(), found->second.end());
    }
    return false;
  }

  /// Each after those that it uses.
  std::vector<int> in_order() const {
    std::vector<int> order;
    std::set<int> seen;
    for (const auto& entry : values_) {
      for (std::vector<std::pair<int, bool>> stack{{entry.first, false}}; !stack.empty();) {
        const auto [variable, is_ready] = stack.back();
        stack.pop_back();
        if (is_ready) order.push_back(variable);
        if (is_ready || !values_.contains(variable) || !seen.insert(variable).second) continue;
        stack.emplace_back(variable, true);
        for (const int used : uses_.at(variable)) stack.emplace_back(used, false);
      }
    }
    return order;
  }

  Arrangement& arrangement_;
  Bounds& bounds_;
  Terms& terms_;
  std::set<int> kept_;  ///< Those whose cells a list or a check reads
  std::map<int, Term> values_;
  std::map<int, std::vector<int>> uses_;
  std::set<int> is_used_;
};

}  // namespace

void find_definitions(Arrangement& arrangement, Bounds& bounds, Terms& terms) {
  DefinitionFinder(arrangement, bounds, terms).find();
}

}  // namespace sluice::floats::sv
