// Each rule gives a simpler term of the same value. They decide which variables a constraint links, and which of its
// products are only shifts, so they are part of the stream.
#include <algorithm>

#include "libraries/constraints/terms/terms.hpp"
#include "libraries/numbers/natural.hpp"

namespace sluice::floats::sv {

std::optional<Term> Terms::simplified(const Node& node) {
  if (node.operands.empty()) return std::nullopt;
  const Term a = node.operands.front(), b = node.operands.back();
  const Node& first = nodes_[a];
  switch (node.op) {
    case Op::add:
    case Op::subtract:
    case Op::multiply:
    case Op::divide:
    case Op::remainder:
      return simplified_arithmetic(node.op, a, b);
    case Op::bit_and:
    case Op::bit_or:
    case Op::bit_xor:
      return simplified_logic(node.op, a, b);
    case Op::bit_not:
      return first.op == Op::bit_not ? std::optional(first.operands[0]) : std::nullopt;
    case Op::shift_left:
    case Op::shift_right:
    case Op::signed_shift_right:
      return simplified_shift(node.op, a, b);
    case Op::equal:
    case Op::less:
    case Op::signed_less:
      return simplified_comparison(node.op, a, b);
    case Op::select:
      if (a == yes || node.operands[1] == b) return node.operands[1];
      if (a == no) return b;
      return node.width == 1 ? std::optional(both(implies(a, node.operands[1]), either(a, b))) : std::nullopt;
    case Op::slice:
      return simplified_slice(a, static_cast<int>(node.value), node.width);
    case Op::concat:
      return constant_value(a) == 0 ? std::optional(resize(b, node.width, false)) : std::nullopt;
    case Op::zero_extend:
    case Op::sign_extend:
      if (first.op == Op::constant && node.op == Op::zero_extend) return constant(first.value, node.width);
      if (first.op != Op::zero_extend && first.op != node.op) return std::nullopt;
      return resize(first.operands[0], node.width, first.op == Op::sign_extend);
    default:
      return std::nullopt;
  }
}

/// The n of `1 << n`, or of a constant that is two to the n.
std::optional<Term> Terms::exponent_of(Term power_of_two) {
  const Node& node = nodes_[power_of_two];
  if (node.op == Op::shift_left && constant_value(node.operands[0]) == 1) return node.operands[1];
  const bool is_power = node.op == Op::constant && node.value != 0 && (node.value & (node.value - 1)) == 0;
  return is_power ? std::optional(constant(numbers::bit_length(node.value) - 1, 8)) : std::nullopt;
}

/// Where `1 << n` is zero, a division by it may give anything.
std::optional<Term> Terms::simplified_arithmetic(Op op, Term a, Term b) {
  const bool commutes = op == Op::add || op == Op::multiply;
  if (commutes && constant_value(a) && !constant_value(b)) return make(op, b, a);
  if (op == Op::add || op == Op::subtract) return constant_value(b) == 0 ? std::optional(a) : std::nullopt;
  if (op == Op::multiply && constant_value(b) == 0) return b;
  if (const std::optional<Term> count = exponent_of(b)) {
    if (op != Op::remainder) return make(op == Op::multiply ? Op::shift_left : Op::shift_right, a, *count);
    const auto bits = static_cast<int>(constant_value(*count).value_or(0));
    if (bits > 0) return resize(slice(a, 0, bits), width(a), false);
    return both(a, invert(make(Op::shift_left, ones(width(a)), *count)));
  }
  const std::optional<Term> count = op == Op::multiply ? exponent_of(a) : std::nullopt;
  return count ? std::optional(make(Op::shift_left, b, *count)) : std::nullopt;
}

std::optional<Term> Terms::simplified_logic(Op op, Term a, Term b) {
  if (constant_value(a) && !constant_value(b)) return make(op, b, a);
  if (a == b) return op == Op::bit_xor ? zero(width(a)) : a;
  if (constant_value(b) == 0) return op == Op::bit_and ? b : a;
  if (width(b) > word_bits || constant_value(b) != numbers::low_bits(width(b))) return std::nullopt;
  return op == Op::bit_and ? a : op == Op::bit_or ? b : invert(a);
}

std::optional<Term> Terms::simplified_shift(Op op, Term a, Term count) {
  if (constant_value(a) == 0) return a;
  const std::optional<Bits> known = constant_value(count);
  if (!known) return std::nullopt;
  const int all = width(a), by = static_cast<int>(std::min<Bits>(*known, op == Op::signed_shift_right ? all - 1 : all));
  if (by == 0) return a;
  if (by == all) return zero(all);
  if (op != Op::shift_left) return resize(slice(a, by, all - by), all, op == Op::signed_shift_right);
  const Term kept = slice(a, 0, all - by);
  return concat(kept, zero(by));
}

std::optional<Term> Terms::simplified_comparison(Op op, Term a, Term b) {
  if (a == b) return op == Op::equal ? yes : no;
  if (op == Op::equal && constant_value(a) && !constant_value(b)) return equal(b, a);
  if (op == Op::less && constant_value(b) == 0) return no;
  const Node &left = nodes_[a], &right = nodes_[b];
  if (op == Op::equal && left.width == 1 && right.op == Op::constant) return b == yes ? a : invert(a);
  if (op == Op::equal && left.op == Op::zero_extend && right.op == Op::constant) {
    const int inner = width(left.operands[0]);
    return right.value > numbers::low_bits(inner) ? no : equal(left.operands[0], constant(right.value, inner));
  }
  const bool are_extended_alike = (left.op == Op::zero_extend || left.op == Op::sign_extend) && left.op == right.op &&
                                  width(left.operands[0]) == width(right.operands[0]);
  if (!are_extended_alike) return std::nullopt;
  return make(op == Op::signed_less && left.op == Op::zero_extend ? Op::less : op, left.operands[0], right.operands[0]);
}

std::optional<Term> Terms::simplified_slice(Term a, int low, int count) {
  const Node& whole = nodes_[a];
  if (count == whole.width) return a;
  if (whole.op == Op::constant) return constant(low < word_bits ? whole.value >> low : 0, count);
  if (whole.op == Op::slice) return slice(whole.operands[0], low + static_cast<int>(whole.value), count);
  if (whole.op != Op::concat && whole.op != Op::zero_extend && whole.op != Op::sign_extend) return std::nullopt;
  const Term lower = whole.operands.back();
  const int seam = width(lower);
  if (low + count <= seam) return slice(lower, low, count);
  if (whole.op == Op::concat) {
    if (low >= seam) return slice(whole.operands[0], low - seam, count);
    const Term upper = slice(whole.operands[0], 0, low + count - seam);
    return concat(upper, slice(lower, low, seam - low));
  }
  const bool is_signed = whole.op == Op::sign_extend;
  if (low >= seam) return resize(is_signed ? top_bit(lower) : no, count, is_signed);
  return resize(slice(lower, low, seam - low), count, is_signed);
}

}  // namespace sluice::floats::sv
