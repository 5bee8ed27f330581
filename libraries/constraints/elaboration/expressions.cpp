// Sends each kind of expression to the part that knows it, and does the logic.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/constraints/reader/literals.hpp"

namespace sluice::floats::sv {
namespace {

bool is_one_of(const std::string& symbol, std::initializer_list<std::string_view> symbols) {
  return std::ranges::count(symbols, symbol) != 0;
}

bool is_comparison(const std::string& symbol) {
  return is_one_of(symbol, {"==", "!=", "===", "!==", "==?", "!=?", "<", "<=", ">", ">="});
}

/// `a < b < c`, with no parentheses.
bool is_chained(const Expression& comparison) {
  const Expression& left = comparison.operands[0];
  const auto orders = [](const Expression& one) {
    return one.kind == Expression::Kind::binary && is_one_of(one.text, {"<", "<=", ">", ">="});
  };
  return orders(comparison) && orders(left) && left.span.begin == comparison.span.begin;
}

}  // namespace

Value Elaborator::value_of(const Expression& written, Frame& frame) {
  using Kind = Expression::Kind;
  const Deeper deeper(*this, written.span);
  const std::vector<Expression>& operands = written.operands;
  Value value;
  switch (written.kind) {
    case Kind::integer:
      value = {.type = integer_type(written.literal.width, written.literal.is_signed),
               .term = terms_.constant(written.literal.value, written.literal.width),
               .literal = written.literal};
      break;
    case Kind::real:
      value = {.kind = Value::Kind::literal, .text = written.text};
      break;
    case Kind::name:
      value = named(written, frame);
      break;
    case Kind::scoped:
      value = member(value_of(operands[0], frame), written.text, written.span);
      break;
    case Kind::member:
    case Kind::call:
      value = method(written, nullptr, frame);
      break;
    case Kind::with:
      value = method(operands[0], &operands[1], frame);
      break;
    case Kind::system:
      value = system_call(written, frame);
      break;
    case Kind::unary:
      value = unary(written.text, value_of(operands[0], frame), written.span);
      break;
    case Kind::binary:
      if (is_one_of(written.text, {"&&", "||", "->", "<->"})) {
        value = logic(written, frame);
      } else {
        if (is_chained(written))
          result_.diagnostics.warn(
              written.span, "comparisons do not chain: this compares the 0 or 1 of the first. Write `a < b; b < c`");
        Values sides = values_of(operands, frame);
        value = binary(written.text, std::move(sides[0]), std::move(sides[1]), written.span);
      }
      break;
    case Kind::conditional:
      value = conditional(written, frame);
      break;
    case Kind::index:
      value = indexed(written, frame);
      break;
    case Kind::open_end:
      value = last_index(written.span, frame);
      break;
    case Kind::part:
      value = part(written, frame);
      break;
    case Kind::cast:
      value = cast(written, frame);
      break;
    case Kind::inside:
      value = inside(value_of(operands[0], frame), std::span(operands).subspan(1), frame, written.span);
      break;
    case Kind::concatenation:
    case Kind::replication:
      value = concatenation(written, frame);
      break;
    case Kind::type:
      value = {.kind = Value::Kind::type, .type = resolve(*written.type, frame)};
      break;
    case Kind::unreadable:
      throw Mistake(written.span, written.text);
    default:
      throw Mistake(written.span, "this has no value here");
  }
  value.span = written.span;
  return value;
}

Elaborator::Values Elaborator::values_of(std::span<const Expression> written, Frame& frame) {
  Values values;
  values.reserve(written.size());
  for (const Expression& one : written) values.push_back(value_of(one, frame));
  return values;
}

Value Elaborator::condition(Term holds, Term undefined, SourceRange span) const {
  static const TypePointer one_bit = integer_type(1, false);
  return {.span = span, .type = one_bit, .term = holds, .undefined = undefined};
}

Value Elaborator::integer_constant(Integer number, SourceRange span) {
  static const TypePointer plain_int = integer_type(32, true);
  const bool is_small = number == static_cast<std::int32_t>(number);
  const TypePointer type = is_small ? plain_int : integer_type(Terms::word_bits, true);
  return {.span = span, .type = type, .term = terms_.constant(static_cast<Bits>(number), type->width)};
}

/// Small enough that sums of a few do not overflow.
int Elaborator::constant_int(const Expression& written, Frame& frame, const std::string& what) {
  const Value value = value_of(written, frame);
  const std::optional<Integer> number = known(value.is_float() ? converted(value, integer_type(32, true)) : value);
  if (!number) throw Mistake(written.span, what + " must be a constant integer");
  if (*number > 1 << 28 || *number < -(1 << 28))
    throw Mistake(written.span, fmt::format("{} is too large for {}", *number, what));
  return static_cast<int>(*number);
}

/// One bit, or what is known only afterwards.
Value Elaborator::truth(const Value& value) {
  if (is_afterwards(value)) return value;
  if (value.is(Value::Kind::object))
    return condition(value.frame != nullptr ? Terms::yes : Terms::no, value.undefined, value.span);
  if (value.is_float()) return float_comparison("!=", value, integer_constant(0, value.span), value.span);
  const Value word = settled(value);
  return condition(terms_.invert(terms_.is_zero(word.term)), word.undefined, value.span);
}

Value Elaborator::unary(const std::string& symbol, const Value& operand, SourceRange span) {
  if (symbol == "+") return operand;
  if (is_afterwards(operand)) {
    if (symbol != "-" && symbol != "!")
      throw Mistake(span, fmt::format("`{}` takes integers that are drawn jointly", symbol));
    return afterwards(syntax::Expression::Kind::unary, symbol, {operand}, span);
  }
  if (symbol == "!") {
    const Value holds = truth(operand);
    return condition(terms_.invert(holds.term), holds.undefined, span);
  }
  if (symbol == "-" && operand.is_float()) return negated_float(operand, span);
  const Type& type = *require_integer(operand).type;
  if (symbol != "-" && symbol != "~") return reduction(symbol, operand, span);
  return {.kind = Value::Kind::operation,
          .span = span,
          .type = integer_type(type.width, type.is_signed),
          .text = symbol,
          .operands = {operand}};
}

Value Elaborator::binary(const std::string& symbol, Value left, Value right, SourceRange span) {
  const bool is_equality = is_one_of(symbol, {"==", "!=", "===", "!=="});
  if (is_afterwards(left) || is_afterwards(right)) {
    if (is_one_of(symbol, {"**", "~^", "^~"}))
      throw Mistake(span, fmt::format("`{}` takes integers that are drawn jointly", symbol));
    warn_of_exact_integers(symbol, left, right, span);
    const std::string plain = is_comparison(symbol) ? symbol.substr(0, 2) : symbol;
    return afterwards(syntax::Expression::Kind::binary, plain, {left, right}, span);
  }
  if (is_equality && left.kind == right.kind && (left.is(Value::Kind::array) || left.is(Value::Kind::object))) {
    const Value same = arrays_equal(left, right, span);
    return symbol[0] == '=' ? same : unary("!", same, span);
  }
  if (left.is_float() || right.is_float())
    return is_comparison(symbol) ? float_comparison(symbol.substr(0, 2), left, right, span)
                                 : float_binary(symbol, {left, right}, span);
  const Type &a = *require_integer(left).type, &b = *require_integer(right).type;
  if (is_comparison(symbol)) return integer_comparison(symbol, left, right, span);
  const bool follows_left = is_one_of(symbol, {"<<", ">>", "<<<", ">>>", "**"});
  Value operation{.kind = Value::Kind::operation,
                  .span = span,
                  .type = follows_left ? integer_type(a.width, a.is_signed)
                                       : integer_type(std::max(a.width, b.width), a.is_signed && b.is_signed),
                  .text = symbol};
  operation.operands.push_back(std::move(left));
  operation.operands.push_back(follows_left ? settled(right) : std::move(right));
  return operation;
}

/// A side that settles the answer hides whatever is undefined in the other.
Value Elaborator::logic(const Expression& written, Frame& frame) {
  const std::string& symbol = written.text;
  Value left = truth(value_of(written.operands[0], frame));
  if (symbol == "->") left = unary("!", left, written.span);
  const bool is_and = symbol == "&&";
  const bool is_settled =
      !is_afterwards(left) && left.undefined == Terms::no && left.term == (is_and ? Terms::no : Terms::yes);
  if (is_settled && symbol != "<->") return left;
  const Value right = truth(value_of(written.operands[1], frame));
  if (symbol == "<->")
    return binary("==", unary("!", left, written.span), unary("!", right, written.span), written.span);
  const auto leaves_open = [&](const Value& side) {
    return is_afterwards(side) ? Terms::yes
                               : terms_.either(side.undefined, is_and ? side.term : terms_.invert(side.term));
  };
  const Term undefined =
      terms_.either(terms_.both(left.undefined, leaves_open(right)), terms_.both(right.undefined, leaves_open(left)));
  if (is_afterwards(left) || is_afterwards(right)) {
    Value value = afterwards(syntax::Expression::Kind::binary, is_and ? "&&" : "||", {left, right}, written.span);
    value.undefined = undefined;
    return value;
  }
  return condition(terms_.make(is_and ? Op::bit_and : Op::bit_or, left.term, right.term), undefined, written.span);
}

Value Elaborator::conditional(const Expression& written, Frame& frame) {
  const Value test = truth(value_of(written.operands[0], frame));
  const bool is_known = !is_afterwards(test) && terms_.constant_value(test.term);
  const auto arm = [&](std::size_t which) -> Value {
    const bool is_taken = !is_known || (test.term == Terms::yes) == (which == 1);
    // The other arm still has a say in the width, unless it is the call that a recursion ends before.
    const bool is_call = written.operands[which].height > 1 && calls_in_progress_ > 0;
    if (is_taken || !is_call) return value_of(written.operands[which], frame);
    return {.type = integer_type(1, true), .term = Terms::no};
  };
  Values parts{test, arm(1), arm(2)};
  if (any_is_afterwards(parts)) return conditional_afterwards(parts, written.span);
  if (!parts[1].is_integer() || !parts[2].is_integer()) {
    Value value = chosen(test.term, parts[1], parts[2]);
    value.undefined = terms_.either(value.undefined, test.undefined);
    return value;
  }
  const Type &a = *parts[1].type, &b = *parts[2].type;
  const bool are_one_enum = parts[1].type == parts[2].type;
  return {.kind = Value::Kind::operation,
          .type = are_one_enum ? parts[1].type : integer_type(std::max(a.width, b.width), a.is_signed && b.is_signed),
          .text = "?",
          .operands = std::move(parts)};
}

/// One of two values of the same kind.
Value Elaborator::chosen(Term test, const Value& then, const Value& otherwise) {
  const Deeper deeper(*this, then.span);
  if (test == Terms::yes || test == Terms::no) {
    const Value& taken = test == Terms::yes ? then : otherwise;
    const bool meets_format = !is_afterwards(taken) && (then.has_format() || otherwise.has_format());
    return meets_format ? in_format(taken, common_format({then, otherwise}, then.span)) : taken;
  }
  if (is_afterwards(then) || is_afterwards(otherwise))
    return conditional_afterwards({condition(test, Terms::no, then.span), then, otherwise}, then.span);
  Value value{.kind = then.kind,
              .span = then.span,
              .type = then.type,
              .undefined = terms_.select(test, then.undefined, otherwise.undefined)};
  if (then.is_float() || otherwise.is_float()) {
    const Format format = common_format({then, otherwise}, then.span);
    value.kind = Value::Kind::scalar;
    value.type = float_type(format);
    value.term = terms_.select(test, in_format(then, format).term, in_format(otherwise, format).term);
  } else if (then.array && otherwise.array && then.array->elements.size() == otherwise.array->elements.size()) {
    Array array{.size = terms_.select(test, then.array->size, otherwise.array->size), .is_open = then.array->is_open};
    for (std::size_t i = 0; i < then.array->elements.size(); ++i)
      array.elements.push_back(chosen(test, then.array->elements[i], otherwise.array->elements[i]));
    value.array = std::make_shared<const Array>(std::move(array));
  } else if (then.frame != nullptr && otherwise.frame != nullptr) {
    value.frame = &new_frame({.base = then.frame});
    for (const Frame* part = then.frame; part != nullptr; part = part->base) {
      for (const auto& [name, own] : part->names) {
        const std::optional<Value> other =
            own.is(Value::Kind::type) ? std::nullopt : find_member(name, *otherwise.frame);
        if (other && (own.frame != nullptr || !own.is(Value::Kind::object)))
          value.frame->names.emplace(name, chosen(test, own, *other));
      }
    }
  } else {
    const Value a = settled(then);
    const Value b = converted(otherwise, a.type);
    value = {.span = a.span,
             .type = a.type,
             .term = terms_.select(test, a.term, b.term),
             .undefined = terms_.select(test, a.undefined, b.undefined)};
  }
  return value;
}

Value Elaborator::inside(const Value& subject, std::span<const Expression> items, Frame& frame, SourceRange span) {
  if (is_afterwards(subject)) return inside_afterwards(subject, items, frame, span);
  Values matches;
  for (const Expression& item : items) matches.push_back(membership(subject, item, frame));
  if (any_is_afterwards(matches)) {
    Value any = matches[0];
    for (const Value& match : std::span(matches).subspan(1))
      any = afterwards(syntax::Expression::Kind::binary, "||", {any, match}, span);
    return any;
  }
  std::vector<Term> holds, undefined;
  for (const Value& match : matches) {
    holds.push_back(match.term);
    undefined.push_back(match.undefined);
  }
  return condition(terms_.any(holds), terms_.any(undefined), span);
}

/// Each item meets the subject on its own, as in `subject == item`.
Value Elaborator::membership(const Value& subject, const Expression& item, Frame& frame) {
  if (item.kind == Expression::Kind::range) {
    const auto is_written_out = [](const Expression& end) { return end.kind == Expression::Kind::integer; };
    if (std::ranges::all_of(item.operands, is_written_out) &&
        known(value_of(item.operands[0], frame)) > known(value_of(item.operands[1], frame)))
      result_.diagnostics.warn(item.span, "this range is empty, as its ends are reversed");
    Values ends;
    for (std::size_t which = 0; which < 2; ++which) {
      const Expression& end = item.operands[which];
      ends.push_back(end.kind == Expression::Kind::open_end
                         ? condition(Terms::yes, Terms::no, end.span)
                         : binary(which == 0 ? ">=" : "<=", subject, value_of(end, frame), item.span));
    }
    if (any_is_afterwards(ends)) return afterwards(syntax::Expression::Kind::binary, "&&", ends, item.span);
    return condition(terms_.both(ends[0].term, ends[1].term), terms_.either(ends[0].undefined, ends[1].undefined),
                     item.span);
  }
  const Value value = value_of(item, frame);
  if (value.is(Value::Kind::corner)) return in_corner(subject, value);
  if (!value.is(Value::Kind::array)) return binary(subject.is_integer() ? "==?" : "==", subject, value, item.span);
  Values elements;
  add_scalars(value, elements);
  std::vector<Term> matches;
  for (Value& one : elements) {
    const Term exists = terms_.invert(std::exchange(one.undefined, Terms::no));
    const Value match = binary("==", subject, one, item.span);
    if (is_afterwards(match)) throw Mistake(item.span, "the floats of an array cannot be the items for an integer");
    matches.push_back(terms_.both(exists, match.term));
  }
  return condition(
      terms_.any(matches),
      terms_.either(subject.is_integer() ? settled(subject).undefined : subject.undefined, value.undefined), item.span);
}

Value Elaborator::cast(const Expression& written, Frame& frame) {
  const Expression& target = written.operands[0];
  if (target.type && target.type->text == "sign") {
    const Value word = settled(value_of(written.operands[1], frame));
    return {.type = integer_type(word.type->width, *target.type->is_signed),
            .term = word.term,
            .undefined = word.undefined};
  }
  if (const Value type = value_of(target, frame); type.is(Value::Kind::type))
    return assigned(written.operands[1], type.type, frame);
  const int width = constant_int(target, frame, "a width");
  if (width < 1 || width > max_width) throw Mistake(target.span, fmt::format("a width is from 1 to {}", max_width));
  const Value operand = value_of(written.operands[1], frame);
  return converted(operand, integer_type(width, !operand.is_integer() || operand.type->is_signed));
}

Value Elaborator::concatenation(const Expression& written, Frame& frame) {
  const bool repeats = written.kind == Expression::Kind::replication;
  const int count = repeats ? constant_int(written.operands[0], frame, "a count") : 1;
  std::vector<Term> parts, undefined;
  int width = 0;
  for (const Expression& one : repeats ? std::span(written.operands).subspan(1) : std::span(written.operands)) {
    if (one.kind == Expression::Kind::replication && constant_int(one.operands[0], frame, "a count") == 0) continue;
    const Value word = settled(value_of(one, frame));
    parts.push_back(word.term);
    undefined.push_back(word.undefined);
    width = std::min(width + word.type->width, max_width + 1);
  }
  if (parts.empty() || count < 1 || width > max_width / count)
    throw Mistake(written.span, fmt::format("a concatenation has from 1 to {} bits", max_width));
  const std::vector<Term> copies(count, terms_.reduce(Op::concat, parts));
  return {.type = integer_type(width * count, false),
          .term = terms_.reduce(Op::concat, copies),
          .undefined = terms_.any(undefined)};
}

}  // namespace sluice::floats::sv
