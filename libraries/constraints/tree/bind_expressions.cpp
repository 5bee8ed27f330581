// Binds the names in expressions, and gives each expression its type.
#include <fmt/format.h>

#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/constraints/tree/binder.hpp"
#include "libraries/constraints/tree/constants.hpp"

namespace sluice::floats::tree {
namespace {

using Kind = Expression::Kind;

Type one_bit() { return Type::integer(1, false); }

Expression leaf(Kind kind, const syntax::Expression& written, const Type& type) {
  return {.kind = kind,
          .span = written.span,
          .type = type,
          .value = written.value,
          .text = written.text,
          .negated = written.negated};
}

Expression corner_leaf(const syntax::Expression& written) {
  Expression result = leaf(Kind::corner, written, Type::floating(std::nullopt));
  result.corner = corner_named(written.text).value_or(numbers::Corner::zero);
  return result;
}

/// The standard wants constant ends. Release 1 also reads `x[i + 3 : i]` in a loop, which counts as wide as `x`.
int part_width(const Expression& base, const Expression& high, const Expression& low) {
  const std::optional<int> top = small_constant(high), bottom = small_constant(low);
  const bool is_known = top && bottom && 0 <= *bottom && *bottom <= *top && *top < highest_value(int_type);
  return is_known ? *top - *bottom + 1 : base.type.width;
}

int field_width(Operator field, const numbers::Format& format) {
  if (field == Operator::sign) return 1;
  return field == Operator::exponent ? format.exponent_bits : format.mantissa_bits();
}

/// A mistake in a part stands for the whole expression. Its own message still points at the part.
Expression in_place_of(SourceRange whole, Expression mistake) {
  mistake.span = whole;
  return mistake;
}

Type as_float(const Type& type) { return type.is_integer() ? Type::floating(std::nullopt) : type; }

}  // namespace

Expression Binder::expression(const syntax::Expression& written) {
  using Written = syntax::Expression::Kind;
  switch (written.kind) {
    case Written::integer:
      return leaf(Kind::integer, written, Type::of(written.type));
    case Written::real:
      return leaf(Kind::real, written, Type::floating(std::nullopt));
    case Written::corner:
      return corner_leaf(written);
    case Written::open_end:
      return leaf(Kind::open_end, written, {});
    case Written::name:
      return name(written);
    case Written::size:
      return size(written);
    case Written::index:
    case Written::slice:
      if (const std::optional<int> array = array_named(written.operands[0])) return element(written, *array);
      return bits(written);
    case Written::cast:
      return with_operands(Kind::cast, written, Type::of(written.type));
    case Written::inside:
      return with_operands(Kind::inside, written, one_bit());
    case Written::range:
      return with_operands(Kind::range, written, {});
    case Written::unary:
    case Written::binary:
    case Written::conditional:
    case Written::call:
      break;
  }
  return operation(written);
}

Expression Binder::integer(const syntax::Expression& written, std::string_view what) {
  Expression result = expression(written);
  if (result.type.is_integer()) return result;
  return wrong_type(result.type, written.span, fmt::format("{} must be an integer", what));
}

Expression Binder::with_operands(Kind kind, const syntax::Expression& written, const Type& type) {
  Expression result{kind, written.span, type};
  result.operands.reserve(written.operands.size());
  for (const syntax::Expression& operand : written.operands) result.operands.push_back(expression(operand));
  return result;
}

Expression Binder::name(const syntax::Expression& written) {
  if (const std::optional<int> loop = loop_named(written.text))
    return {.kind = Kind::loop_index, .span = written.span, .type = Type::of(int_type), .target = *loop};
  if (const auto found = tree_.enumerators.find(written.text); found != tree_.enumerators.end()) {
    Expression result = leaf(Kind::enumerator, written, Type::of(found->second.type));
    result.value = found->second.value;
    return result;
  }
  const std::optional<int> variable = variable_named(written);
  if (!variable) return undeclared(written);
  Expression result{.kind = Kind::variable, .span = written.span, .target = *variable};
  if (array_named(written))
    result = mistake(written.span,
                     fmt::format("`{0}` is an array: name an element, as in `foreach ({0}[i])`", written.text));
  result.type = Type::of(tree_.variables[*variable].type.scalar);
  return result;
}

Expression Binder::size(const syntax::Expression& written) {
  const std::optional<int> array = array_named(written.operands[0]);
  if (!array) return in_place_of(written.span, not_an_array(written.operands[0]));
  return {.kind = Kind::size, .span = written.span, .type = Type::of(int_type), .target = *array};
}

Expression Binder::element(const syntax::Expression& written, int array) {
  if (written.kind == syntax::Expression::Kind::slice) return mistake(written.span, "array slices are not supported");
  Expression result{Kind::element, written.span, Type::of(tree_.variables[array].type.scalar)};
  result.target = array;
  result.operands.push_back(integer(written.operands[1], "an index"));
  return result;
}

/// A bit-select or a part-select. Both are unsigned, whatever they select from (§11.8.1).
Expression Binder::bits(const syntax::Expression& written) {
  const bool is_part = written.kind == syntax::Expression::Kind::slice;
  Expression base = expression(written.operands[0]);
  if (!base.type.is_integer()) {
    Expression wrong =
        wrong_type(base.type, written.span, "a float's bits are read with `$sign`, `$exponent` and `$mantissa`");
    if (!is_part) wrong.type = base.type;  // Most likely an element was meant.
    return wrong;
  }
  Expression result{is_part ? Kind::part_select : Kind::bit_select, written.span, one_bit()};
  std::vector<Expression>& operands = result.operands;
  operands.push_back(std::move(base));
  for (const syntax::Expression& bit : std::span(written.operands).subspan(1))
    operands.push_back(integer(bit, "a bit number"));
  if (is_part) result.type.width = part_width(operands[0], operands[1], operands[2]);
  return result;
}

Expression Binder::operation(const syntax::Expression& written) {
  const OperatorInfo& row = operator_spelt(written.text, static_cast<int>(written.operands.size()));
  Expression result = row.rule == TypeRule::steps ? steps(written) : with_operands(Kind::operation, written, {});
  result.op = row.op;
  if (row.rule == TypeRule::field) return field(std::move(result));
  result.type = result_type(result);
  const bool takes_integers = row.rule == TypeRule::common_integer || row.rule == TypeRule::shift;
  if (takes_integers && result.type.is_float()) {
    result.kind = Kind::mistake;
    result.target = record({written.span, fmt::format("`{}` takes integers", row.spelling)});
  }
  return result;
}

Expression Binder::steps(const syntax::Expression& written) {
  Expression result{Kind::operation, written.span};
  result.operands.push_back(expression(written.operands[0]));
  result.operands.push_back(integer(written.operands[1], "the number of steps"));
  return result;
}

Expression Binder::field(Expression call) {
  const Expression& operand = call.operands[0];
  if (!operand.type.format)
    return in_place_of(call.span,
                       wrong_type(operand.type, operand.span,
                                  fmt::format("`{}` takes a float of a known format", info(call.op).spelling)));
  call.type = Type::integer(field_width(call.op, *operand.type.format), false);
  return call;
}

Type Binder::result_type(const Expression& operation) {
  const std::span<const Expression> operands = operation.operands;
  switch (info(operation.op).rule) {
    case TypeRule::truth:
      return one_bit();
    case TypeRule::arms:
      return common_type(operands.subspan(1), operation.span);
    case TypeRule::steps:
      return as_float(operands[0].type);
    case TypeRule::common_float:
      return as_float(common_type(operands, operation.span));
    case TypeRule::shift: {
      const Type both = common_type(operands, operation.span);
      return both.is_integer() ? operands[0].type : both;
    }
    default:
      return common_type(operands, operation.span);
  }
}

Type Binder::common_type(std::span<const Expression> operands, SourceRange span) {
  Type common = operands[0].type;
  for (const Expression& operand : operands) {
    if (operand.type.is_clash()) return operand.type;
    common = wider(common, operand.type);
  }
  for (const Expression& operand : operands) {
    const std::optional<numbers::Format>& format = operand.type.format;
    if (common.format && format && !holds(*common.format, *format))
      return Type::clash(record({span, fmt::format("neither {} nor {} holds the other: cast one side, as in `f32'(x)`",
                                                   common.format->name(), format->name())}));
  }
  return common;
}

int Binder::record(Mistake mistake) {
  mistake.loop = loop_;
  tree_.mistakes.push_back(std::move(mistake));
  return static_cast<int>(tree_.mistakes.size()) - 1;
}

/// It passes for an `int`, so that what stands around it can be typed.
Expression Binder::mistake(SourceRange span, std::string message) {
  return {
      .kind = Kind::mistake, .span = span, .type = Type::of(int_type), .target = record({span, std::move(message)})};
}

/// Where the type that was `found` is itself a mistake, that one stands in place of `message`.
Expression Binder::wrong_type(const Type& found, SourceRange span, std::string message) {
  if (!found.is_clash()) return mistake(span, std::move(message));
  return {.kind = Kind::mistake, .span = span, .type = Type::of(int_type), .target = found.mistake};
}

Expression Binder::undeclared(const syntax::Expression& name) {
  Expression result = mistake(name.span, fmt::format("`{}` is not declared", name.text));
  tree_.mistakes[result.target].unknown_name = name.text;
  return result;
}

Expression Binder::not_an_array(const syntax::Expression& written) {
  if (written.kind == syntax::Expression::Kind::name && !variable_named(written)) return undeclared(written);
  return mistake(written.span, "this is not an array");
}

}  // namespace sluice::floats::tree
