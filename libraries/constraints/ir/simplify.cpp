// The rewrites that Graph::make tries before it adds a node.
#include <unordered_set>

#include "libraries/constraints/ir/graph.hpp"

namespace sluice::floats {

std::optional<Id> Graph::simplified(Node& node) {
  if (node.op == Op::all || node.op == Op::any) return simplified_junction(node);
  if (kind_of(node.op) == OpKind::across_zero) return simplified_across_zero(node);
  const std::vector<Id>& x = node.operands;
  const Node &a = nodes_[x[0]], &b = nodes_[x[x.size() > 1]];
  switch (node.op) {
    case Op::negation:
      return simplified_negation(x[0]);
    case Op::select:
      if (a.op == Op::constant || x[1] == x[2]) return x[x[0] == no ? 2 : 1];
      return std::nullopt;
    case Op::at_most:
      return simplified_at_most(x[0], x[1]);
    case Op::equal:
      if (x[0] == x[1]) return yes;
      if (a.op == Op::constant && b.op != Op::constant) return equal(x[1], x[0]);
      if (b.op == Op::constant && !a.overflows && b.value == a.range.low) return at_most(x[0], x[1]);
      if (b.op == Op::constant && !a.overflows && b.value == a.range.high) return at_most(x[1], x[0]);
      return std::nullopt;
    case Op::search:
      if (b.op != Op::constant || nodes_[x[2]].op != Op::constant || a.before_last >= 0 ||
          (a.last >= 0 && a.last != node.value))
        return std::nullopt;
      return constant(
          first_passing({b.value, nodes_[x[2]].value}, [&](Integer key) { return evaluate(x[0], key) != 0; }));
    default:
      return simplified_arithmetic(node);
  }
}

std::optional<Id> Graph::simplified_at_most(Id left, Id right) {
  const Node &a = nodes_[left], &b = nodes_[right];
  if (left == right) return yes;
  if (left == one && b.op == Op::select && b.operands[1] == one && b.operands[2] == zero) return b.operands[0];
  if (a.op == Op::lowest_key) return at_most(a.operands[0], make(Op::ordinal, {right}));
  if (b.op == Op::highest_key) return at_most(make(Op::ordinal, {left}), b.operands[0]);
  // A constant offset goes to the right, so that a condition negated twice is the same node again.
  if (a.op == Op::add && !a.overflows && nodes_[a.operands[1]].op == Op::constant) {
    const Id moved = offset(right, -nodes_[a.operands[1]].value);
    if (!nodes_[moved].overflows) return at_most(a.operands[0], moved);
  }
  return std::nullopt;
}

std::optional<Id> Graph::simplified_arithmetic(Node& node) {
  std::vector<Id>& x = node.operands;
  const bool commutes = node.op == Op::add || node.op == Op::multiply || node.op == Op::bit_and;
  if (commutes && nodes_[x[0]].op == Op::constant) std::swap(x[0], x[1]);
  const Node &a = nodes_[x[0]], &b = nodes_[x[x.size() > 1]];
  if (a.overflows || b.overflows) return std::nullopt;
  const bool by_constant = b.op == Op::constant && a.op != Op::constant;
  switch (node.op) {
    case Op::add:
      if (x[1] == zero) return x[0];
      if (by_constant && a.op == Op::add && nodes_[a.operands[1]].op == Op::constant)
        return add(a.operands[0], add(a.operands[1], x[1]));
      break;
    case Op::subtract:
      if (by_constant) return offset(x[0], -b.value);
      if (b.op == Op::subtract && b.operands[0] == x[0]) return b.operands[1];
      break;
    case Op::multiply:
    case Op::divide:
    case Op::floor_divide:
      if (x[1] == one) return x[0];
      break;
    case Op::shift_left:
    case Op::shift_right:
      if (x[1] == zero) return x[0];
      if (node.op == Op::shift_left && by_constant && b.value > 0 && b.value < 127)
        return make(Op::multiply, {x[0], constant(Integer{1} << b.value)});
      break;
    case Op::bit_and:
      // A mask of low bits only subtracts, while the high bits cannot change.
      if (by_constant && b.value > 0 && b.value < integer_max && (b.value & (b.value + 1)) == 0 &&
          (a.range.low & ~b.value) == (a.range.high & ~b.value))
        return a.range.low < integer_min / 2 ? std::nullopt : std::optional(offset(x[0], -(a.range.low & ~b.value)));
      break;
    case Op::min:
    case Op::max:
      if (x[0] == x[1] || a.range.high <= b.range.low) return x[node.op == Op::max];
      if (b.range.high <= a.range.low) return x[node.op == Op::min];
      break;
    default:
      break;
  }
  return std::nullopt;
}

std::optional<Id> Graph::simplified_junction(Node& node) {
  const Id decisive = node.op == Op::any ? yes : no, neutral = node.op == Op::any ? no : yes;
  std::vector<Id> flat;
  std::unordered_set<Id> seen{neutral};
  for (Id operand : node.operands) {
    if (operand == decisive) return decisive;
    if (nodes_[operand].op == node.op) {
      budget_.spend(nodes_[operand].operands.size());
      for (Id inner : nodes_[operand].operands)
        if (seen.insert(inner).second) flat.push_back(inner);
    } else if (seen.insert(operand).second) {
      flat.push_back(operand);
    }
  }
  if (flat.size() <= 1) return flat.empty() ? neutral : flat[0];
  node.operands = std::move(flat);
  return std::nullopt;
}

std::optional<Id> Graph::simplified_negation(Id operand) {
  const Node& node = nodes_[operand];
  if (node.op == Op::negation) return node.operands[0];
  if (node.op == Op::at_most) return less(node.operands[1], node.operands[0]);
  if (node.op != Op::all && node.op != Op::any) return std::nullopt;
  if (const auto known = negations_.find(operand); known != negations_.end()) return known->second;
  std::vector<Id> negated;
  negated.reserve(node.operands.size());
  for (Id inner : node.operands) negated.push_back(negation(inner));
  const Id result = make(node.op == Op::all ? Op::any : Op::all, std::move(negated));
  return negations_[operand] = result;
}

std::optional<Id> Graph::simplified_across_zero(const Node& node) {
  const Id id = node.operands[0];
  const Node& a = nodes_[id];
  if (node.op == Op::ordinal && (a.op == Op::lowest_key || a.op == Op::highest_key)) return a.operands[0];
  const Integer first_unmoved = node.op == Op::lowest_key ? 1 : 0;
  if (a.range.low >= first_unmoved) return id;
  if (a.range.high < first_unmoved) return offset(id, node.op == Op::ordinal ? 1 : -1);
  return std::nullopt;
}

}  // namespace sluice::floats
