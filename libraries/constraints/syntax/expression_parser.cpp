#include "libraries/constraints/syntax/expression_parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::syntax {
namespace {

using Kind = Expression::Kind;

/// Later passes recurse over the tree, and a chain such as `a + b + c` is as high as it is long.
constexpr int max_height = 2 * max_nesting;
constexpr int relation = 7;
/// A literal that is written wider counts as this wide, which is the least limit that IEEE 1800 allows.
constexpr Integer max_literal_width = 65536;

int precedence(std::string_view symbol) {
  static const std::map<std::string_view, int> table{
      {"||", 1}, {"&&", 2},       {"|", 3},         {"^", 4},        {"&", 5},         {"==", 6},
      {"!=", 6}, {"<", relation}, {"<=", relation}, {">", relation}, {">=", relation}, {"inside", relation},
      {"<<", 8}, {">>", 8},       {"<<<", 8},       {">>>", 8},      {"+", 9},         {"-", 9},
      {"*", 10}, {"/", 10},       {"%", 10}};
  const auto found = table.find(symbol);
  return found == table.end() ? 0 : found->second;
}

template <class... Operands>
std::vector<Expression> list(Operands&&... operands) {
  std::vector<Expression> result;
  (result.push_back(std::forward<Operands>(operands)), ...);
  return result;
}

std::optional<Integer> digits_value(std::string_view digits, int base) {
  Integer value = 0;
  for (char c : digits) {
    const std::size_t digit = std::string_view("0123456789abcdef").substr(0, base).find(c);
    if (digit == std::string_view::npos || __builtin_mul_overflow(value, base, &value) ||
        __builtin_add_overflow(value, digit, &value))
      return std::nullopt;
  }
  return digits.empty() ? std::nullopt : std::optional(value);
}

/// `8'hff`, `'d10` or `4'sb1010`, in lower case.
Integer based_value(const SourceFile& source, SourceRange span, std::string_view text) {
  const std::size_t quote = text.find('\'');
  const bool is_signed = text[quote + 1] == 's';
  const std::string_view based = text.substr(quote + 1 + is_signed);
  const int base = based.starts_with('b') ? 2 : based.starts_with('o') ? 8 : based.starts_with('d') ? 10 : 16;
  if (based.find_first_of("xz") != std::string_view::npos) source.refuse(span, "`x` and `z` digits are not supported");
  const Integer value =
      based.size() > 1 && (base != 16 || based[0] == 'h') ? digits_value(based.substr(1), base).value_or(-1) : -1;
  const Integer width = quote > 0 ? digits_value(text.substr(0, quote), 10).value_or(0) : is_signed ? 32 : 127;
  if (value < 0 || width == 0) source.refuse(span, "this is not a number of at most 127 bits");
  if (width >= 127) return value;
  if (value >> width != 0) source.refuse(span, fmt::format("this value does not fit in {} bits", width));
  return is_signed && value >> (width - 1) != 0 ? value - (Integer{1} << width) : value;
}

/// IEEE 1800 §5.7.1. With no size a literal has 32 bits, or as many more as its value needs.
ScalarType literal_type(std::string_view text, Integer value) {
  const std::size_t quote = text.find('\'');
  const bool is_based = quote != std::string_view::npos;
  const bool is_signed = !is_based || text[quote + 1] == 's';
  if (const std::optional<Integer> size = is_based ? digits_value(text.substr(0, quote), 10) : std::nullopt)
    return integer_of(static_cast<int>(std::min(*size, max_literal_width)), is_signed);
  const int sign_bits = is_signed ? 1 : 0;
  int width = int_type.bits;
  while (value >> (width - sign_bits) > 0) ++width;
  return integer_of(width, is_signed);
}

}  // namespace

ExpressionParser::Nested::Nested(ExpressionParser& parser) : parser_(parser) {
  if (parser.depth_++ > max_nesting)
    parser.source.refuse(parser.peek().span, fmt::format("nesting is limited to {} levels", max_nesting));
}

const Token& ExpressionParser::take() {
  const Token& token = peek();
  if (token.kind != Token::Kind::end) ++at_;
  return token;
}

bool ExpressionParser::accept(std::string_view text) {
  if (!sees(text)) return false;
  take();
  return true;
}

void ExpressionParser::expect(std::string_view text) {
  if (accept(text)) return;
  if (text == ";" && !why_unsupported(peek().text) && !sees("=")) {
    const std::size_t end = tokens_[at_ - 1].span.end;
    const bool ends_line = source.text({end, peek().span.begin}).find_first_of("\r\n") != std::string_view::npos;
    if (ends_line || peek().kind == Token::Kind::end) source.refuse({end, end}, "expected `;`");
  }
  refuse_next(fmt::format("`{}`", text));
}

