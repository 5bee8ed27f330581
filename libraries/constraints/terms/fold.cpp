// The value of an operation on constants. This is what each operation means.
#include <algorithm>

#include "libraries/constraints/terms/terms.hpp"
#include "libraries/numbers/arithmetic.hpp"

namespace sluice::floats::sv {
namespace {

numbers::Ordinal as_signed(Bits value, int width) {
  const bool is_negative = (value >> (width - 1)) != 0;
  return static_cast<numbers::Ordinal>(is_negative ? value | ~numbers::low_bits(width) : value);
}

numbers::Rounded round_on_host(const FloatOperation& operation, const std::vector<Bits>& x) {
  const Format& format = operation.format;
  const int mode = static_cast<int>(x.back());
  switch (operation.kind) {
    case FloatOperation::Kind::add:
      return numbers::add_rounded(format, x[0], x[1], mode);
    case FloatOperation::Kind::subtract:
      return numbers::subtract_rounded(format, x[0], x[1], mode);
    case FloatOperation::Kind::multiply:
      return numbers::multiply_rounded(format, x[0], x[1], mode);
    case FloatOperation::Kind::divide:
      return numbers::divide_rounded(format, x[0], x[1], mode);
    case FloatOperation::Kind::sqrt:
      return numbers::sqrt_rounded(format, x[0], mode);
    case FloatOperation::Kind::fma:
      return numbers::fma_rounded(format, x[0], x[1], x[2], mode);
    case FloatOperation::Kind::convert:
      break;
  }
  return numbers::convert_rounded(format, operation.from, x[0], mode);
}

Bits integer_result(const Node& node, const std::vector<Bits>& x, int first_width, int last_width) {
  const Bits a = x.front(), b = x.back();
  const int count = static_cast<int>(std::min<Bits>(b, Terms::word_bits - 1));
  const bool shifts_out = b >= Terms::word_bits;
  // clang-format off
  switch (node.op) {
    case Op::add:                return a + b;
    case Op::subtract:           return a - b;
    case Op::multiply:           return a * b;
    case Op::divide:             return b == 0 ? ~Bits{0} : a / b;
    case Op::remainder:          return b == 0 ? a : a % b;
    case Op::bit_and:            return a & b;
    case Op::bit_or:             return a | b;
    case Op::bit_xor:            return a ^ b;
    case Op::bit_not:            return ~a;
    case Op::shift_left:         return shifts_out ? 0 : a << count;
    case Op::shift_right:        return shifts_out ? 0 : a >> count;
    case Op::signed_shift_right: return static_cast<Bits>(as_signed(a, first_width) >> count);
    case Op::equal:              return a == b;
    case Op::less:               return a < b;
    case Op::signed_less:        return as_signed(a, first_width) < as_signed(b, last_width);
    case Op::select:             return a != 0 ? x[1] : x[2];
    case Op::slice:              return a >> static_cast<int>(node.value);
    case Op::concat:             return a << last_width | b;
    case Op::sign_extend:        return static_cast<Bits>(as_signed(a, first_width));
    default:                     return a;
  }
  // clang-format on
}

}  // namespace

std::optional<Term> Terms::folded(const Node& node) {
  if (node.operands.empty() || node.op == Op::rounded || node.width > word_bits) return std::nullopt;
  if (const std::optional<Term> value = folded_float(node)) return value;
  std::vector<Bits> values;
  for (const Term operand : node.operands) {
    if (nodes_[operand].op != Op::constant || width(operand) > word_bits) return std::nullopt;
    values.push_back(nodes_[operand].value);
  }
  return constant(integer_result(node, values, width(node.operands.front()), width(node.operands.back())), node.width);
}

std::optional<Term> Terms::folded_float(const Node& node) {
  const Node& first = nodes_[node.operands[0]];
  if (node.op == Op::from_integer && first.op == Op::constant)
    return constant(numbers::from_integer(float_operation(node).format, as_signed(first.value, first.width)),
                    node.width);
  if (node.op == Op::to_integer && first.op == Op::constant) {
    const auto nearest =
        numbers::to_integer(float_operation(node).format, first.value, numbers::Rounding::nearest_away);
    return constant(static_cast<Bits>(nearest), node.width);
  }
  if (first.op != Op::rounded) return std::nullopt;
  std::vector<Bits> values;
  for (const Term operand : first.operands) {
    if (nodes_[operand].op != Op::constant) return std::nullopt;
    values.push_back(nodes_[operand].value);
  }
  spend(100);
  const numbers::Rounded rounded = round_on_host(float_operation(first), values);
  return constant(node.op == Op::result  ? rounded.bits
                  : node.op == Op::flags ? rounded.flags
                                         : rounded.tail,
                  node.width);
}

}  // namespace sluice::floats::sv
