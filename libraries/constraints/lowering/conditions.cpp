// Expressions that are true or false: logic, comparisons and `inside`.
#include <fmt/format.h>

#include "libraries/constraints/lowering/expressions.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::floats::lowering {
namespace {

using Kind = Expression::Kind;
using numbers::Rounding;

/// Whether a literal rounds past the largest value of a format that has no infinity to show it.
bool is_beyond(std::string_view text, const Format& format, Rounding rounding) {
  if (numbers::has_infinity(format)) return false;
  const Format roomier = ScalarType::floating(format.exponent_bits + 1, format.mantissa_bits());
  const numbers::Bits rounded = numbers::parse_literal(roomier, text, rounding).value_or(0);
  return numbers::compare(roomier, numbers::abs(roomier, rounded), format, numbers::max_finite(format)) > 0;
}

}  // namespace

std::optional<Id> Expressions::condition(const Expression& expression, bool asserted) {
  if (expression.is(Operator::conditional)) return chosen_condition(expression);
  if (!expression.is_condition()) return is_not_zero(expression);
  if (expression.kind == Kind::inside) return inside(expression, asserted);
  switch (expression.op) {
    case Operator::logical_not:
    case Operator::logical_and:
    case Operator::logical_or:
    case Operator::implies:
      return logic(expression);
    default:
      return comparison(expression.op, expression.operands[0], expression.operands[1], asserted);
  }
}

std::optional<Id> Expressions::is_not_zero(const Expression& expression) {
  const std::optional<Number> value = number(expression);
  if (!value) return std::nullopt;
  return math_.compare(Relation::unequal, *value, Arithmetic::integer(Graph::zero));
}

std::optional<Id> Expressions::chosen_condition(const Expression& conditional) {
  const std::optional<Id> test = condition(conditional.operands[0]);
  if (!test) return std::nullopt;
  const std::optional<Id> then = *test == Graph::no ? Graph::yes : condition(conditional.operands[1]);
  if (!then) return std::nullopt;
  const std::optional<Id> otherwise = *test == Graph::yes ? Graph::yes : condition(conditional.operands[2]);
  if (!otherwise) return std::nullopt;
  return graph_.all({graph_.any({graph_.negation(*test), *then}), graph_.any({*test, *otherwise})});
}

std::optional<Id> Expressions::logic(const Expression& expression) {
  const std::optional<Id> first = condition(expression.operands[0]);
  if (!first) return std::nullopt;
  if (expression.is(Operator::logical_not)) return graph_.negation(*first);
  const bool is_and = expression.is(Operator::logical_and);
  const Id left = expression.is(Operator::implies) ? graph_.negation(*first) : *first;
  // The right side may name an element that the left side has just ruled out.
  if (left == (is_and ? Graph::no : Graph::yes)) return left;
  const std::optional<Id> right = condition(expression.operands[1]);
  if (!right) return std::nullopt;
  return graph_.make(is_and ? Op::all : Op::any, {left, *right});
}

std::optional<Id> Expressions::inside(const Expression& expression, bool asserted) {
  std::vector<Id> matches;
  for (const Expression& item : std::span(expression.operands).subspan(1)) {
    const std::optional<Id> match = membership(expression.operands[0], item, asserted);
    if (!match) return std::nullopt;
    matches.push_back(*match);
  }
  return graph_.any(std::move(matches));
}

/// One side of a comparison. A literal or a corner takes the format of the other.
std::optional<Number> Expressions::compared(const Expression& side, const Expression& other, Rounding rounding) {
  const tree::Type& met = type_of(other);
  const Format format = met.format.value_or(default_format);
  if (side.kind == Kind::corner && !met.is_float()) source_.refuse(side.span, "integers have no corner values");
  if (!side.is_literal() || (side.kind == Kind::integer && !met.is_float())) return number(side, format);
  if (!is_beyond(side.text, format, rounding)) return literal(side, format, rounding);
  const Interval finite = finite_keys(format);
  const Id key = graph_.constant(side.text.starts_with('-') ? finite.low - 1 : finite.high + 1);
  return Number{format, key, Graph::no, key};
}

