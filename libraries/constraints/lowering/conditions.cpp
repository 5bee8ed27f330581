// Expressions that are true or false: logic, comparisons and `inside`.
#include <fmt/format.h>

#include "libraries/constraints/lowering/expressions.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::floats {
namespace {

using Kind = Expression::Kind;
using numbers::Rounding;

bool is_logic(std::string_view symbol) { return symbol == "&&" || symbol == "||" || symbol == "->"; }
bool is_literal(const Expression& expression) {
  return expression.kind == Kind::integer || expression.kind == Kind::real;
}

bool is_comparison(std::string_view symbol) {
  return symbol == "==" || symbol == "!=" || symbol == "<" || symbol == "<=" || symbol == ">" || symbol == ">=";
}

/// Whether a literal rounds past the largest value of a format that has no infinity to show it.
bool is_beyond(std::string_view text, const Format& format, Rounding rounding) {
  if (numbers::has_infinity(format)) return false;
  const Format roomier = ScalarType::floating(format.exponent_bits + 1, format.mantissa_bits());
  const numbers::Bits rounded = numbers::parse_literal(roomier, text, rounding).value_or(0);
  return numbers::compare(roomier, numbers::abs(roomier, rounded), format, numbers::max_finite(format)) > 0;
}

}  // namespace

bool is_condition(const Expression& expression) {
  return expression.kind == Kind::inside || (expression.kind == Kind::unary && expression.text == "!") ||
         (expression.kind == Kind::binary && (is_logic(expression.text) || is_comparison(expression.text)));
}

Id Expressions::condition(const Expression& expression, bool asserted) {
  const std::vector<Expression>& x = expression.operands;
  if (expression.kind == Kind::conditional) {
    const Id test = condition(x[0]);
    const Id then = test == Graph::no ? Graph::yes : condition(x[1]);
    const Id otherwise = test == Graph::yes ? Graph::yes : condition(x[2]);
    return graph_.all({graph_.any({graph_.negation(test), then}), graph_.any({test, otherwise})});
  }
  if (!is_condition(expression))
    return math_.compare(Relation::unequal, number(expression), Arithmetic::integer(Graph::no));
  if (expression.kind == Kind::unary) return graph_.negation(condition(x[0]));
  if (expression.kind == Kind::binary)
    return is_logic(expression.text) ? logic(expression) : comparison(expression.text, x[0], x[1], asserted);
  std::vector<Id> items;
  for (std::size_t i = 1; i < x.size(); ++i) items.push_back(membership(x[0], x[i], asserted));
  return graph_.any(std::move(items));
}

Id Expressions::logic(const Expression& expression) {
  const bool is_and = expression.text == "&&";
  Id left = condition(expression.operands[0]);
  if (expression.text == "->") left = graph_.negation(left);
  // The right side may name an element that the left side has just ruled out.
  if (left == (is_and ? Graph::no : Graph::yes)) return left;
  return graph_.make(is_and ? Op::all : Op::any, {left, condition(expression.operands[1])});
}

Number Expressions::compared(const Expression& side, const Expression& other, Rounding rounding) {
  const Typing met = typing(other);
  const Format format = met.format.value_or(default_format);
  if (side.kind == Kind::corner && !met.floating) source_.refuse(side.span, "integers have no corner values");
  if (!is_literal(side) || (side.kind == Kind::integer && !met.floating)) return number(side, format);
  if (!is_beyond(side.text, format, rounding)) return literal(side, format, rounding);
  const Interval finite = finite_keys(format);
  const Id key = graph_.constant(side.text.starts_with('-') ? finite.low - 1 : finite.high + 1);
  return {format, key, Graph::no, key};
}

