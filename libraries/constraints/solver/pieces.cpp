#include "libraries/constraints/solver/pieces.hpp"

#include <utility>

namespace sluice::floats {

PieceSolver::PieceSolver(Graph& graph, const Slot& slot, Id variable)
    : graph_(graph),
      slot_(slot),
      number_(static_cast<int>(graph[variable].value)),
      range_(graph[variable].range),
      whole_{graph.constant(range_.low), graph.constant(range_.high)} {}

Pieces PieceSolver::pieces_of(const IntervalSet& set) {
  Pieces pieces;
  for (const Interval& interval : set)
    pieces.push_back({graph_.constant(interval.low), graph_.constant(interval.high)});
  return pieces;
}

std::optional<IntervalSet> PieceSolver::fixed(const Pieces& pieces) const {
  std::vector<Interval> intervals;
  for (const Piece& piece : pieces) {
    const auto low = graph_.constant_value(piece.low), high = graph_.constant_value(piece.high);
    if (!low || !high) return std::nullopt;
    intervals.push_back(Interval{*low, *high} & range_);
  }
  return joined(intervals);
}

Pieces PieceSolver::tidy(Pieces pieces) {
  std::erase_if(pieces, [&](const Piece& piece) {
    return (Interval{graph_[piece.low].range.low, graph_[piece.high].range.high} & range_).empty();
  });
  if (const std::optional<IntervalSet> set = fixed(pieces)) return pieces_of(*set);
  Pieces fewer;
  for (const Piece& piece : pieces) {
    if (!fewer.empty() && fewer.back().low == whole_.low && piece.low == whole_.low) {
      fewer.back().high = graph_.max(fewer.back().high, piece.high);
    } else {
      fewer.push_back(piece);
    }
  }
  return fewer;
}

Pieces PieceSolver::intersection(const Pieces& a, const Pieces& b) {
  if (const auto first = fixed(a), second = fixed(b); first && second)
    return pieces_of(floats::intersection(*first, *second));
  // An end at the variable's own limit says nothing, and is left out so that the other stays a plain formula.
  const auto tighter = [&](Op op, Id x, Id y, Id limit) {
    return x == limit ? y : y == limit ? x : graph_.make(op, {x, y});
  };
  graph_.budget().spend(4 * a.size() * b.size());
  Pieces both;
  for (const Piece& x : a)
    for (const Piece& y : b)
      both.push_back({tighter(Op::max, x.low, y.low, whole_.low), tighter(Op::min, x.high, y.high, whole_.high)});
  return tidy(both);
}

Piece PieceSolver::only_if(Id condition, Piece piece) {
  return {piece.low, graph_.select(condition, piece.high, graph_.constant(range_.low - 1))};
}

Piece PieceSolver::whole_if(Id condition, Piece piece) {
  return {graph_.select(condition, whole_.low, piece.low), graph_.select(condition, whole_.high, piece.high)};
}

Solution PieceSolver::solve(Id condition, int splits) {
  graph_.budget().spend(10);
  if (!varies(condition)) return {tidy({only_if(condition, whole_)})};
  const Node& node = graph_[condition];
  const std::vector<Id>& x = node.operands;
  switch (node.op) {
    case Op::all:
      return solve_all(x, splits);
    case Op::any:
      return solve_any(x, splits);
    case Op::equal:
      return solve_all({graph_.at_most(x[0], x[1]), graph_.at_most(x[1], x[0])}, splits);
    case Op::corner:
      return solve_all({graph_.at_most(x[1], x[0]), graph_.at_most(x[0], x[2])}, splits);
    case Op::at_most:
      return solve_at_most(condition, splits);
    default:
      break;
  }
  const Node& negated = graph_[x[0]];
  const std::vector<Id>& y = negated.operands;
  if (negated.op == Op::equal) return solve_unequal(y[0], y[1], splits);
  return solve_any({graph_.less(y[0], y[1]), graph_.less(y[2], y[0])}, splits);
}

Solution PieceSolver::solve_all(const std::vector<Id>& conditions, int splits) {
  Solution result{{whole_}};
  for (Id condition : conditions) {
    const Solution next = solve(condition, splits);
    const std::size_t count = result.pieces.size() * next.pieces.size();
    if (count > std::max(max_computed_pieces, result.pieces.size() + next.pieces.size()) &&
        !(fixed(result.pieces) && fixed(next.pieces))) {
      result.is_exact = false;
      continue;
    }
    result = {intersection(result.pieces, next.pieces), result.is_exact && next.is_exact};
  }
  return result;
}

Solution PieceSolver::solve_any(const std::vector<Id>& conditions, int splits) {
  std::vector<Id> earlier;
  std::ranges::copy_if(conditions, std::back_inserter(earlier), [&](Id condition) { return !varies(condition); });
  const Id waived = graph_.any(earlier), outer = std::exchange(unused_, graph_.any({unused_, waived}));
  Solution result;
  for (Id condition : conditions) {
    if (!varies(condition)) continue;
    const Solution next = solve(condition, splits);
    result.pieces.insert(result.pieces.end(), next.pieces.begin(), next.pieces.end());
    result.is_exact &= next.is_exact;
  }
  unused_ = outer;
  result.pieces = tidy(result.pieces);
  if (result.pieces.empty()) return {tidy({only_if(waived, whole_)}), result.is_exact};
  result.pieces[0] = whole_if(waived, result.pieces[0]);
  return result;
}

Solution PieceSolver::solve_unequal(Id a, Id b, int splits) {
  // Cutting one float out of a range would halve its neighbours' shares. Drawing again leaves them whole.
  if (is_drawn_by_value(slot_) && invert(a, b)) return {{whole_}, false};
  return solve_any({graph_.less(a, b), graph_.less(b, a)}, splits);
}

Solution PieceSolver::solve_at_most(Id condition, int splits) {
  const Node& node = graph_[condition];
  if (const auto piece = invert(node.operands[0], node.operands[1])) return {tidy({*piece})};
  // The result is checked all the same: the sign of a zero can break a trend.
  if (const Trend found = trend(condition); found != Trend::none) return {tidy({bisect(condition, found)}), false};
  const std::optional<Id> cases = splits < max_splits ? split_into_cases(condition) : std::nullopt;
  return cases ? solve(*cases, splits + 1) : Solution{{whole_}, false};
}

/// Solves `smaller <= larger` by undoing each operation on the variable, if all can be undone.
std::optional<Piece> PieceSolver::invert(Id smaller, Id larger) {
  Graph& g = graph_;
  std::optional<Linear> slack = g.difference(larger, smaller);
  if (!slack) return std::nullopt;
  const auto varying = [&](const auto& term) { return varies(term.first); };
  const auto found = std::ranges::find_if(slack->terms, varying);
  if (found == slack->terms.end()) return only_if(g.at_most(Graph::zero, g.sum(*slack)), whole_);
  const auto [term, factor] = *found;
  slack->terms.erase(found);
  if (std::ranges::any_of(slack->terms, varying)) return std::nullopt;

  // factor * term + slack >= 0. For a lower bound, the ceiling of -slack / factor.
  const bool is_upper = factor < 0;
  const Integer divisor = is_upper ? -factor : factor;
  if (!is_upper) {
    for (auto& entry : slack->terms) entry.second = -entry.second;
    slack->constant = -slack->constant;
  }
  const Id bound = g.make(Op::floor_divide, {g.offset(g.sum(*slack), is_upper ? 0 : divisor - 1), g.constant(divisor)});
  if (g[bound].overflows) return std::nullopt;

  const Node& node = g[term];
  const auto bounded = [&](Id inner, Id by) { return is_upper ? invert(inner, by) : invert(by, inner); };
  if (node.op == Op::variable) return is_upper ? Piece{whole_.low, bound} : Piece{bound, whole_.high};
  if (node.op == Op::ordinal)
    return bounded(node.operands[0], g.make(is_upper ? Op::highest_key : Op::lowest_key, {bound}));
  if ((node.op != Op::min && node.op != Op::max) || varies(node.operands[0]) == varies(node.operands[1]))
    return std::nullopt;

  const bool first_varies = varies(node.operands[0]);
  const Id inner = node.operands[!first_varies], other = node.operands[first_varies];
  const Id other_passes = is_upper ? g.at_most(other, bound) : g.at_most(bound, other);
  const std::optional<Piece> piece = bounded(inner, bound);
  if (!piece) return std::nullopt;
  if ((node.op == Op::max) == is_upper) return only_if(other_passes, *piece);
  return whole_if(other_passes, *piece);
}

Piece PieceSolver::bisect(Id condition, Trend trend) {
  Graph& g = graph_;
  const Id holds_at_start = trend == Trend::either    ? g.substitute(condition, number_, whole_.low)
                            : trend == Trend::falling ? Graph::yes
                                                      : Graph::no;
  const Id has_turned =
      g.any({g.all({holds_at_start, g.negation(condition)}), g.all({g.negation(holds_at_start), condition})});
  const Id end = g[condition].before_last < 0 ? whole_.high : only_if(g.negation(unused_), whole_).high;
  const Id turn = g.make({.op = Op::search, .operands = {has_turned, whole_.low, end}, .value = number_});
  searches_ += g[turn].op == Op::search;
  return {g.select(holds_at_start, whole_.low, turn), g.select(holds_at_start, g.offset(turn, -1), whole_.high)};
}

}  // namespace sluice::floats
