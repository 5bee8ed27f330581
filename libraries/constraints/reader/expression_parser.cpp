#include <fmt/format.h>

#include <algorithm>

#include "libraries/constraints/reader/literals.hpp"
#include "libraries/constraints/reader/parser.hpp"

namespace sluice::floats::sv {
namespace {

using Kind = Expression::Kind;

/// Later passes recurse over the tree, and a chain such as `a + b + c` is as high as it is long.
constexpr int max_height = 2 * max_nesting;

/// IEEE 1800's table 11-2. Zero for what is no binary operator.
int precedence(const Token& token) {
  static const std::map<std::string_view, int> table{
      {"||", 1},  {"&&", 2}, {"|", 3},   {"^", 4},      {"~^", 4},  {"^~", 4},  {"&", 5},
      {"==", 6},  {"!=", 6}, {"===", 6}, {"!==", 6},    {"==?", 6}, {"!=?", 6}, {"<", 7},
      {"<=", 7},  {">", 7},  {">=", 7},  {"inside", 7}, {"<<", 8},  {">>", 8},  {"<<<", 8},
      {">>>", 8}, {"+", 9},  {"-", 9},   {"*", 10},     {"/", 10},  {"%", 10},  {"**", 11}};
  const auto found = table.find(token.text);
  return found == table.end() ? 0 : found->second;
}

}  // namespace

Expression Parser::node(Kind kind, SourceRange begin, std::string text, std::vector<Expression> operands) const {
  Expression result{.kind = kind, .span = since(begin), .text = std::move(text), .operands = std::move(operands)};
  for (const Expression& operand : result.operands) result.height = std::max(result.height, operand.height + 1);
  if (result.height > max_height)
    throw Mistake(result.span, fmt::format("an expression is limited to {} operators in a row", max_height));
  return result;
}

Expression Parser::implication() {
  const SourceRange begin = peek().span;
  Expression left = expression();
  if (!sees("->") && !sees("<->")) return left;
  const Nested nested(*this);
  const std::string symbol = take().text;
  Expression right = implication();
  return node(Kind::binary, begin, symbol, list_of(std::move(left), std::move(right)));
}

Expression Parser::expression() {
  const Nested nested(*this);
  const SourceRange begin = peek().span;
  Expression condition = binary(1);
  if (!accept("?")) return condition;
  Expression then = implication();
  expect(":");
  Expression otherwise = expression();
  return node(Kind::conditional, begin, "?", list_of(std::move(condition), std::move(then), std::move(otherwise)));
}

Expression Parser::lazy_expression() {
  const std::size_t start = place();
  try {
    Expression value = value_or_type();
    if (!sees_any({",", ";", ")", "}"}) && !peek().starts_line && !is_at_end()) refuse_next("the end of the value");
    return value;
  } catch (const Mistake& mistake) {
    go_to(start);
    skip_to({",", ";"});
    return {.kind = Kind::unreadable, .span = mistake.span, .text = mistake.what()};
  }
}

Expression Parser::value_or_type() {
  const bool is_type = (sees_type_keyword() && !sees("'", 1)) || (sees("#", 1) && !sees("::", past_brackets(2)));
  if (!is_type) return expression();
  const TypePointer written = type();
  return {.kind = Kind::type, .span = written->span, .type = written};
}

Expression Parser::lone_value(Scope& into) {
  scope_ = file_ = &into;
  Expression value = lazy_expression();
  if (is_at_end()) return value;
  return {.kind = Kind::unreadable, .span = peek().span, .text = "expected the end of the value"};
}

Expression Parser::binary(int weakest) {
  const SourceRange begin = peek().span;
  Expression left = unary();
  while (precedence(peek()) >= weakest) {
    const Token& symbol = take();
    std::vector<Expression> operands = list_of(std::move(left));
    if (symbol.text != "inside") {
      operands.push_back(binary(precedence(symbol) + 1));
    } else if (accept("{")) {
      do operands.push_back(set_item());
      while (accept(","));
      expect("}");
    } else {
      refuse_next("`{`");
    }
    left = node(symbol.text == "inside" ? Kind::inside : Kind::binary, begin, symbol.text, std::move(operands));
  }
  return left;
}

Expression Parser::set_item() {
  const SourceRange begin = peek().span;
  if (!accept("[")) return expression();
  Expression low = expression();
  expect(":");
  Expression high = expression();
  expect("]");
  return node(Kind::range, begin, "", list_of(std::move(low), std::move(high)));
}

std::vector<Expression> Parser::expression_list() {
  std::vector<Expression> items;
  do items.push_back(expression());
  while (accept(","));
  return items;
}

std::vector<Expression> Parser::arguments() {
  const Nested nested(*this);
  std::vector<Expression> items;
  expect("(");
  if (accept(")")) return items;
  do {
    const SourceRange begin = peek().span;
    if (accept(".")) {
      const std::string name = take().text;
      items.push_back(node(Kind::keyed, begin, name, arguments()));
    } else {
      items.push_back(lazy_expression());
    }
  } while (accept(","));
  expect(")");
  return items;
}

Expression Parser::unary() {
  if (!sees_any({"-", "+", "!", "~", "&", "|", "^", "~&", "~|", "~^", "^~"})) return postfix();
  const Nested nested(*this);
  const Token& symbol = take();
  Expression operand = unary();
  return node(Kind::unary, symbol.span, symbol.text, list_of(std::move(operand)));
}

Expression Parser::postfix() {
  const SourceRange begin = peek().span;
  Expression base = primary();
  while (true) {
    const bool is_callable = base.kind == Kind::name || base.kind == Kind::member || base.kind == Kind::scoped;
    if (sees("[")) {
      base = selection(std::move(base));
    } else if (sees(".") || sees("::")) {
      const Kind kind = take().text == "." ? Kind::member : Kind::scoped;
      if (peek().kind != Token::Kind::name) refuse_next("a name");
      const std::string name = take().text;
      base = node(kind, begin, name, list_of(std::move(base)));
    } else if (sees("(") && is_callable) {
      std::vector<Expression> operands = arguments();
      operands.insert(operands.begin(), std::move(base));
      base = node(Kind::call, begin, "", std::move(operands));
    } else if (sees("with") || (sees("'") && sees("(", 1))) {
      const Kind kind = take().text == "with" ? Kind::with : Kind::cast;
      expect("(");
      Expression operand = implication();
      expect(")");
      base = node(kind, begin, "", list_of(std::move(base), std::move(operand)));
    } else {
      return base;
    }
  }
}

Expression Parser::selection(Expression base) {
  const SourceRange begin = base.span;
  expect("[");
  std::vector<Expression> operands = list_of(std::move(base), expression());
  const std::string separator = sees_any({":", "+:", "-:"}) ? take().text : "";
  if (!separator.empty()) operands.push_back(expression());
  expect("]");
  return node(separator.empty() ? Kind::index : Kind::part, begin, separator, std::move(operands));
}

Expression Parser::primary() {
  const Token& token = peek();
  if (token.kind == Token::Kind::number) return number();
  if (accept("$")) return node(Kind::open_end, token.span, "$", {});
  if (token.kind == Token::Kind::system) {
    take();
    std::vector<Expression> operands = sees("(") ? arguments() : std::vector<Expression>();
    return node(Kind::system, token.span, token.text, std::move(operands));
  }
  if (token.kind == Token::Kind::string) {
    take();
    return node(Kind::unreadable, token.span, "a string cannot stand in a constraint", {});
  }
  if (sees("{")) return braces();
  if (sees("'") && sees("{", 1)) return pattern();
  if (sees("new")) return allocation();
  if (accept("(")) {
    Expression inner = implication();
    expect(")");
    return inner;
  }
  if (sees_type_keyword() || sees("#", 1)) {
    const TypePointer written = type();
    return {.kind = Kind::type, .span = written->span, .type = written};
  }
  expect_name("an expression");
  if (sees("'") && sees("{", 1)) return pattern();
  return node(Kind::name, token.span, token.text, {});
}

Expression Parser::number() {
  const Token& first = take();
  std::string text = first.text;
  if (!text.starts_with('\'') && peek().kind == Token::Kind::number && peek().text.starts_with('\''))
    text += take().text;
  return number_from(text, since(first.span));
}

Expression Parser::braces() {
  const SourceRange begin = take().span;
  if (sees("<<") || sees(">>")) throw Mistake(peek().span, "streaming operators are not supported");
  std::vector<Expression> parts = sees("}") ? std::vector<Expression>() : expression_list();
  const bool repeats = parts.size() == 1 && sees("{");
  if (repeats) {
    const Nested nested(*this);
    parts.push_back(braces());
  }
  expect("}");
  return node(repeats ? Kind::replication : Kind::concatenation, begin, "", std::move(parts));
}

Expression Parser::pattern() {
  const SourceRange begin = take().span;
  expect("{");
  std::vector<Expression> items;
  while (!sees("}") && (items.empty() || accept(","))) {
    const SourceRange item_begin = peek().span;
    Expression item = expression();
    if (accept(":")) item = node(Kind::keyed, item_begin, "", list_of(std::move(item), expression()));
    if (sees("{")) item = node(Kind::replication, item_begin, "", list_of(std::move(item), braces()));
    items.push_back(std::move(item));
  }
  expect("}");
  return node(Kind::pattern, begin, "", std::move(items));
}

Expression Parser::allocation() {
  const SourceRange begin = take().span;
  if (!accept("[")) return node(Kind::new_object, begin, "", sees("(") ? arguments() : std::vector<Expression>());
  Expression size = expression();
  expect("]");
  return node(Kind::new_array, begin, "", list_of(std::move(size)));
}

}  // namespace sluice::floats::sv
