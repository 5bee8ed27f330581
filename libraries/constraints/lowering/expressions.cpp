// Expressions that have a value. Those that are true or false are in conditions.cpp.
#include "libraries/constraints/lowering/expressions.hpp"

#include <fmt/format.h>

#include <stdexcept>

#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::floats::lowering {
namespace {

using Kind = Expression::Kind;
using numbers::Rounding;

/// How many bits a select may name: those of the variable, or 64 of any other value.
int selectable_bits(const Expression& base) {
  const bool is_bit_of_variable = base.kind == Kind::bit_select && base.operands[0].kind == Kind::variable;
  if (is_bit_of_variable) return base.operands[0].type.width;
  return base.kind == Kind::variable || base.kind == Kind::element ? base.type.width : 64;
}

}  // namespace

const tree::Type& Expressions::type_of(const Expression& expression) const {
  if (expression.type.is_clash()) refuse_mistake(expression.type.mistake);
  return expression.type;
}

void Expressions::refuse_mistake(int mistake) const {
  source_.refuse(tree_.mistakes[mistake].span, explain(tree_, tree_.mistakes[mistake]));
}

std::optional<Number> Expressions::number(const Expression& expression, const Format& context) {
  switch (expression.kind) {
    case Kind::integer:
    case Kind::enumerator:
      return Arithmetic::integer(graph_.constant(expression.value));
    case Kind::real:
      return literal(expression, context, Rounding::nearest);
    case Kind::corner:
      return corner_value(expression, context);
    case Kind::variable:
      return slot(placement(expression.target).first_slot);
    case Kind::loop_index:
      ++loop_index_uses_;
      return Arithmetic::integer(graph_.constant(rounds_.at(expression.target)));
    case Kind::size: {
      const Placement& array = placement(expression.target);
      return array.has_size_slot() ? slot(array.size_slot) : Arithmetic::integer(graph_.constant(array.length));
    }
    case Kind::element:
      return element(expression);
    case Kind::bit_select:
    case Kind::part_select:
      return selected_bits(expression);
    case Kind::operation:
      return operation(expression, context);
    case Kind::cast:
      return cast(expression);
    case Kind::inside:
      return truth_value(expression);
    case Kind::mistake:
      if (!operands(expression, 0, context)) return std::nullopt;
      refuse_mistake(expression.target);
    case Kind::range:
    case Kind::open_end:
      break;
  }
  throw std::logic_error("a range has no value");
}

Number Expressions::literal(const Expression& expression, const Format& format, Rounding rounding) {
  graph_.budget().spend(100 + expression.text.size());
  const numbers::Bits bits = numbers::parse_literal(format, expression.text, rounding).value_or(0);
  return math_.encoded(format, graph_.constant(key_of(format, bits)));
}

Number Expressions::corner_value(const Expression& expression, const Format& format) {
  const Interval keys = corner(expression, format);
  if (keys.low != keys.high || !ordered_keys(format).contains(keys.low))
    source_.refuse(expression.span, fmt::format("`{0}` is a set of encodings, not a value: write `x inside {{{0}}}`",
                                                source_.text(expression.span)));
  return math_.encoded(format, graph_.constant(keys.low));
}

Number Expressions::slot(int number, Id is_missing) {
  const Slot& drawn = model_.slots[number];
  const Interval range = drawn.type.is_float() ? all_keys(drawn.type) : hull(drawn.keys);
  return math_.encoded(drawn.type, graph_.variable(number, range), is_missing);
}

std::optional<Number> Expressions::in_format(const Expression& expression, const Format& format) {
  if (expression.kind == Kind::integer) return literal(expression, format, Rounding::nearest);
  const std::optional<Number> value = number(expression, format);
  if (!value) return std::nullopt;
  return math_.convert(*value, format);
}

/// In the format of the whole, if that is a float.
std::optional<Number> Expressions::operand(const Expression& whole, std::size_t which, const Format& context) {
  const tree::Type& type = type_of(whole);
  const Expression& part = whole.operands[which];
  return type.is_float() ? in_format(part, type.format.value_or(context)) : number(part);
}

std::optional<std::vector<Number>> Expressions::operands(const Expression& whole, std::size_t first,
                                                         const Format& context) {
  std::vector<Number> values;
  for (std::size_t which = first; which < whole.operands.size(); ++which) {
    const std::optional<Number> value = operand(whole, which, context);
    if (!value) return std::nullopt;
    values.push_back(*value);
  }
  return values;
}

std::optional<Number> Expressions::operation(const Expression& expression, const Format& context) {
  if (expression.is_condition()) return truth_value(expression);
  if (expression.is(Operator::conditional)) return conditional(expression, context);
  if (expression.is(Operator::ulps)) return ulps(expression, context);
  if (info(expression.op).rule == tree::TypeRule::field) return field(expression);
  if (expression.is(Operator::negate)) {
    const std::optional<Number> value = number(expression.operands[0], context);
    if (!value) return std::nullopt;
    return math_.negate(*value);
  }
  const std::optional<std::vector<Number>> values = operands(expression, 0, context);
  if (!values) return std::nullopt;
  return arithmetic(expression.op, *values);
}

