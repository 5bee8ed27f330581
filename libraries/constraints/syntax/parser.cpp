// Declarations and statements.
#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <sluice/error.hpp>
#include <utility>

#include "libraries/constraints/syntax/expression_parser.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::syntax {
namespace {

class Parser : ExpressionParser {
 public:
  explicit Parser(const SourceFile& text) : ExpressionParser(text) {}

  Syntax file() {
    while (peek().kind != Token::Kind::end) {
      if (sees("class")) {
        class_body();
      } else {
        member();
      }
    }
    if (syntax_.declarations.empty())
      source.refuse(peek().span, "there is nothing to draw: declare a variable, as in `rand f32 x;`");
    return std::move(syntax_);
  }

 private:
  void class_body() {
    if (std::exchange(seen_class_, true)) source.refuse(peek().span, "a file holds one class");
    take();
    expect_name("the name of the class");
    expect(";");
    while (!accept("endclass")) {
      if (peek().kind == Token::Kind::end) refuse_next("`endclass`");
      member();
    }
    if (accept(":")) expect_name("the name of the class");
  }

  void member() {
    if (accept(";")) return;
    if (accept("typedef")) return type_definition();
    if (sees("rand") || (sees("(") && peek(1).text == "*")) return declaration();
    if (accept("constraint")) {
      expect_name("the name of the constraint");
      expect("{");
      while (!accept("}")) statement_or_ordering();
      return;
    }
    if ((type_named(peek().text) || sees("enum")) && peek(1).text != "'")
      source.refuse(peek().span, "variables that are not random are not supported: put `rand` in front");
    if (peek().kind == Token::Kind::name && peek(1).kind == Token::Kind::name && !is_keyword(peek().text) &&
        !near_miss(peek().text, keywords()).empty() && !names_.contains(peek().text))
      refuse_next("a declaration or a constraint");
    statement_or_ordering();
  }

  std::string new_name(std::string_view what) {
    const Token& name = expect_name(what);
    if (!names_.insert(name.text).second) source.refuse(name.span, fmt::format("`{}` is already declared", name.text));
    return std::string(name.text);
  }

  void type_definition() {
    DeclaredType defined = type();
    typedefs.emplace(new_name("the name of the type"), std::move(defined));
    expect(";");
  }

  DeclaredType type() {
    if (accept("enum")) return enumeration();
    if (sees("signed") || sees("unsigned")) return integer_type(int_type, false);
    if (peek().kind != Token::Kind::name) refuse_next("a type");
    const Token& name = take();
    const std::optional<DeclaredType> named = type_named(name.text);
    if (!named) refuse_type(name);
    if (named->scalar.is_float() || typedefs.contains(name.text)) return *named;
    return integer_type(named->scalar, name.text == "bit");
  }

  DeclaredType integer_type(ScalarType base, bool takes_width) {
    const bool is_signed = accept("signed") || (!accept("unsigned") && base.kind == ScalarType::Kind::signed_integer);
    const SourceRange begin = peek().span;
    if (!takes_width || !accept("[")) return {integer_of(base.bits, is_signed)};
    const Integer high = integer_literal("a bit number");
    expect(":");
    const Integer low = integer_literal("a bit number");
    expect("]");
    if (low != 0 || high < 0 || high > 63) source.refuse(since(begin), "a width is written `[N:0]`, with N at most 63");
    return {integer_of(static_cast<int>(high) + 1, is_signed)};
  }

  DeclaredType enumeration() {
    const Nested nested(*this);
    const SourceRange base = peek().span;
    DeclaredType result{sees("{") ? int_type : type().scalar};
    if (result.scalar.is_float()) source.refuse(base, "an enum's base type is an integer type");
    expect("{");
    std::set<Integer> values;
    Integer next = 0;
    do {
      const SourceRange begin = peek().span;
      const std::string name = new_name("the name of a value");
      if (accept("=")) next = integer_literal("an enum's value");
      if (next < lowest_value(result.scalar) || next > highest_value(result.scalar))
        source.refuse(since(begin), fmt::format("{} does not fit the enum's base type", next));
      if (!values.insert(next).second) source.refuse(since(begin), fmt::format("the value {} is already taken", next));
      if (values.size() > max_values) source.refuse(begin, fmt::format("an enum has at most {} values", max_values));
      result.names[next] = name;
      syntax_.enumerators[name] = {next++, result.scalar};
    } while (accept(","));
    expect("}");
    result.enumerators.assign(values.begin(), values.end());
    return result;
  }

