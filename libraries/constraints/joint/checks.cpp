// Wide products, float arithmetic and many loose clauses have no diagram. They are checked after the draw.
#include <algorithm>

#include "libraries/constraints/diagrams/products.hpp"
#include "libraries/constraints/joint/arrangement.hpp"
#include "libraries/constraints/reader/diagnostics.hpp"
#include "libraries/numbers/rounded.hpp"

namespace sluice::floats::sv {
namespace {

/// Part of the stream: how many loose clauses of one constraint a diagram holds, and how wide their variables are.
constexpr int max_loose_clauses = 8;
constexpr int min_loose_bits = 11;
/// Likewise: a long sum has so many variables, and the range of one of so many bits may be checked.
constexpr std::size_t min_sum_terms = 8;
constexpr int min_term_bits = 8;

class CheckFinder {
 public:
  CheckFinder(Arrangement& arrangement, Terms& terms) : arrangement_(arrangement), terms_(terms) {
    if (!arrangement.stages.empty()) last_stage_ = std::ranges::max(arrangement.stages);
  }

  void find(Means means) {
    const bool is_last_resort = means == Means::last_resort;
    const std::set<int> summed = is_last_resort ? terms_of_long_sums() : std::set<int>();
    std::map<SourceRange, int> loose;
    for (const Clause& clause : arrangement_.clauses) loose[clause.span] += is_loose(clause);
    std::vector<Clause> plain, hard;
    for (Clause& clause : arrangement_.clauses) {
      const bool is_one_of_many = loose[clause.span] > max_loose_clauses && is_loose(clause);
      const Term condition = terms_.any(clause.ways);
      const bool is_hard = is_one_of_many || is_range_of(clause, summed) || needs_checking(terms_, condition) ||
                           (is_last_resort && has_wide_product(terms_, condition));
      (is_hard ? hard : plain).push_back(std::move(clause));
    }
    std::vector<Clause> with_tails;
    for (const Clause& clause : hard) {
      const std::vector<Aim> aims = aims_in(clause);
      add_check(clause, aims);
      Terms::Replacements tails = drawn_tails_;
      const Term drawn = terms_.rebuild(terms_.any(clause.ways), tails);
      if (drawn != terms_.any(clause.ways) && !needs_checking(terms_, drawn))
        add_clauses(terms_, drawn, clause.span, with_tails);
    }
    // An aim changes its operands, so what the diagram says of them has to be checked again.
    const auto is_aimed = [&](int variable) { return aimed_.contains(variable); };
    for (const Clause& clause : plain)
      if (!aimed_.empty() && std::ranges::any_of(variables_of(terms_, clause), is_aimed)) add_check(clause, {});
    for (Check& check : arrangement_.checks) join_with_aims(check);
    arrangement_.clauses = std::move(plain);
    arrangement_.clauses.insert(arrangement_.clauses.end(), with_tails.begin(), with_tails.end());
  }

 private:
  std::set<int> terms_of_long_sums() const {
    std::set<int> summed;
    for (const Clause& clause : arrangement_.clauses) {
      std::vector<int> variables = variables_of(terms_, clause);
      std::erase_if(variables, [&](int variable) { return arrangement_.extents[variable].bits < min_term_bits; });
      if (variables.size() >= min_sum_terms) summed.insert(variables.begin(), variables.end());
    }
    return summed;
  }

  /// It has one of these variables, and no other but sizes.
  bool is_range_of(const Clause& clause, const std::set<int>& summed) const {
    if (summed.empty() || clause.is_padding) return false;
    std::vector<int> variables = variables_of(terms_, clause);
    std::erase_if(variables,
                  [&](int variable) { return arrangement_.variables[variable].role == Variable::Role::size; });
    return variables.size() == 1 && summed.contains(variables[0]);
  }

