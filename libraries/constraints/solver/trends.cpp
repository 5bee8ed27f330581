// Finds which expressions are monotone in the variable being drawn, and splits others into cases that are.
#include "libraries/constraints/solver/pieces.hpp"

namespace sluice::floats {
namespace {

Trend reversed(Trend trend) {
  return trend == Trend::rising ? Trend::falling : trend == Trend::falling ? Trend::rising : trend;
}

/// Of something that rises with both its parts.
Trend together(Trend a, Trend b) {
  if (a == Trend::flat || b == Trend::flat) return a == Trend::flat ? b : a;
  return a == b && a != Trend::either ? a : Trend::none;
}

/// 1 or -1 where a range has one sign, else 0. A float's -0 has key -1, and as a factor counts for either sign.
int factor_sign(Interval range, bool is_float) {
  return range.low >= (is_float ? -1 : 0) ? 1 : range.high <= 0 ? -1 : 0;
}
int divisor_sign(Interval range, bool is_float) {
  return range.low >= (is_float ? 0 : 1) ? 1 : range.high < 0 ? -1 : 0;
}

Trend times(Trend trend, int sign) {
  if (sign == 0) return trend == Trend::flat || trend == Trend::none ? trend : Trend::either;
  return sign > 0 ? trend : reversed(trend);
}

bool is_product(Op op) { return op == Op::multiply || op == Op::float_multiply || op == Op::float_fma; }
bool is_quotient(Op op) { return op == Op::divide || op == Op::float_divide; }

}  // namespace

Trend PieceSolver::trend(Id expression) {
  if (!varies(expression)) return Trend::flat;
  if (const auto known = trends_.find(expression); known != trends_.end()) return known->second;
  const Trend found = find_trend(expression);
  return trends_[expression] = found;
}

Trend PieceSolver::find_trend(Id expression) {
  const Node& node = graph_[expression];
  const auto of = [&](std::size_t operand) { return trend(node.operands[operand]); };
  const auto sign_of_first = [&] { return factor_sign(graph_[node.operands[0]].range, false); };
  if (is_quotient(node.op)) return quotient_trend(node);
  switch (node.op) {
    case Op::variable:
      return Trend::rising;
    case Op::ordinal:
    case Op::lowest_key:
    case Op::highest_key:
    case Op::floor_divide:
    case Op::float_sqrt:
    case Op::convert:
    case Op::to_integer:
      return of(0);
    case Op::add:
    case Op::min:
    case Op::max:
    case Op::float_add:
      return together(of(0), of(1));
    case Op::subtract:
      return together(of(0), reversed(of(1)));
    case Op::at_most:
      return together(reversed(of(0)), of(1));
    case Op::multiply:
    case Op::float_multiply:
      return product_trend(node);
    case Op::float_fma:
      return together(product_trend(node), of(2));
    case Op::shift_left:
      return together(of(0), times(of(1), sign_of_first()));
    case Op::shift_right:
      return together(of(0), times(of(1), -sign_of_first()));
    case Op::select: {
      if (varies(node.operands[0]) || of(1) == Trend::none || of(2) == Trend::none) return Trend::none;
      const Trend both = together(of(1), of(2));
      return both == Trend::none ? Trend::either : both;
    }
    default:
      return Trend::none;
  }
}

Trend PieceSolver::product_trend(const Node& node) {
  const Id a = node.operands[0], b = node.operands[1];
  const bool is_float = kind_of(node.op) == OpKind::floating;
  return together(times(trend(a), factor_sign(graph_[b].range, is_float)),
                  times(trend(b), factor_sign(graph_[a].range, is_float)));
}

Trend PieceSolver::quotient_trend(const Node& node) {
  const Id a = node.operands[0], b = node.operands[1];
  const bool is_float = kind_of(node.op) == OpKind::floating;
  const Interval divisor = graph_[b].range;
  const int sign = divisor_sign(divisor, is_float);
  if (varies(b) && sign == 0) return Trend::none;
  return together(times(trend(a), sign), times(trend(b), -factor_sign(graph_[a].range, is_float)));
}

/// Finds the innermost operation that is not monotone, and states the condition once for each side of its turn.
std::optional<Id> PieceSolver::split_into_cases(Id condition) {
  Graph& g = graph_;
  const auto with = [&](Id old, Id replacement) {
    return g.rebuild(condition, [&](Id id) { return id == old ? std::optional(replacement) : std::nullopt; });
  };
  const auto cases = [&](Id test, Id then, Id otherwise) {
    return g.any({g.all({test, then}), g.all({g.negation(test), otherwise})});
  };
  const auto split_at = [&](Id operand, Integer start) {
    const Id first = g.constant(start), before = g.constant(start - 1);
    return cases(g.at_most(first, operand), with(operand, g.max(operand, first)),
                 with(operand, g.min(operand, before)));
  };

  for (Id at = condition;;) {
    const Node& node = g[at];
    const std::vector<Id>& x = node.operands;
    if (node.op == Op::select && varies(x[0])) return cases(x[0], with(x[0], Graph::yes), with(x[0], Graph::no));
    const auto inner = std::ranges::find_if(x, [&](Id operand) { return trend(operand) == Trend::none; });
    if (inner != x.end()) {
      at = *inner;
      continue;
    }
    const bool is_float = kind_of(node.op) == OpKind::floating;
    if (is_quotient(node.op) && varies(x[1]) && divisor_sign(g[x[1]].range, is_float) == 0)
      return split_at(x[1], !is_float && g[x[1]].range.low == 0 ? 1 : 0);
    if (is_product(node.op) && varies(x[0]) && varies(x[1]))
      for (Id factor : {x[0], x[1]})
        if (factor_sign(g[factor].range, is_float) == 0) return split_at(factor, 0);
    return std::nullopt;
  }
}

}  // namespace sluice::floats