Id Expressions::comparison(std::string_view symbol, const Expression& a, const Expression& b, bool asserted) {
  if (symbol == ">") return comparison("<", b, a, asserted);
  if (symbol == ">=") return comparison("<=", b, a, asserted);
  const bool inward = symbol == "<=" && !(is_literal(a) && is_literal(b));
  const Number left = compared(a, b, inward ? Rounding::up : Rounding::nearest);
  const Number right = compared(b, a, inward ? Rounding::down : Rounding::nearest);
  if (symbol == "<" || symbol == "<=")
    return math_.compare(symbol == "<" ? Relation::less : Relation::at_most, left, right);
  if (symbol == "!=") return math_.compare(Relation::unequal, left, right);

  // These are drawn only when asked for by their bits.
  const auto is_asked_for = [&](const Expression& side, const Number& value) {
    if (!value.format || left.format != right.format) return false;
    return (side.kind == Kind::corner && side.text == "$inf") ||
           (asserted && has_two_zeros(*value.format) && graph_.constant_value(value.encoding) == -1);
  };
  if (is_asked_for(b, right)) return in_corner(left, graph_[right.key].range, asserted);
  if (is_asked_for(a, left)) return in_corner(right, graph_[left.key].range, asserted);
  return math_.compare(Relation::equal, left, right);
}

Interval Expressions::corner(const Expression& expression, const Format& format) const {
  const auto keys =
      corner_keys(format, corner_named(expression.text).value_or(numbers::Corner::zero), expression.value != 0);
  if (!keys)
    source_.refuse(expression.span, fmt::format("{} has no `{}`", format.name(), source_.text(expression.span)));
  return *keys;
}

Id Expressions::in_corner(const Number& subject, Interval keys, bool asserted) {
  if (const Node& node = graph_[subject.encoding]; node.op == Op::variable) {
    Slot& named = model_.slots[static_cast<int>(node.value)];
    named.keys.push_back(keys);
    named.keys = joined(named.keys);
    named.tests_corner |= !asserted;
  }
  const Id match = graph_.make(Op::corner, {subject.encoding, graph_.constant(keys.low), graph_.constant(keys.high)});
  return graph_.all({graph_.negation(subject.is_missing), match});
}

Id Expressions::membership(const Expression& subject, const Expression& item, bool asserted) {
  if (item.kind == Kind::range) return range(subject, item);
  if (item.kind != Kind::corner) return comparison("==", subject, item, asserted);
  const Number value = number(subject);
  if (!value.format) source_.refuse(item.span, "integers have no corner values");
  return in_corner(value, corner(item, *value.format), asserted);
}

Id Expressions::range(const Expression& subject, const Expression& range) {
  const Expression &low = range.operands[0], &high = range.operands[1];
  const bool has_low = low.kind != Kind::open_end, has_high = high.kind != Kind::open_end;
  if (has_low && has_high) {
    const std::size_t index_uses = index_uses_;
    const Number from = compared(low, subject, Rounding::up), to = compared(high, subject, Rounding::down);
    const bool is_fixed = index_uses == index_uses_ && graph_.constant_value(from.key) && graph_.constant_value(to.key);
    if (is_fixed && math_.compare(Relation::at_most, from, to) == Graph::no)
      source_.refuse(range.span,
                     fmt::format("this range holds no {}: its ends are reversed, or both fall between two values",
                                 from.format ? from.format->name() + " value" : "integer"));
  }
  return graph_.all({has_low ? comparison("<=", low, subject, false) : Graph::yes,
                     has_high ? comparison("<=", subject, high, false) : Graph::yes});
}

Id Expressions::value_count(const Expression& subject, const Expression& item) {
  if (item.kind != Kind::range || typing(subject).floating) return Graph::yes;
  const Interval whole = graph_[number(subject).key].range;
  const auto end = [&](const Expression& written, Integer open) {
    return written.kind == Kind::open_end ? graph_.constant(open)
                                          : integer(written, "an end of a range under `:=`").key;
  };
  const Id low = end(item.operands[0], whole.low), high = end(item.operands[1], whole.high);
  return graph_.max(graph_.offset(graph_.subtract(high, low), 1), Graph::no);
}

}  // namespace sluice::floats
