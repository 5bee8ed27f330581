// A diagram of a long shuffle or of a sorted array grows with every subset of the values, so these have a rule of
// their own.
#include <algorithm>

#include "libraries/constraints/diagrams/products.hpp"
#include "libraries/constraints/joint/arrangement.hpp"

namespace sluice::floats::sv {
namespace {

/// The device counts a list's values in one word, with room to spare.
constexpr Integer max_list_value = Integer{1} << 60;

/// What a clause says of two elements of one array, of which `first` stands before `second`.
struct Pair {
  int first, second;
  List::Order order;
  bool are_distinct;
  std::size_t clause;
};

class ListFinder {
 public:
  ListFinder(Arrangement& arrangement, Bounds& bounds, Terms& terms, Means means)
      : arrangement_(arrangement),
        variables_(arrangement.variables),
        bounds_(bounds),
        terms_(terms),
        means_(means),
        is_dropped_(arrangement.clauses.size()) {
    for (std::size_t clause = 0; clause < arrangement.clauses.size(); ++clause) {
      supports_.push_back(variables_of(terms, arrangement.clauses[clause]));
      for (const int variable : supports_.back()) clauses_of_[variable].push_back(clause);
    }
  }

  void find() {
    std::map<int, std::vector<Pair>> by_array;
    for (std::size_t clause = 0; clause < supports_.size(); ++clause)
      if (const std::optional<Pair> pair = pair_in(clause)) by_array[variables_[pair->first].array].push_back(*pair);
    std::map<int, std::vector<int>> rows;
    for (int variable = 0; variable < std::ssize(variables_); ++variable)
      if (by_array.contains(variables_[variable].array)) rows[variables_[variable].array].push_back(variable);
    for (const auto& [array, pairs] : by_array) find_distinct(rows.at(array), pairs);
    for (const auto& [array, pairs] : by_array) find_sorted(rows.at(array), pairs);
    for (std::size_t i = arrangement_.distincts.size(); i-- > 0;) {
      const Distinct& distinct = arrangement_.distincts[i];
      if (!make_list({.members = distinct.variables, .span = distinct.span}, &distinct, {})) continue;
      arrangement_.distincts.erase(arrangement_.distincts.begin() + static_cast<std::ptrdiff_t>(i));
    }
    std::vector<Clause> kept;
    for (std::size_t clause = 0; clause < supports_.size(); ++clause)
      if (!is_dropped_[clause]) kept.push_back(std::move(arrangement_.clauses[clause]));
    arrangement_.clauses = std::move(kept);
  }

 private:
  std::optional<Pair> pair_in(std::size_t clause) {
    std::optional<Pair> pair;
    std::vector<Term> others;
    for (const Term way : arrangement_.clauses[clause].ways) {
      const std::optional<Pair> found = pair ? std::nullopt : as_pair(way, clause);
      if (found) {
        pair = found;
      } else {
        others.push_back(way);
      }
    }
    return pair && say_it_is_missing(others, variables_[pair->second]) ? pair : std::nullopt;
  }

  std::optional<Pair> as_pair(Term way, std::size_t clause) const {
    const bool is_negated = terms_[way].op == Op::bit_not;
    const Node& node = terms_[is_negated ? terms_[way].operands[0] : way];
    if (!is_comparison(node.op) || (node.op == Op::equal && !is_negated)) return std::nullopt;
    const std::optional<int> a = terms_.variable_number(node.operands[0]), b = terms_.variable_number(node.operands[1]);
    if (!a || !b || variables_[*a].array < 0 || variables_[*a].array != variables_[*b].array) return std::nullopt;
    if (node.op != Op::equal && (node.op == Op::signed_less) != variables_[*a].is_signed) return std::nullopt;
    const List::Order order = node.op == Op::equal      ? List::Order::any
                              : (*a < *b) != is_negated ? List::Order::ascending
                                                        : List::Order::descending;
    return Pair{std::min(*a, *b), std::max(*a, *b), order, node.op == Op::equal || !is_negated, clause};
  }

  /// Whether one of the ways holds exactly where the element is missing, however that was written.
  bool say_it_is_missing(std::vector<Term> ways, const Variable& element) {
    if (element.size < 0) return ways.empty();
    const Term missing = terms_.invert(element.exists);
    const Term size = terms_.variable(element.size, variables_[element.size].width);
    const auto only_says_it_is_short = [&](Term way) {
      const Node& exists = terms_[terms_.invert(way)];
      return exists.op == Op::signed_less && exists.operands[1] == size &&
             terms_.constant_value(exists.operands[0]).value_or(max_list_value) <= static_cast<Bits>(element.index);
    };
    if (std::ranges::count(ways, missing) != 0 && std::ranges::all_of(ways, only_says_it_is_short)) return true;
    const Term any = terms_.any(ways);
    if (terms_.support(any) != std::vector{element.size}) return false;
    const Interval sizes = bounds_.of_variable(element.size) & Interval{0, max_values};
    for (Integer value = sizes.low; value <= sizes.high; ++value) {
      Terms::Replacements fixed{{size, terms_.constant(static_cast<Bits>(value), terms_.width(size))}};
      if (terms_.rebuild(any, fixed) != (value <= element.index ? Terms::yes : Terms::no)) return false;
    }
    return true;
  }

  /// `!=` between every two elements is a `unique`.
  void find_distinct(const std::vector<int>& row, const std::vector<Pair>& pairs) {
    std::set<std::pair<int, int>> unequal;
    for (const Pair& pair : pairs)
      if (pair.order == List::Order::any) unequal.emplace(pair.first, pair.second);
    if (unequal.size() != row.size() * (row.size() - 1) / 2) return;
    SourceRange span;
    for (const Pair& pair : pairs) {
      if (pair.order != List::Order::any) continue;
      is_dropped_[pair.clause] = true;
      span = arrangement_.clauses[pair.clause].span;
    }
    if (std::ranges::count(arrangement_.distincts, row, &Distinct::variables) == 0)
      arrangement_.distincts.push_back({row, span});
  }

