// Integer operations, with the widths and signs of IEEE 1800 §11.6 to §11.8.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"
#include "libraries/numbers/natural.hpp"

namespace sluice::floats::sv {

const Value& Elaborator::require_integer(const Value& value) const {
  if (is_afterwards(value))
    throw Mistake(value.span, "this depends on a float that is drawn afterwards, and cannot stand here");
  if (value.is_integer()) return value;
  if (value.is(Value::Kind::array))
    throw Mistake(value.span, "this is an array: name an element, as in `foreach (x[i])`");
  throw Mistake(value.span, value.is_float() ? "this must be an integer, not a float" : "this must be an integer");
}

Value Elaborator::settled(const Value& value) {
  const TypePointer& type = require_integer(value).type;
  Value word = in_context(value, type->width, type->is_signed);
  word.type = type;
  return word;
}

std::optional<Integer> Elaborator::known(const Value& value) {
  if (!value.is_integer() || is_afterwards(value)) return std::nullopt;
  const Value word = settled(value);
  const std::optional<Bits> bits =
      terms_.constant_value(terms_.resize(word.term, Terms::word_bits, word.type->is_signed));
  return bits && word.undefined != Terms::yes ? std::optional(static_cast<Integer>(*bits)) : std::nullopt;
}

Value Elaborator::in_context(const Value& value, int width, bool is_signed) {
  if (value.is(Value::Kind::operation)) return operation_in_context(value, width, is_signed);
  if (value.literal.unknown != 0) throw Mistake(value.span, "`x` and `z` digits can stand only in `inside` and `==?`");
  return {.span = value.span,
          .type = value.type,
          .term = terms_.resize(value.term, width, is_signed || value.literal.fills),
          .undefined = value.undefined};
}

Value Elaborator::operation_in_context(const Value& operation, int width, bool is_signed) {
  static const std::map<std::string_view, Op> plain{{"+", Op::add},     {"-", Op::subtract}, {"*", Op::multiply},
                                                    {"&", Op::bit_and}, {"|", Op::bit_or},   {"^", Op::bit_xor}};
  const std::string& symbol = operation.text;
  const Values& operands = operation.operands;
  const bool chooses = symbol == "?";
  Value result = in_context(operands[chooses ? 1 : 0], width, is_signed);
  result.span = operation.span;
  const Term a = result.term;
  if (operands.size() == 1) {
    result.term = symbol == "-" ? terms_.negate(a) : terms_.invert(a);
    return result;
  }
  const bool shifts = symbol.starts_with("<<") || symbol.starts_with(">>");
  const Value right = shifts || symbol == "**" ? operands[1] : in_context(operands.back(), width, is_signed);
  const Term b = right.term;
  if (chooses) {
    const Value& test = operands[0];
    result.term = terms_.select(test.term, a, b);
    result.undefined = terms_.either(test.undefined, terms_.select(test.term, result.undefined, right.undefined));
    return result;
  }
  result.undefined = terms_.either(result.undefined, right.undefined);
  if (const auto op = plain.find(symbol); op != plain.end()) {
    result.term = terms_.make(op->second, a, b);
  } else if (shifts) {
    const Op down = symbol == ">>>" && is_signed ? Op::signed_shift_right : Op::shift_right;
    result.term = terms_.make(symbol[0] == '<' ? Op::shift_left : down, a, b);
  } else if (symbol == "**") {
    result.term = power(a, right, is_signed, result.undefined);
  } else if (symbol == "/" || symbol == "%") {
    result.term = division(symbol == "/" ? Op::divide : Op::remainder, a, b, is_signed);
    result.undefined = terms_.either(result.undefined, terms_.is_zero(b));
    if (terms_.constant_value(b) == 0) why_undefined_ = "this divides by zero";
  } else {
    result.term = terms_.invert(terms_.make(Op::bit_xor, a, b));
  }
  return result;
}

/// A signed quotient is cut toward zero, and a remainder has the dividend's sign.
Term Elaborator::division(Op op, Term a, Term b, bool is_signed) {
  if (!is_signed) return terms_.make(op, a, b);
  const auto negated_if = [&](Term test, Term x) { return terms_.select(test, terms_.negate(x), x); };
  // The size of `1 << n` is itself, even where it is the least integer.
  const bool is_power = terms_[b].op == Op::shift_left && terms_.constant_value(terms_[b].operands[0]) == 1;
  const Term a_sign = terms_.top_bit(a), b_sign = terms_.top_bit(b);
  const Term size = terms_.make(op, negated_if(a_sign, a), is_power ? b : negated_if(b_sign, b));
  return negated_if(op == Op::divide ? terms_.make(Op::bit_xor, a_sign, b_sign) : a_sign, size);
}

/// By squaring. Table 11-4 says what a negative exponent gives.
Term Elaborator::power(Term base, const Value& exponent, bool is_signed, Term& undefined) {
  const int width = terms_.width(base);
  const Term one = terms_.constant(1, width);
  const Term is_negative = exponent.type->is_signed ? terms_.top_bit(exponent.term) : Terms::no;
  undefined = terms_.either(undefined, terms_.both(is_negative, terms_.is_zero(base)));
  const bool is_two = terms_.constant_value(base) == 2 && (!is_signed || width > 2);
  const bool negative_shifts_out = is_negative == Terms::no || exponent.type->width > numbers::bit_length(width);
  if (is_two && negative_shifts_out) return terms_.make(Op::shift_left, one, exponent.term);
  Term product = one, square = base;
  for (int bit = 0; bit < exponent.type->width; ++bit) {
    product = terms_.select(terms_.slice(exponent.term, bit, 1), terms_.make(Op::multiply, product, square), product);
    square = terms_.make(Op::multiply, square, square);
  }
  const Term is_unit =
      terms_.either(terms_.equal(base, one), is_signed ? terms_.equal(base, terms_.ones(width)) : Terms::no);
  return terms_.select(terms_.both(is_negative, terms_.invert(is_unit)), terms_.zero(width), product);
}

/// The standard lets it pass, and a name of the wrong enum then picks an unrelated value.
void Elaborator::warn_of_other_enum(const Value& subject, const Value& constant, SourceRange span) {
  const EnumNames &own = subject.type->enum_names, &other = constant.type->enum_names;
  if (own.empty() || other.empty() || subject.type == constant.type || known(subject) || !known(constant) ||
      own == other)
    return;
  std::vector<std::string> names;
  for (const auto& entry : own) names.push_back(entry.first);
  result_.diagnostics.warn(
      span, fmt::format("this is a value of another enum, and is compared by its number. The variable's own are {}",
                        fmt::join(names, ", ")));
}

Value Elaborator::integer_comparison(const std::string& symbol, const Value& left, const Value& right,
                                     SourceRange span) {
  const int width = std::max(left.type->width, right.type->width);
  const bool is_signed = left.type->is_signed && right.type->is_signed;
  warn_of_other_enum(left, right, span);
  warn_of_other_enum(right, left, span);
  Value pattern = right;
  const Bits unknown = symbol.ends_with('?') ? std::exchange(pattern.literal.unknown, 0) : 0;
  const Value first = in_context(left, width, is_signed), second = in_context(pattern, width, is_signed);
  Term a = first.term, b = second.term;
  if (unknown != 0) {
    const Term ignored =
        terms_.resize(terms_.constant(unknown, right.type->width), width, is_signed || right.literal.fills);
    a = terms_.either(a, ignored);
    b = terms_.either(b, ignored);
  }
  if (symbol[0] == '>') std::swap(a, b);
  const Term holds = symbol[0] == '='     ? terms_.equal(a, b)
                     : symbol[0] == '!'   ? terms_.invert(terms_.equal(a, b))
                     : symbol.size() == 1 ? terms_.less(a, b, is_signed)
                                          : terms_.at_most(a, b, is_signed);
  return condition(holds, terms_.either(first.undefined, second.undefined), span);
}

Value Elaborator::reduction(const std::string& symbol, const Value& operand, SourceRange span) {
  const Value word = settled(operand);
  const int width = word.type->width;
  Term holds = terms_.invert(terms_.is_zero(word.term));
  if (symbol.find('&') != std::string::npos) holds = terms_.equal(word.term, terms_.ones(width));
  if (symbol.find('^') != std::string::npos) {
    std::vector<Term> each(width);
    for (int bit = 0; bit < width; ++bit) each[bit] = terms_.slice(word.term, bit, 1);
    holds = terms_.reduce(Op::bit_xor, each);
  }
  return condition(symbol.size() == 2 ? terms_.invert(holds) : holds, word.undefined, span);
}

/// As an `int`.
Term Elaborator::count_of_ones(Term word) {
  const int width = terms_.width(word);
  std::vector<Term> each(width);
  for (int bit = 0; bit < width; ++bit)
    each[bit] = terms_.resize(terms_.slice(word, bit, 1), numbers::bit_length(width), false);
  return terms_.resize(terms_.reduce(Op::add, each), 32, false);
}

}  // namespace sluice::floats::sv
