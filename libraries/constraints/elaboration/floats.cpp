// Floats that are constants, are spread by bits, or are computed. The others go to afterwards.cpp.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/constraints/tree/types.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::floats::sv {
namespace {

using numbers::Rounding;

std::string mirrored(const std::string& comparison) {
  if (comparison[0] != '<' && comparison[0] != '>') return comparison;
  return (comparison[0] == '<' ? ">" : "<") + comparison.substr(1);
}

}  // namespace

Value Elaborator::real_literal(double number, SourceRange span) {
  if (!std::isfinite(number)) throw Mistake(span, "this constant is not a finite number");
  return {.kind = Value::Kind::literal, .span = span, .text = fmt::format("{:a}", number)};
}

std::optional<double> Elaborator::known_real(const Value& value) {
  if (is_afterwards(value) || value.is(Value::Kind::corner)) return std::nullopt;
  if (value.has_format() && !terms_.constant_value(value.term)) return std::nullopt;
  const std::optional<Bits> bits = terms_.constant_value(in_format(value, numbers::f64_type).term);
  return bits ? std::optional(numbers::to_double(numbers::f64_type, *bits)) : std::nullopt;
}

/// The widest among them, and `f64` if none has one.
Format Elaborator::common_format(const Values& operands, SourceRange span) const {
  std::optional<Format> common;
  for (const Value& operand : operands)
    if (operand.has_format() && (!common || tree::holds(operand.type->format, *common))) common = operand.type->format;
  for (const Value& operand : operands) {
    if (!operand.has_format() || tree::holds(*common, operand.type->format)) continue;
    throw Mistake(span, fmt::format("neither {} nor {} holds the other: cast one side, as in `f32'(x)`", common->name(),
                                    operand.type->format.name()));
  }
  return common.value_or(numbers::f64_type);
}

/// `rounding` is for constants. Other values round to nearest.
Value Elaborator::in_format(const Value& value, const Format& format, Rounding rounding) {
  FloatTerms floats(terms_, format);
  Value result{.span = value.span, .type = float_type(format), .undefined = value.undefined};
  if (value.is(Value::Kind::literal)) {
    terms_.spend(100 + value.text.size());
    result.term = floats.constant(numbers::parse_literal(format, value.text, rounding).value_or(0));
  } else if (value.is(Value::Kind::corner)) {
    const auto encodings = numbers::corner_encodings(format, *corner_named(value.text), value.negated);
    if (!encodings) throw Mistake(value.span, fmt::format("{} has no `{}`", format.name(), value.text));
    if (!is_computing_ && (encodings->first != encodings->last || numbers::is_nan(format, encodings->first)))
      throw Mistake(value.span,
                    fmt::format("`{0}` is a set of encodings, not a value: write `x inside {{{0}}}`", value.text));
    result.term = floats.constant(encodings->first);
  } else if (!value.has_format()) {
    const Value word = settled(value);
    const std::optional<Integer> number = known(word);
    result.undefined = word.undefined;
    result.term = number ? floats.constant(numbers::from_integer(format, *number, rounding))
                         : floats.from_integer(word.term, word.type->is_signed);
  } else if (value.type->format == format) {
    result.term = value.term;
  } else if (needs_solving_afterwards({value})) {
    return cast_afterwards(value, *result.type, value.span);
  } else {
    const Term mode = terms_.constant(terms_.constant_value(value.term) ? static_cast<Bits>(rounding) : 0, mode_bits);
    result.term = floats.result(floats.rounded(FloatOperation::Kind::convert, value.type->format, {value.term}, mode));
  }
  return result;
}

Value Elaborator::float_arithmetic(FloatOperation::Kind kind, const Values& operands, Term mode, SourceRange span) {
  const Format format = common_format(operands, span);
  FloatTerms floats(terms_, format);
  std::vector<Term> encodings, undefined;
  for (const Value& operand : operands) {
    const Value number = in_format(operand, format);
    encodings.push_back(number.term);
    undefined.push_back(number.undefined);
  }
  last_rounded_ = floats.rounded(kind, format, encodings, mode);
  return {.span = span,
          .type = float_type(format),
          .term = floats.result(last_rounded_),
          .undefined = terms_.any(undefined)};
}

Value Elaborator::float_binary(const std::string& symbol, const Values& operands, SourceRange span) {
  using Kind = FloatOperation::Kind;
  static const std::map<std::string_view, Kind> kinds{
      {"+", Kind::add}, {"-", Kind::subtract}, {"*", Kind::multiply}, {"/", Kind::divide}};
  if (symbol == "**") {
    if (const std::optional<Value> value = real_function("$pow", operands, span)) return *value;
  }
  const auto kind = kinds.find(symbol);
  if (kind == kinds.end()) throw Mistake(span, fmt::format("`{}` takes integers", symbol));
  if (needs_solving_afterwards(operands)) return afterwards(syntax::Expression::Kind::binary, symbol, operands, span);
  const Value value = float_arithmetic(kind->second, operands, Terms::no, span);
  // Literals alone are worked out as `real`s, and the result still takes the format that it meets.
  const std::optional<double> number =
      std::ranges::none_of(operands, &Value::has_format) ? known_real(value) : std::nullopt;
  return number && std::isfinite(*number) ? real_literal(*number, span) : value;
}