const Token& ExpressionParser::expect_name(std::string_view what) {
  if (peek().kind != Token::Kind::name || is_keyword(peek().text)) refuse_next(what);
  return take();
}

void ExpressionParser::refuse_next(std::string_view wanted) const {
  const Token& token = peek();
  if (const auto reason = why_unsupported(token.text)) source.refuse(token.span, *reason);
  if (token.kind == Token::Kind::end) source.refuse(token.span, fmt::format("expected {}, but the file ends", wanted));
  const std::string hint = sees("=") ? "; did you mean `==`?"
                           : token.kind == Token::Kind::name && !is_keyword(token.text)
                               ? near_miss(token.text, keywords())
                               : "";
  source.refuse(token.span, fmt::format("expected {}, not `{}`{}", wanted, token.text, hint));
}

bool ExpressionParser::is_keyword(std::string_view name) {
  return std::ranges::count(keywords(), name) > 0 || why_unsupported(name) || builtin_type(name);
}

std::optional<DeclaredType> ExpressionParser::type_named(std::string_view name) const {
  if (const auto scalar = builtin_type(name)) return DeclaredType{*scalar};
  const auto found = typedefs.find(name);
  return found == typedefs.end() ? std::nullopt : std::optional(found->second);
}

void ExpressionParser::refuse_type(const Token& name) const {
  if (const auto reason = why_unsupported(name.text)) source.refuse(name.span, *reason);
  if (name.text.starts_with('e') && name.text.find_first_of("0123456789") == 1)
    source.refuse(name.span,
                  fmt::format("no format is named `{}`: in `eXmY`, X is 2 to 15 and Y is 1 to 112", name.text));
  std::vector<std::string> known = builtin_type_names();
  for (const auto& entry : typedefs) known.push_back(entry.first);
  source.refuse(name.span, fmt::format("unknown type `{}`{}", name.text, did_you_mean(name.text, known)));
}

Expression ExpressionParser::node(Kind kind, SourceRange begin, std::string_view text,
                                  std::vector<Expression> operands) const {
  Expression result{.kind = kind, .span = since(begin), .text = std::string(text), .operands = std::move(operands)};
  for (const Expression& operand : result.operands) result.height = std::max(result.height, operand.height + 1);
  if (result.height > max_height)
    source.refuse(result.span, fmt::format("an expression is limited to {} operators in a row", max_height));
  return result;
}

Expression ExpressionParser::implication() {
  const SourceRange begin = peek().span;
  Expression left = expression();
  if (!accept("->")) return left;
  const Nested nested(*this);
  Expression right = implication();
  return node(Kind::binary, begin, "->", list(std::move(left), std::move(right)));
}

Expression ExpressionParser::expression() {
  const Nested nested(*this);
  const SourceRange begin = peek().span;
  Expression condition = binary(1);
  if (!accept("?")) return condition;
  Expression then = expression();
  expect(":");
  Expression otherwise = expression();
  return node(Kind::conditional, begin, "?", list(std::move(condition), std::move(then), std::move(otherwise)));
}

Expression ExpressionParser::binary(int weakest) {
  const SourceRange begin = peek().span;
  Expression left = unary();
  for (int previous = 0; precedence(peek().text) >= weakest;) {
    const Token& symbol = take();
    const int strength = precedence(symbol.text);
    if (strength == relation && previous == relation)
      source.refuse(symbol.span, "comparisons do not chain: write `a < b; b < c`");
    previous = strength;
    std::vector<Expression> operands = list(std::move(left));
    if (symbol.text == "inside") {
      expect("{");
      do operands.push_back(item());
      while (accept(","));
      expect("}");
    } else {
      operands.push_back(binary(strength + 1));
    }
    left = node(symbol.text == "inside" ? Kind::inside : Kind::binary, begin, symbol.text, std::move(operands));
  }
  return left;
}

Expression ExpressionParser::item() {
  const SourceRange begin = peek().span;
  if (!accept("[")) return expression();
  Expression low = range_end();
  expect(":");
  Expression high = range_end();
  expect("]");
  return node(Kind::range, begin, "", list(std::move(low), std::move(high)));
}

Expression ExpressionParser::range_end() {
  return sees("$") ? Expression{.kind = Kind::open_end, .span = take().span} : expression();
}