  /// True for `(* spread = "bits" *)`.
  bool spread_attribute() {
    if (!accept("(")) return false;
    expect("*");
    const Token& name = expect_name("an attribute");
    if (name.text != "spread")
      source.refuse(name.span, fmt::format("unknown attribute `{}`{}", name.text, did_you_mean(name.text, {"spread"})));
    expect("=");
    const Token& value = take();
    if (value.text != R"("bits")" && value.text != R"("value")")
      source.refuse(value.span, R"(`spread` is "value" or "bits")");
    expect("*");
    expect(")");
    return value.text == R"("bits")";
  }

  void declaration() {
    const bool by_bits = spread_attribute();
    expect("rand");
    const DeclaredType declared = type();
    do {
      const SourceRange span = peek().span;
      Declaration variable{new_name("the name of a variable"), span, declared, by_bits};
      if (accept("[")) array_shape(variable);
      if (sees("[")) source.refuse(peek().span, "arrays of more than one dimension are not supported");
      if (sees("=")) source.refuse(peek().span, "initial values are not supported");
      values_ += variable.length;
      if (values_ > max_values) source.refuse(span, fmt::format("a sample holds at most {} values", max_values));
      syntax_.declarations.push_back(std::move(variable));
    } while (accept(","));
    expect(";");
  }

  void array_shape(Declaration& variable) {
    variable.shape = Declaration::Shape::sized_array;
    if (accept("]")) return;
    const SourceRange begin = peek().span;
    if (sees("$")) source.refuse(begin, "queues are not supported: write `[]`");
    const Integer length = integer_literal("the length of the array");
    if (sees(":")) source.refuse(since(begin), "index ranges are not supported: write the length, as in `x[8]`");
    if (length < 1) source.refuse(since(begin), "an array has at least one element");
    variable.shape = Declaration::Shape::fixed_array;
    variable.length = static_cast<int>(std::min<Integer>(length, max_values + 1));
    expect("]");
  }

  void statement_or_ordering() {
    const SourceRange begin = peek().span;
    if (!accept("solve")) return statement(syntax_.statements);
    const auto names = [&] {
      std::vector<Expression> result;
      do result.push_back(expression());
      while (accept(","));
      return result;
    };
    std::vector<Expression> earlier = names();
    expect("before");
    std::vector<Expression> later = names();
    syntax_.orderings.push_back({since(begin), std::move(earlier), std::move(later)});
    expect(";");
  }

  std::vector<Statement> block() {
    const Nested nested(*this);
    std::vector<Statement> statements;
    if (accept("{")) {
      while (!accept("}")) statement(statements);
    } else {
      statement(statements);
    }
    return statements;
  }

  void statement(std::vector<Statement>& into) {
    if (accept(";")) return;
    if (sees("solve")) source.refuse(peek().span, "`solve` cannot stand under a condition or in a loop");
    into.push_back(sees("if") ? if_statement() : sees("foreach") ? foreach_statement() : expression_statement());
  }

  Statement if_statement() {
    const SourceRange begin = take().span;
    expect("(");
    Statement result{.kind = Statement::Kind::condition, .subject = expression()};
    expect(")");
    result.span = since(begin);
    result.body = block();
    if (accept("else")) result.otherwise = block();
    return result;
  }

  Statement foreach_statement() {
    const SourceRange begin = take().span;
    expect("(");
    const Token& array = expect_name("the name of an array");
    Statement result{.kind = Statement::Kind::foreach,
                     .subject = {.kind = Expression::Kind::name, .span = array.span, .text = std::string(array.text)}};
    expect("[");
    result.index = expect_name("a name for the index").text;
    expect("]");
    expect(")");
    result.span = since(begin);
    result.body = block();
    return result;
  }

  Statement expression_statement() {
    const SourceRange begin = peek().span;
    Statement result{.subject = expression()};
    result.span = since(begin);
    if (accept("->")) {
      result.kind = Statement::Kind::condition;
      result.body = block();
      return result;
    }
    if (accept("dist")) {
      result.kind = Statement::Kind::dist;
      expect("{");
      do result.items.push_back(dist_item());
      while (accept(","));
      expect("}");
      result.span = since(begin);
    }
    expect(";");
    return result;
  }

  DistItem dist_item() {
    Expression values = item();
    const bool per_value = !sees(":/");
    const bool weighted = accept(":=") || accept(":/");
    Expression weight =
        weighted ? expression() : Expression{.span = values.span, .text = "1", .value = 1, .type = int_type};
    return {std::move(values), std::move(weight), per_value};
  }

  Syntax syntax_;
  std::set<std::string_view> names_;
  int values_ = 0;
  bool seen_class_ = false;
};

}  // namespace

}  // namespace sluice::floats::syntax

namespace sluice::floats {

Syntax parse(const SourceFile& source) { return syntax::Parser(source).file(); }

}  // namespace sluice::floats
