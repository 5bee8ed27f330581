// Expressions that have a value. Those that are true or false are in conditions.cpp.
#include "libraries/constraints/lowering/expressions.hpp"

#include <fmt/format.h>

#include <sluice/error.hpp>

#include "libraries/numbers/text.hpp"

namespace sluice::floats {
namespace {

using Kind = Expression::Kind;
using numbers::Rounding;

bool reads_a_field(const Expression& call) {
  return call.text == "$sign" || call.text == "$exponent" || call.text == "$mantissa";
}

Op integer_op(std::string_view symbol) {
  static const std::map<std::string_view, Op> ops{
      {"+", Op::add},         {"-", Op::subtract},     {"*", Op::multiply},     {"/", Op::divide},
      {"%", Op::remainder},   {"&", Op::bit_and},      {"|", Op::bit_or},       {"^", Op::bit_xor},
      {"<<", Op::shift_left}, {"<<<", Op::shift_left}, {">>", Op::shift_right}, {">>>", Op::shift_right}};
  return ops.at(symbol);
}

}  // namespace

Expressions::Typing Expressions::typing(const Expression& expression) {
  const auto known = typings_.find(&expression);
  if (known != typings_.end()) return known->second;
  const Typing inferred = infer(expression);
  return typings_[&expression] = inferred;
}

Expressions::Typing Expressions::infer(const Expression& expression) {
  const auto of = [](const ScalarType& type) { return type.is_float() ? Typing{true, type} : Typing{}; };
  if (is_condition(expression)) return {};
  switch (expression.kind) {
    case Kind::real:
    case Kind::corner:
      return {true};
    case Kind::name: {
      const Variable* variable = variable_named(expression);
      return variable ? of(variable->declaration->type.scalar) : Typing{};
    }
    case Kind::index:
      return typing(expression.operands[0]);
    case Kind::cast:
      return of(expression.type);
    case Kind::unary:
    case Kind::binary:
      return widest(expression, 0);
    case Kind::conditional:
      return widest(expression, 1);
    case Kind::call:
      if (reads_a_field(expression)) return {};
      if (expression.text == "$ulps") return {true, typing(expression.operands[0]).format};
      if (expression.text == "$sqrt" || expression.text == "$fma") return {true, widest(expression, 0).format};
      return widest(expression, 0);
    default:
      return {};
  }
}

Expressions::Typing Expressions::widest(const Expression& whole, std::size_t first_operand) {
  Typing result;
  std::vector<Format> formats;
  for (std::size_t i = first_operand; i < whole.operands.size(); ++i) {
    const Typing operand = typing(whole.operands[i]);
    result.floating |= operand.floating;
    if (!operand.format) continue;
    formats.push_back(*operand.format);
    if (!result.format || holds(*operand.format, *result.format)) result.format = operand.format;
  }
  for (const Format& format : formats)
    if (result.format && !holds(*result.format, format))
      source_.refuse(whole.span, fmt::format("neither {} nor {} holds the other: cast one side, as in `f32'(x)`",
                                             result.format->name(), format.name()));
  return result;
}

Number Expressions::number(const Expression& expression) { return number(expression, default_format); }

Number Expressions::integer(const Expression& expression, std::string_view what) {
  if (typing(expression).floating) source_.refuse(expression.span, fmt::format("{} must be an integer", what));
  return number(expression);
}

Number Expressions::number(const Expression& expression, const Format& context) {
  if (is_condition(expression)) return Arithmetic::integer(graph_.select(condition(expression), Graph::yes, Graph::no));
  switch (expression.kind) {
    case Kind::integer:
      return Arithmetic::integer(graph_.constant(expression.value));
    case Kind::real:
      return literal(expression, context, Rounding::nearest);
    case Kind::name:
      return name(expression);
    case Kind::corner: {
      const Interval keys = corner(expression, context);
      if (keys.low != keys.high || !ordered_keys(context).contains(keys.low))
        source_.refuse(expression.span,
                       fmt::format("`{0}` is a set of encodings, not a value: write `x inside {{{0}}}`",
                                   source_.text(expression.span)));
      return math_.encoded(context, graph_.constant(keys.low));
    }
    case Kind::unary:
      return math_.negate(number(expression.operands[0], context));
    case Kind::binary:
      return arithmetic(expression, context);
    case Kind::call:
      return call(expression, context);
    case Kind::conditional: {
      const Id test = condition(expression.operands[0]);
      if (!graph_.constant_value(test)) {
        const std::vector<Number> arms = operands(expression, 1, context);
        return math_.select(test, arms[0], arms[1]);
      }
      const Expression& arm = expression.operands[test == Graph::yes ? 1 : 2];
      const Typing type = typing(expression);
      return type.floating ? in_format(arm, type.format.value_or(context)) : number(arm);
    }
    case Kind::cast:
      return expression.type.is_float() ? in_format(expression.operands[0], expression.type)
                                        : math_.to_integer(number(expression.operands[0]), expression.type);
    case Kind::size: {
      const Variable& variable = array(expression.operands[0]);
      return variable.size_slot >= 0 ? slot(variable.size_slot) : Arithmetic::integer(graph_.constant(variable.length));
    }
    default: {
      const Variable* base = variable_named(expression.operands[0]);
      return base && base->declaration->shape != Declaration::Shape::scalar ? element(expression)
                                                                            : part_select(expression);
    }
  }
}

Number Expressions::literal(const Expression& expression, const Format& format, Rounding rounding) {
  graph_.budget().spend(100 + expression.text.size());
  const numbers::Bits bits = numbers::parse_literal(format, expression.text, rounding).value_or(0);
  return math_.encoded(format, graph_.constant(key_of(format, bits)));
}

Number Expressions::in_format(const Expression& expression, const Format& format) {
  if (expression.kind == Kind::integer) return literal(expression, format, Rounding::nearest);
  return math_.convert(number(expression, format), format);
}

std::vector<Number> Expressions::operands(const Expression& whole, std::size_t first_operand, const Format& context) {
  const Typing type = typing(whole);
  std::vector<Number> values;
  for (std::size_t i = first_operand; i < whole.operands.size(); ++i)
    values.push_back(type.floating ? in_format(whole.operands[i], type.format.value_or(context))
                                   : number(whole.operands[i]));
  return values;
}

Number Expressions::arithmetic(const Expression& expression, const Format& context) {
  const std::string& symbol = expression.text;
  std::vector<Number> values = operands(expression, 0, context);
  if (!values[0].format) return math_.apply(integer_op(symbol), values);
  if (symbol == "-") values[1] = math_.negate(values[1]);
  if (symbol == "+" || symbol == "-") return math_.apply(Op::float_add, values);
  if (symbol != "*" && symbol != "/") source_.refuse(expression.span, fmt::format("`{}` takes integers", symbol));
  return math_.apply(symbol == "*" ? Op::float_multiply : Op::float_divide, values);
}

Number Expressions::call(const Expression& expression, const Format& context) {
  const std::string& function = expression.text;
  const Expression& first = expression.operands[0];
  if (reads_a_field(expression)) {
    if (!typing(first).format)
      source_.refuse(first.span, fmt::format("`{}` takes a float of a known format", function));
    const Number x = number(first);
    return function == "$sign" ? math_.sign(x) : function == "$exponent" ? math_.exponent(x) : math_.mantissa(x);
  }
  if (function == "$ulps") {
    const Number x = in_format(first, typing(first).format.value_or(context));
    return math_.ulps(x, integer(expression.operands[1], "the number of steps"));
  }
  const std::vector<Number> values = operands(expression, 0, context);
  if (function == "$abs") return math_.abs(values[0]);
  if (function == "$min" || function == "$max")
    return math_.extreme(function == "$min" ? Op::min : Op::max, values[0], values[1]);
  return math_.apply(function == "$sqrt" ? Op::float_sqrt : Op::float_fma, values);
}

const Variable* Expressions::variable_named(const Expression& expression) const {
  const auto hides = [&](const auto& index) { return index.first == expression.text; };
  if (expression.kind != Kind::name || std::ranges::any_of(indices_, hides)) return nullptr;
  const auto found = variables_.find(expression.text);
  return found == variables_.end() ? nullptr : &found->second;
}

void Expressions::refuse_name(const Expression& expression) const {
  std::vector<std::string> known;
  known.reserve(variables_.size());
  for (const auto& entry : variables_) known.push_back(entry.first);
  for (const auto& entry : syntax_.enumerators) known.push_back(entry.first);
  for (const auto& entry : indices_) known.push_back(entry.first);
  source_.refuse(expression.span,
                 fmt::format("`{}` is not declared{}", expression.text, did_you_mean(expression.text, known)));
}

Number Expressions::slot(int number, Id is_missing) {
  const Slot& drawn = model_.slots[number];
  const Interval range = drawn.type.is_float() ? all_keys(drawn.type) : hull(drawn.keys);
  return math_.encoded(drawn.type, graph_.variable(number, range), is_missing);
}

Number Expressions::name(const Expression& expression) {
  for (auto index = indices_.rbegin(); index != indices_.rend(); ++index) {
    if (index->first != expression.text) continue;
    ++index_uses_;
    return Arithmetic::integer(graph_.constant(index->second));
  }
  if (const auto found = syntax_.enumerators.find(expression.text); found != syntax_.enumerators.end())
    return Arithmetic::integer(graph_.constant(found->second));
  const Variable* variable = variable_named(expression);
  if (!variable) refuse_name(expression);
  if (variable->declaration->shape != Declaration::Shape::scalar)
    source_.refuse(expression.span,
                   fmt::format("`{0}` is an array: name an element, as in `foreach ({0}[i])`", expression.text));
  return slot(variable->first_slot);
}

const Variable& Expressions::array(const Expression& name) const {
  const Variable* variable = variable_named(name);
  if (name.kind == Kind::name && !variable) refuse_name(name);
  if (!variable || variable->declaration->shape == Declaration::Shape::scalar)
    source_.refuse(name.span, "this is not an array");
  return *variable;
}

Id Expressions::has_element(const Variable& array, int element) {
  return array.size_slot < 0 ? Graph::yes : graph_.less(graph_.constant(element), slot(array.size_slot).key);
}

Number Expressions::element(const Expression& expression) {
  const Variable& variable = array(expression.operands[0]);
  if (expression.kind == Kind::slice) source_.refuse(expression.span, "array slices are not supported");
  if (variable.first_slot < 0) throw LeftOut{};
  const Number index = integer(expression.operands[1], "an index");
  std::optional<Integer> at = graph_.constant_value(index.key);
  if (const auto assumed = assumed_.find(index.key); assumed != assumed_.end()) at = assumed->second;
  if (!at) throw RandomIndex{index, variable.length};
  if (*at >= variable.length && variable.size_slot >= 0) return slot(variable.first_slot, Graph::yes);
  if (*at < 0 || *at >= variable.length)
    source_.refuse(expression.span, fmt::format("`{}` has no element {}{}", variable.declaration->name, *at,
                                                indices_.empty() ? "" : "; leave that round out with an `if`"));
  const int number = static_cast<int>(*at);
  return slot(variable.first_slot + number,
              graph_.any({index.is_missing, graph_.negation(has_element(variable, number))}));
}

Number Expressions::part_select(const Expression& expression) {
  const Expression& whole = expression.operands[0];
  if (typing(whole).floating)
    source_.refuse(expression.span, "a float's bits are read with `$sign`, `$exponent` and `$mantissa`");
  const Number base = number(whole), high = integer(expression.operands[1], "a bit number");
  const Number low = integer(expression.operands.back(), "a bit number");
  const Variable* variable = variable_named(whole.kind == Kind::index ? whole.operands[0] : whole);
  const int width = variable ? variable->declaration->type.scalar.bits : 64;
  const std::optional<Integer> top = graph_.constant_value(high.key), bottom = graph_.constant_value(low.key);
  if (expression.kind == Kind::slice && (!top || !bottom))
    source_.refuse(expression.span, "the ends of a part-select must be constants");
  if (top && bottom && (*bottom < 0 || *top < *bottom || *top >= width))
    source_.refuse(expression.span, fmt::format("this value's bits are `[{}:0]`", width - 1));
  const int count = top && bottom ? static_cast<int>(*top - *bottom) + 1 : 1;
  const Number mask = Arithmetic::integer(graph_.constant(static_cast<Integer>(numbers::low_bits(count))));
  return math_.apply(Op::bit_and, {math_.apply(Op::shift_right, {base, low}), mask});
}

}  // namespace sluice::floats