/// The operands are all integers, or all of one format.
Number Expressions::arithmetic(Operator op, const std::vector<Number>& operands) {
  const bool on_floats = operands[0].format.has_value();
  switch (op) {
    case Operator::add:
      return math_.apply(on_floats ? Op::float_add : Op::add, operands);
    case Operator::subtract:
      return on_floats ? math_.apply(Op::float_add, {operands[0], math_.negate(operands[1])})
                       : math_.apply(Op::subtract, operands);
    case Operator::multiply:
      return math_.apply(on_floats ? Op::float_multiply : Op::multiply, operands);
    case Operator::divide:
      return math_.apply(on_floats ? Op::float_divide : Op::divide, operands);
    case Operator::remainder:
      return math_.apply(Op::remainder, operands);
    case Operator::bit_and:
      return math_.apply(Op::bit_and, operands);
    case Operator::bit_or:
      return math_.apply(Op::bit_or, operands);
    case Operator::bit_xor:
      return math_.apply(Op::bit_xor, operands);
    case Operator::shift_left:
    case Operator::arithmetic_shift_left:
      return math_.apply(Op::shift_left, operands);
    case Operator::shift_right:
    case Operator::arithmetic_shift_right:
      return math_.apply(Op::shift_right, operands);
    case Operator::abs:
      return math_.abs(operands[0]);
    case Operator::min:
      return math_.extreme(Op::min, operands[0], operands[1]);
    case Operator::max:
      return math_.extreme(Op::max, operands[0], operands[1]);
    case Operator::sqrt:
      return math_.apply(Op::float_sqrt, operands);
    case Operator::fma:
      return math_.apply(Op::float_fma, operands);
    default:
      throw std::logic_error(fmt::format("`{}` has no lowering", info(op).spelling));
  }
}

std::optional<Number> Expressions::truth_value(const Expression& expression) {
  const std::optional<Id> is_true = condition(expression);
  if (!is_true) return std::nullopt;
  return Arithmetic::integer(graph_.select(*is_true, Graph::one, Graph::zero));
}

std::optional<Number> Expressions::conditional(const Expression& expression, const Format& context) {
  const std::optional<Id> test = condition(expression.operands[0]);
  if (!test) return std::nullopt;
  // The other arm may name an element that the test has just ruled out.
  if (graph_.constant_value(*test)) return operand(expression, *test == Graph::yes ? 1 : 2, context);
  const std::optional<std::vector<Number>> arms = operands(expression, 1, context);
  if (!arms) return std::nullopt;
  return math_.select(*test, arms->front(), arms->back());
}

std::optional<Number> Expressions::ulps(const Expression& expression, const Format& context) {
  const std::optional<Number> start = operand(expression, 0, context);
  if (!start) return std::nullopt;
  const std::optional<Number> steps = number(expression.operands[1]);
  if (!steps) return std::nullopt;
  return math_.ulps(*start, *steps);
}

std::optional<Number> Expressions::field(const Expression& expression) {
  const std::optional<Number> value = number(expression.operands[0]);
  if (!value) return std::nullopt;
  if (expression.is(Operator::sign)) return math_.sign(*value);
  return expression.is(Operator::exponent) ? math_.exponent(*value) : math_.mantissa(*value);
}

std::optional<Number> Expressions::cast(const Expression& expression) {
  const tree::Type& type = expression.type;
  if (type.format) return in_format(expression.operands[0], *type.format);
  const std::optional<Number> value = number(expression.operands[0]);
  if (!value) return std::nullopt;
  return math_.to_integer(*value, integer_of(type.width, type.is_signed));
}

Id Expressions::has_element(const Placement& array, int element) {
  return array.has_size_slot() ? graph_.less(graph_.constant(element), slot(array.size_slot).key) : Graph::yes;
}

std::optional<Number> Expressions::element(const Expression& expression) {
  const Placement& array = placement(expression.target);
  if (array.is_left_out()) return std::nullopt;
  const std::optional<Number> index = number(expression.operands[0]);
  if (!index) return std::nullopt;
  std::optional<Integer> at = graph_.constant_value(index->key);
  if (const auto assumed = assumed_.find(index->key); assumed != assumed_.end()) at = assumed->second;
  if (!at) {
    random_index_ = RandomIndex{*index, array.length};
    return std::nullopt;
  }
  if (*at >= array.length && array.has_size_slot()) return slot(array.first_slot, /*is_missing=*/Graph::yes);
  if (*at < 0 || *at >= array.length)
    source_.refuse(expression.span, fmt::format("`{}` has no element {}{}", tree_.variables[expression.target].name,
                                                *at, rounds_.empty() ? "" : "; leave that round out with an `if`"));
  const int offset = static_cast<int>(*at);
  return slot(array.first_slot + offset, graph_.any({index->is_missing, graph_.negation(has_element(array, offset))}));
}

std::optional<Number> Expressions::selected_bits(const Expression& expression) {
  const std::optional<Number> base = number(expression.operands[0]);
  if (!base) return std::nullopt;
  const std::optional<Number> high = number(expression.operands[1]);
  if (!high) return std::nullopt;
  const std::optional<Number> low = number(expression.operands.back());
  if (!low) return std::nullopt;

  const int width = selectable_bits(expression.operands[0]);
  const std::optional<Integer> top = graph_.constant_value(high->key), bottom = graph_.constant_value(low->key);
  if (expression.kind == Kind::part_select && (!top || !bottom))
    source_.refuse(expression.span, "the ends of a part-select must be constants");
  if (top && bottom && (*bottom < 0 || *top < *bottom || *top >= width))
    source_.refuse(expression.span, fmt::format("this value's bits are `[{}:0]`", width - 1));
  const int count = top && bottom ? static_cast<int>(*top - *bottom) + 1 : 1;
  const Number mask = Arithmetic::integer(graph_.constant(static_cast<Integer>(numbers::low_bits(count))));
  return math_.apply(Op::bit_and, {math_.apply(Op::shift_right, {*base, *low}), mask});
}

}  // namespace sluice::floats::lowering