Expression ExpressionParser::unary() {
  if (!sees("-") && !sees("+") && !sees("!")) return postfix();
  const Nested nested(*this);
  const Token& symbol = take();
  Expression operand = unary();
  if (symbol.text == "+") return operand;
  const bool is_literal = operand.kind == Kind::integer || operand.kind == Kind::real;
  if (symbol.text == "!" || (!is_literal && operand.kind != Kind::corner))
    return node(Kind::unary, symbol.span, symbol.text, list(std::move(operand)));
  // The sign belongs to a literal, because the direction in which it rounds depends on it.
  if (is_literal) operand.text = operand.text.starts_with('-') ? operand.text.substr(1) : '-' + operand.text;
  operand.value = -operand.value;
  operand.negated = !operand.negated;
  operand.span = since(symbol.span);
  return operand;
}

Expression ExpressionParser::postfix() {
  const SourceRange begin = peek().span;
  Expression base = primary();
  while (true) {
    if (accept("[")) {
      std::vector<Expression> operands = list(std::move(base), expression());
      if (accept(":")) operands.push_back(expression());
      expect("]");
      const Kind kind = operands.size() == 2 ? Kind::index : Kind::slice;
      base = node(kind, begin, "", std::move(operands));
    } else if (accept(".")) {
      const Token& method = take();
      if (method.text != "size")
        source.refuse(method.span, fmt::format("`.{}` is not supported: the only method is `.size()`", method.text));
      if (accept("(")) expect(")");
      base = node(Kind::size, begin, "", list(std::move(base)));
    } else {
      return base;
    }
  }
}

Expression ExpressionParser::primary() {
  const Token& token = peek();
  if (token.kind == Token::Kind::number) return number();
  if (token.kind == Token::Kind::system) return system_name();
  if (token.kind == Token::Kind::name && peek(1).text == "'") return cast();
  if (sees("{")) source.refuse(token.span, "concatenation is not supported");
  if (sees("&") || sees("|") || sees("^")) source.refuse(token.span, "reduction operators are not supported");
  if (accept("(")) {
    Expression inner = implication();
    expect(")");
    return inner;
  }
  expect_name("an expression");
  if (sees("("))
    source.refuse(token.span, fmt::format("calling `{}` is not supported{}", token.text,
                                          near_miss('$' + std::string(token.text), system_names())));
  return node(Kind::name, token.span, token.text, {});
}

Expression ExpressionParser::number() {
  const Token& token = take();
  if (sees("'")) source.refuse(token.span, "casts to a width are not supported: use a part-select");
  std::string text;
  for (char c : token.text)
    if (c != '_') text += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  const std::optional<Integer> value = text.find('\'') != std::string::npos ? based_value(source, token.span, text)
                                       : text.starts_with("0x")             ? digits_value(text.substr(2), 16)
                                                                            : digits_value(text, 10);
  if (value)
    return {.kind = Kind::integer,
            .span = token.span,
            .text = fmt::format("{}", *value),
            .value = *value,
            .type = literal_type(text, *value)};
  if (!is_real_literal(text)) source.refuse(token.span, fmt::format("`{}` is not a number", token.text));
  return {.kind = Kind::real, .span = token.span, .text = text};
}

Integer ExpressionParser::integer_literal(std::string_view what) {
  const bool negative = accept("-");
  if (peek().kind != Token::Kind::number) refuse_next(what);
  const Expression literal = number();
  if (literal.kind != Kind::integer) source.refuse(literal.span, fmt::format("{} is a whole number", what));
  return negative ? -literal.value : literal.value;
}

Expression ExpressionParser::system_name() {
  const Token& name = take();
  if (corner_named(name.text)) return node(Kind::corner, name.span, name.text, {});
  const std::size_t wanted = argument_count(name.text);
  if (wanted == 0)
    source.refuse(name.span, fmt::format("`{}` is not supported{}", name.text, near_miss(name.text, system_names())));
  std::vector<Expression> operands;
  expect("(");
  do operands.push_back(expression());
  while (accept(","));
  expect(")");
  if (operands.size() != wanted)
    source.refuse(since(name.span), fmt::format("`{}` takes {} argument{}", name.text, wanted, wanted == 1 ? "" : "s"));
  return node(Kind::call, name.span, name.text, std::move(operands));
}

Expression ExpressionParser::cast() {
  const Token& name = take();
  if (name.text == "signed" || name.text == "unsigned")
    source.refuse(name.span, fmt::format("`{}'` is not supported: cast to a type", name.text));
  const std::optional<DeclaredType> type = type_named(name.text);
  if (!type) refuse_type(name);
  expect("'");
  expect("(");
  Expression operand = expression();
  expect(")");
  Expression result = node(Kind::cast, name.span, name.text, list(std::move(operand)));
  result.type = type->scalar;
  return result;
}

}  // namespace sluice::floats::syntax