std::optional<Id> Expressions::comparison(Operator op, const Expression& a, const Expression& b, bool asserted) {
  if (op == Operator::greater) return comparison(Operator::less, b, a, asserted);
  if (op == Operator::at_least) return comparison(Operator::at_most, b, a, asserted);
  const bool inward = op == Operator::at_most && !(a.is_literal() && b.is_literal());
  const std::optional<Number> left = compared(a, b, inward ? Rounding::up : Rounding::nearest);
  if (!left) return std::nullopt;
  const std::optional<Number> right = compared(b, a, inward ? Rounding::down : Rounding::nearest);
  if (!right) return std::nullopt;
  if (op == Operator::less) return math_.compare(Relation::less, *left, *right);
  if (op == Operator::at_most) return math_.compare(Relation::at_most, *left, *right);
  if (op == Operator::unequal) return math_.compare(Relation::unequal, *left, *right);

  // Infinity and -0 are drawn only when asked for by their bits.
  const bool formats_agree = left->format == right->format;
  const auto is_asked_for = [&](const Expression& side, const Number& value) {
    if (!value.format || !formats_agree) return false;
    return (side.kind == Kind::corner && side.corner == numbers::Corner::inf) ||
           (asserted && has_two_zeros(*value.format) && graph_.constant_value(value.encoding) == -1);
  };
  if (is_asked_for(b, *right)) return in_corner(*left, graph_[right->key].range, asserted);
  if (is_asked_for(a, *left)) return in_corner(*right, graph_[left->key].range, asserted);
  return math_.compare(Relation::equal, *left, *right);
}

Interval Expressions::corner(const Expression& expression, const Format& format) const {
  const std::optional<Interval> keys = corner_keys(format, expression.corner, expression.negated);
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

std::optional<Id> Expressions::membership(const Expression& subject, const Expression& item, bool asserted) {
  if (item.kind == Kind::range) return range(subject, item);
  if (item.kind != Kind::corner) return comparison(Operator::equal, subject, item, asserted);
  const std::optional<Number> value = number(subject);
  if (!value) return std::nullopt;
  const std::optional<Format>& format = value->format;
  if (!format) source_.refuse(item.span, "integers have no corner values");
  return in_corner(*value, corner(item, *format), asserted);
}

std::optional<Id> Expressions::range(const Expression& subject, const Expression& range) {
  const Expression &low = range.operands[0], &high = range.operands[1];
  const bool has_low = low.kind != Kind::open_end, has_high = high.kind != Kind::open_end;
  if (has_low && has_high) {
    const std::size_t uses_before = loop_index_uses_;
    const std::optional<Number> from = compared(low, subject, Rounding::up);
    if (!from) return std::nullopt;
    const std::optional<Number> to = compared(high, subject, Rounding::down);
    if (!to) return std::nullopt;
    // A range that moves with a loop may well be empty in some rounds.
    const bool is_fixed =
        uses_before == loop_index_uses_ && graph_.constant_value(from->key) && graph_.constant_value(to->key);
    if (is_fixed && math_.compare(Relation::at_most, *from, *to) == Graph::no)
      source_.refuse(range.span,
                     fmt::format("this range holds no {}: its ends are reversed, or both fall between two values",
                                 from->format ? from->format->name() + " value" : "integer"));
  }
  const std::optional<Id> meets_low = has_low ? comparison(Operator::at_most, low, subject, false) : Graph::yes;
  if (!meets_low) return std::nullopt;
  const std::optional<Id> meets_high = has_high ? comparison(Operator::at_most, subject, high, false) : Graph::yes;
  if (!meets_high) return std::nullopt;
  return graph_.all({*meets_low, *meets_high});
}

std::optional<Id> Expressions::value_count(const Expression& subject, const Expression& item) {
  if (item.kind != Kind::range || type_of(subject).is_float()) return Graph::one;
  const std::optional<Number> value = number(subject);
  if (!value) return std::nullopt;
  const Interval whole = graph_[value->key].range;
  const std::optional<Id> low = range_end(item.operands[0], whole.low);
  if (!low) return std::nullopt;
  const std::optional<Id> high = range_end(item.operands[1], whole.high);
  if (!high) return std::nullopt;
  return graph_.max(graph_.offset(graph_.subtract(*high, *low), 1), Graph::zero);
}

std::optional<Id> Expressions::range_end(const Expression& end, Integer if_open) {
  if (end.kind == Kind::open_end) return graph_.constant(if_open);
  if (type_of(end).is_float()) source_.refuse(end.span, "an end of a range under `:=` must be an integer");
  const std::optional<Number> value = number(end);
  if (!value) return std::nullopt;
  return value->key;
}

}  // namespace sluice::floats::lowering
