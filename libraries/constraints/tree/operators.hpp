// The operators and functions of the language, and how each gets its type.
#pragma once

#include <string_view>

namespace sluice::floats::tree {

enum class Operator {
  negate,
  add,
  subtract,
  multiply,
  divide,
  remainder,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,
  arithmetic_shift_left,
  arithmetic_shift_right,
  less,
  at_most,
  greater,
  at_least,
  equal,
  unequal,
  logical_not,
  logical_and,
  logical_or,
  implies,
  conditional,
  abs,
  min,
  max,
  sqrt,
  fma,
  ulps,
  sign,
  exponent,
  mantissa,
};

/// How the type of a result follows from those of the operands. For integers this is IEEE 1800's table 11-21.
enum class TypeRule {
  common,          ///< The common type of the operands
  common_integer,  ///< The same, and floats are refused
  common_float,    ///< Their common format, and integers are converted
  shift,           ///< That of the left operand, and floats are refused
  truth,           ///< One unsigned bit
  arms,            ///< The common type of all but the first
  steps,           ///< The format of the first. The second is an integer
  field,           ///< Unsigned, and as wide as that field of the operand's format
};

struct OperatorInfo {
  Operator op;
  std::string_view spelling;
  int operand_count;
  TypeRule rule;
};

const OperatorInfo& info(Operator op);
/// There is one for each operator and function that the parser lets through.
const OperatorInfo& operator_spelt(std::string_view spelling, int operand_count);

}  // namespace sluice::floats::tree
