#include "libraries/constraints/tree/operators.hpp"

#include <stdexcept>

namespace sluice::floats::tree {
namespace {

constexpr OperatorInfo operators[] = {
    {Operator::negate, "-", 1, TypeRule::common},
    {Operator::add, "+", 2, TypeRule::common},
    {Operator::subtract, "-", 2, TypeRule::common},
    {Operator::multiply, "*", 2, TypeRule::common},
    {Operator::divide, "/", 2, TypeRule::common},
    {Operator::remainder, "%", 2, TypeRule::common_integer},
    {Operator::bit_and, "&", 2, TypeRule::common_integer},
    {Operator::bit_or, "|", 2, TypeRule::common_integer},
    {Operator::bit_xor, "^", 2, TypeRule::common_integer},
    {Operator::shift_left, "<<", 2, TypeRule::shift},
    {Operator::shift_right, ">>", 2, TypeRule::shift},
    {Operator::arithmetic_shift_left, "<<<", 2, TypeRule::shift},
    {Operator::arithmetic_shift_right, ">>>", 2, TypeRule::shift},
    {Operator::less, "<", 2, TypeRule::truth},
    {Operator::at_most, "<=", 2, TypeRule::truth},
    {Operator::greater, ">", 2, TypeRule::truth},
    {Operator::at_least, ">=", 2, TypeRule::truth},
    {Operator::equal, "==", 2, TypeRule::truth},
    {Operator::unequal, "!=", 2, TypeRule::truth},
    {Operator::logical_not, "!", 1, TypeRule::truth},
    {Operator::logical_and, "&&", 2, TypeRule::truth},
    {Operator::logical_or, "||", 2, TypeRule::truth},
    {Operator::implies, "->", 2, TypeRule::truth},
    {Operator::conditional, "?", 3, TypeRule::arms},
    {Operator::abs, "$abs", 1, TypeRule::common},
    {Operator::min, "$min", 2, TypeRule::common},
    {Operator::max, "$max", 2, TypeRule::common},
    {Operator::sqrt, "$sqrt", 1, TypeRule::common_float},
    {Operator::fma, "$fma", 3, TypeRule::common_float},
    {Operator::ulps, "$ulps", 2, TypeRule::steps},
    {Operator::sign, "$sign", 1, TypeRule::field},
    {Operator::exponent, "$exponent", 1, TypeRule::field},
    {Operator::mantissa, "$mantissa", 1, TypeRule::field},
};

}  // namespace

const OperatorInfo& info(Operator op) {
  for (const OperatorInfo& row : operators)
    if (row.op == op) return row;
  throw std::logic_error("an operator has no row in the table of operators");
}

const OperatorInfo& operator_spelt(std::string_view spelling, int operand_count) {
  for (const OperatorInfo& row : operators)
    if (row.spelling == spelling && row.operand_count == operand_count) return row;
  throw std::logic_error("the parser reads an operator that the table of operators lacks");
}

}  // namespace sluice::floats::tree
