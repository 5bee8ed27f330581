#include "libraries/constraints/tree/constants.hpp"

#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::tree {
namespace {

std::optional<Integer> binary_value(Operator op, Integer a, Integer b) {
  const bool is_shift_count = b >= 0 && b < int_type.bits;
  if (op == Operator::add) return a + b;
  if (op == Operator::subtract) return a - b;
  if (op == Operator::multiply) return a * b;
  if (op == Operator::divide && b != 0) return a / b;
  if (op == Operator::remainder && b != 0) return a % b;
  if (op == Operator::shift_left && is_shift_count) return a << b;
  if (op == Operator::shift_right && is_shift_count) return a >> b;
  return std::nullopt;
}

std::optional<Integer> constant_value(const Expression& expression) {
  if (expression.kind == Expression::Kind::integer || expression.kind == Expression::Kind::enumerator)
    return expression.value;
  if (expression.kind != Expression::Kind::operation || expression.operands.size() != 2) return std::nullopt;
  const std::optional<int> a = small_constant(expression.operands[0]), b = small_constant(expression.operands[1]);
  return a && b ? binary_value(expression.op, *a, *b) : std::nullopt;
}

}  // namespace

std::optional<int> small_constant(const Expression& expression) {
  const std::optional<Integer> value = constant_value(expression);
  if (!value || *value < lowest_value(int_type) || *value > highest_value(int_type)) return std::nullopt;
  return static_cast<int>(*value);
}

}  // namespace sluice::floats::tree