  /// Each element stands in the same order to the one before it. What other pairs say follows from that.
  void find_sorted(const std::vector<int>& row, const std::vector<Pair>& pairs) {
    const auto ordered = std::ranges::find_if(pairs, [](const Pair& pair) { return pair.order != List::Order::any; });
    if (ordered == pairs.end()) return;
    std::set<int> after_neighbour, above_neighbour;
    std::set<std::size_t> implied;
    for (const Pair& pair : pairs) {
      const bool are_neighbours = *(std::ranges::lower_bound(row, pair.second) - 1) == pair.first;
      if (pair.order == ordered->order && are_neighbours) after_neighbour.insert(pair.second);
      if (pair.are_distinct && are_neighbours) above_neighbour.insert(pair.second);
    }
    if (after_neighbour.size() + 1 != row.size()) return;
    const auto distinct = std::ranges::find(arrangement_.distincts, row, &Distinct::variables);
    const bool is_unique = distinct != arrangement_.distincts.end();
    const bool are_distinct = is_unique || above_neighbour.size() + 1 == row.size();
    for (const Pair& pair : pairs)
      if ((pair.order == ordered->order || pair.order == List::Order::any) && (are_distinct || !pair.are_distinct))
        implied.insert(pair.clause);
    const List list{row, ordered->order, are_distinct, arrangement_.clauses[ordered->clause].span};
    if (make_list(list, is_unique ? &*distinct : nullptr, implied) && is_unique) arrangement_.distincts.erase(distinct);
  }

  bool always_exists(const Variable& element) const {
    return element.size < 0 || (means_ == Means::last_resort && bounds_.of_variable(element.size).low > element.index);
  }

  /// False, with nothing changed, unless the members are alike and nothing else links them.
  bool make_list(List list, const Distinct* own, const std::set<std::size_t>& implied) {
    std::vector<int>& members = list.members;
    // The first has to exist whenever any does.
    const auto first = std::ranges::min_element(
        members, {}, [&](int member) { return always_exists(variables_[member]) ? -1 : variables_[member].index; });
    std::iter_swap(members.begin(), first);
    const Variable& lead = variables_[members[0]];
    const std::set<int> all(members.begin(), members.end());
    for (const Distinct& other : arrangement_.distincts)
      if (&other != own && std::ranges::any_of(other.variables, [&](int variable) { return all.contains(variable); }))
        return false;

    const std::optional<std::set<Term>> room = room_of(members[0], members[0], implied);
    Interval values = bounds_.of_variable(members[0]);
    std::vector<Term> present;
    for (const int member : members) {
      const Variable& variable = variables_[member];
      const bool is_alike = variable.role == Variable::Role::integer && !variable.cycles &&
                            arrangement_.stages[member] == arrangement_.stages[members[0]] &&
                            (always_exists(lead) || variable.size == lead.size) && arrangement_.is_drawn[member];
      if (!is_alike || !room || room_of(member, members[0], implied) != room) return false;
      values = hull(joined({values, bounds_.of_variable(member)}));
      present.push_back(terms_.resize(variable.exists, 32, false));
    }
    if (values.low < -max_list_value || values.high > max_list_value) return false;

    for (const std::size_t clause : implied) is_dropped_[clause] = true;
    for (const int member : members) {
      bounds_.set(member, values);
      if (member == members[0]) continue;
      arrangement_.is_drawn[member] = false;
      for (const std::size_t clause : clauses_of_[member]) is_dropped_[clause] = true;
    }
    list.room = terms_.all(std::vector(room->begin(), room->end()));
    list.count = terms_.reduce(Op::add, present);
    arrangement_.lists.push_back(std::move(list));
    return true;
  }

  /// A member's own clauses, as if it existed and were the first. Nothing if one has a variable that is not drawn
  /// before it, or needs a check.
  std::optional<std::set<Term>> room_of(int member, int first, const std::set<std::size_t>& implied) {
    const Variable& variable = variables_[member];
    const Term itself = terms_.variable(member, variable.width);
    Terms::Replacements renamed{{itself, terms_.variable(first, variable.width)}};
    std::set<Term> room;
    for (const std::size_t clause : clauses_of_[member]) {
      if (is_dropped_[clause] || implied.contains(clause)) continue;
      for (const int other : supports_[clause])
        if (other != member && arrangement_.stages[other] >= arrangement_.stages[member]) return std::nullopt;
      std::vector<Term> ways = arrangement_.clauses[clause].ways;
      if (variable.size >= 0 && std::erase(ways, terms_.invert(variable.exists)) == 0) return std::nullopt;
      if (needs_checking(terms_, terms_.any(ways))) return std::nullopt;
      for (Term& way : ways) way = terms_.rebuild(way, renamed);
      std::ranges::sort(ways);
      room.insert(terms_.any(ways));
    }
    return room;
  }

  Arrangement& arrangement_;
  const std::vector<Variable>& variables_;
  Bounds& bounds_;
  Terms& terms_;
  Means means_;
  std::vector<std::vector<int>> supports_;  ///< By clause
  std::map<int, std::vector<std::size_t>> clauses_of_;
  std::vector<bool> is_dropped_;
};

}  // namespace

void find_lists(Arrangement& arrangement, Bounds& bounds, Terms& terms, Means means) {
  ListFinder(arrangement, bounds, terms, means).find();
}

}  // namespace sluice::floats::sv