/// `n < 2.5` is `n < 3`, and needs no float.
std::optional<Value> Elaborator::bound_for_integer(const std::string& symbol, const Value& integer, const Value& real) {
  if (!integer.is_integer() || integer.type->width > cell_bits) return std::nullopt;
  const std::optional<double> number = known_real(real);
  if (!number || !(std::abs(*number) < 0x1p100)) return std::nullopt;
  const Value word = settled(integer);
  if (std::floor(*number) != *number && (symbol == "==" || symbol == "!="))
    return condition(symbol == "==" ? Terms::no : Terms::yes, word.undefined, integer.span);
  const double bound = symbol == "<" || symbol == ">=" ? std::ceil(*number) : std::floor(*number);
  const bool is_near = std::abs(bound) < 0x1p62;
  const TypePointer wide = integer_type(is_near ? cell_bits + 1 : Terms::word_bits, true);
  return integer_comparison(symbol, converted(word, wide),
                            converted(integer_constant(static_cast<Integer>(bound), real.span), wide), integer.span);
}

/// A constant rounds inward for `<=` and `>=`, and to nearest elsewhere.
Value Elaborator::float_comparison(const std::string& symbol, const Value& left, const Value& right, SourceRange span) {
  if (symbol[0] == '>') return float_comparison(mirrored(symbol), right, left, span);
  if (const std::optional<Value> holds = bound_for_integer(symbol, left, right)) return *holds;
  if (const std::optional<Value> holds = bound_for_integer(mirrored(symbol), right, left)) return *holds;
  const bool is_inward = symbol == "<=" && (left.has_format() || right.has_format());
  // An integer that is drawn may have more digits than the float beside it.
  Format format = common_format({left, right}, span);
  for (const Value* side : {&left, &right}) {
    if (!side->is_integer() || known(*side)) continue;
    const bool fits_f64 = side->type->width <= 53 && tree::holds(numbers::f64_type, format);
    format = fits_f64 ? numbers::f64_type : ScalarType::floating(15, 112);
  }
  const Value a = in_format(left, format, is_inward ? Rounding::up : Rounding::nearest);
  const Value b = in_format(right, format, is_inward ? Rounding::down : Rounding::nearest);
  if (is_afterwards(a) || is_afterwards(b)) return afterwards(syntax::Expression::Kind::binary, symbol, {a, b}, span);
  if (symbol == "==" && right.is(Value::Kind::corner) && right.text == "$inf") return in_corner(a, right);
  if (symbol == "==" && left.is(Value::Kind::corner) && left.text == "$inf") return in_corner(b, left);
  FloatTerms floats(terms_, format);
  const Term holds = symbol == "<"    ? floats.less(a.term, b.term)
                     : symbol == "<=" ? floats.at_most(a.term, b.term)
                                      : floats.equal(a.term, b.term);
  return condition(symbol == "!=" ? terms_.invert(holds) : holds, terms_.either(a.undefined, b.undefined), span);
}

/// For the constraint `x == -0.0`, which asks for that very zero.
std::optional<Value> Elaborator::very_zero(const Value& subject, const Value& zero) {
  if (!subject.has_format() || is_afterwards(subject) || !zero.is(Value::Kind::literal)) return std::nullopt;
  if (known_real(zero) != 0.0) return std::nullopt;
  return condition(terms_.equal(subject.term, in_format(zero, subject.type->format).term), subject.undefined,
                   zero.span);
}

Value Elaborator::negated_float(const Value& operand, SourceRange span) {
  Value result = operand;
  result.span = span;
  result.negated = !operand.negated;
  if (operand.is(Value::Kind::literal))
    result.text = operand.text.starts_with('-') ? operand.text.substr(1) : "-" + operand.text;
  if (operand.has_format()) result.term = FloatTerms(terms_, operand.type->format).negate(operand.term);
  return result;
}

/// Naming a corner is what lets a float be NaN or infinite, where the statement applies.
Value Elaborator::in_corner(const Value& subject, const Value& corner) {
  if (!subject.has_format()) throw Mistake(corner.span, "integers have no corner values");
  const Format& format = subject.type->format;
  const auto encodings = numbers::corner_encodings(format, *corner_named(corner.text), corner.negated);
  if (!encodings && is_computing_) return condition(Terms::no, subject.undefined, corner.span);
  if (!encodings)
    throw Mistake(corner.span, fmt::format("{} has no `{}{}`", format.name(), corner.negated ? "-" : "", corner.text));
  const Term matches = FloatTerms(terms_, format).is_among(subject.term, *encodings);
  const auto drawn = encodings_.find(subject.term);
  if (drawn != encodings_.end() && !is_computing_ && !numbers::is_finite(format, encodings->first))
    drawn->second.may_be_special = terms_.either(drawn->second.may_be_special, terms_.both(guard_, matches));
  return condition(matches, subject.undefined, corner.span);
}

/// §6.12.2: ties go away from zero.
Value Elaborator::float_to_integer(const Value& value, const TypePointer& type) {
  if (needs_solving_afterwards({value})) return cast_afterwards(value, *type, value.span);
  const Value number = in_format(value, common_format({value}, value.span));
  const Term nearest = FloatTerms(terms_, number.type->format).to_integer(number.term, type->width);
  return {.span = value.span, .type = type, .term = nearest, .undefined = number.undefined};
}

}  // namespace sluice::floats::sv