  /// It keeps wide variables apart, as `a != b` and `a_end < b || b_end < a` do. Chance nearly always meets it, and
  /// each one doubles a diagram.
  bool is_loose(const Clause& clause) const {
    int orders = 0;
    for (const Term way : clause.ways) {
      const bool is_negated = terms_[way].op == Op::bit_not;
      const Node& node = terms_[is_negated ? terms_[way].operands[0] : way];
      const auto is_wide = [&](int variable) { return arrangement_.extents[variable].bits >= min_loose_bits; };
      const auto has_wide = [&](Term side) { return std::ranges::any_of(terms_.support(side), is_wide); };
      if (!is_comparison(node.op) || terms_.width(node.operands[0]) < min_loose_bits ||
          !std::ranges::all_of(node.operands, has_wide))
        continue;
      if (node.op == Op::equal) return is_negated;
      ++orders;
    }
    return orders > 1;
  }

  /// Floats get a stage after all the integers, so that a retry keeps those.
  void add_check(const Clause& clause, const std::vector<Aim>& aims) {
    const Term condition = terms_.any(clause.ways);
    for (const Term part : terms_.parts(condition))
      if (terms_.width(part) > Terms::word_bits)
        throw Mistake(clause.span,
                      "this has no exact rule, and is too wide to be checked: that takes at most 128 bits");
    arrangement_.checks.push_back(
        {.variables = terms_.support(condition), .span = clause.span, .condition = condition, .aims = aims});
    for (const int variable : arrangement_.checks.back().variables)
      if (is_encoding(variable) && arrangement_.stages[variable] == last_stage_) ++arrangement_.stages[variable];
  }

  /// A check on an aimed operand is drawn again together with that aim's tail.
  void join_with_aims(Check& check) const {
    std::set<int> variables(check.variables.begin(), check.variables.end());
    for (const int variable : check.variables)
      if (const auto tails = aimed_.find(variable); tails != aimed_.end())
        variables.insert(tails->second.begin(), tails->second.end());
    if (!check.is_distinct) check.variables.assign(variables.begin(), variables.end());
  }

  bool is_encoding(int variable) const { return arrangement_.variables[variable].role == Variable::Role::encoding; }

  /// A float as it was drawn, which an `f128` is in two parts.
  bool is_drawn_float(Term term) const {
    const auto is_part = [&](Term part) {
      return terms_.variable_number(part) && is_encoding(*terms_.variable_number(part));
    };
    return terms_[term].op == Op::concat ? std::ranges::all_of(terms_[term].operands, is_part) : is_part(term);
  }

  /// Each tail gets a variable, which the diagram draws in its place.
  std::vector<Aim> aims_in(const Clause& clause) {
    std::vector<Aim> aims;
    for (const Term part : terms_.parts(terms_.any(clause.ways))) {
      if (terms_[part].op != Op::tail || drawn_tails_.contains(part)) continue;
      const Term rounded = terms_[part].operands[0];
      const auto operands = std::span(terms_[rounded].operands).first(terms_[rounded].operands.size() - 1);
      if (!std::ranges::all_of(operands, [&](Term operand) { return is_drawn_float(operand); })) continue;
      const int tail = static_cast<int>(arrangement_.variables.size());
      arrangement_.variables.push_back({"tail", clause.span, numbers::tail_bits, false, Variable::Role::hidden});
      arrangement_.stages.push_back(last_stage_ + 1);
      arrangement_.extents.push_back({numbers::tail_bits});
      arrangement_.is_drawn.push_back(true);
      drawn_tails_[part] = terms_.variable(tail, numbers::tail_bits);
      for (const Term operand : operands)
        for (const int variable : terms_.support(operand)) aimed_[variable].push_back(tail);
      aims.push_back({rounded, tail});
    }
    return aims;
  }

  Arrangement& arrangement_;
  Terms& terms_;
  int last_stage_ = 0;
  Terms::Replacements drawn_tails_;
  std::map<int, std::vector<int>> aimed_;  ///< The tails that each operand is changed for
};

}  // namespace

void find_checks(Arrangement& arrangement, Terms& terms, Means means) { CheckFinder(arrangement, terms).find(means); }

}  // namespace sluice::floats::sv
