// Constraint blocks and their statements.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/reader/parser.hpp"

namespace sluice::floats::sv {

void Parser::constraint_block() {
  const bool is_extern = sees("extern");
  bool is_static = false;
  while (!accept("constraint") && !is_at_end()) is_static |= take().text == "static";
  while (accept(":")) take();
  Scope* owner = scope_;
  const Token* name = &expect_name("the name of the constraint");
  if (accept("::")) {
    owner = class_named(name->text);
    if (owner == nullptr) throw Mistake(name->span, fmt::format("there is no class `{}`", name->text));
    name = &expect_name("the name of the constraint");
  }
  ConstraintBlock written{.name = name->text, .span = name->span, .is_static = is_static};
  if (accept(";")) {
    written.awaits_body = is_extern;
  } else {
    expect("{");
    Scope* const outer = std::exchange(scope_, owner);
    statements_until_brace(written.statements);
    scope_ = outer;
  }
  // A body takes the place of its prototype, which is what ranks its `soft` constraints.
  const auto prototype = std::ranges::find(owner->constraints, written.name, &ConstraintBlock::name);
  if (prototype != owner->constraints.end() && owner != scope_) {
    *prototype = std::move(written);
  } else {
    owner->constraints.push_back(std::move(written));
  }
}

/// A mistake ends only its own statement.
void Parser::statements_until_brace(std::vector<Statement>& into) {
  while (!accept("}")) {
    const std::size_t start = place();
    try {
      statement(into);
    } catch (const Mistake& mistake) {
      scope_->mistakes.push_back(mistake);
      go_to(start);
      skip_to({";"});
      if (!accept(";") && !sees("}")) return;
    }
  }
}

std::vector<Statement> Parser::inline_constraints(Scope& into) {
  scope_ = file_ = &into;
  std::vector<Statement> statements;
  try {
    while (!is_at_end()) {
      for (Statement& one : block()) statements.push_back(std::move(one));
    }
  } catch (const Mistake& mistake) {
    into.mistakes.push_back(mistake);
  }
  return statements;
}

void Parser::statement(std::vector<Statement>& into) {
  if (accept(";")) return;
  if (sees("if")) return into.push_back(if_statement());
  if (sees("foreach")) return into.push_back(foreach_statement());
  if (sees("{") && sees_block()) {
    for (Statement& inner : block()) into.push_back(std::move(inner));
    return;
  }
  Statement result{.span = peek().span};
  if (accept("solve")) {
    result.kind = Statement::Kind::order;
    result.first = expression_list();
    expect("before");
    result.second = expression_list();
  } else if (accept("unique")) {
    result.kind = Statement::Kind::unique;
    expect("{");
    result.first = expression_list();
    expect("}");
  } else if (sees("disable") && sees("soft", 1)) {
    go_to(place() + 2);
    result.kind = Statement::Kind::disable_soft;
    result.subject = expression();
  } else {
    return into.push_back(expression_statement());
  }
  result.span = since(result.span);
  expect(";");
  into.push_back(std::move(result));
}

/// A `{` may also open a concatenation, which holds no `;`.
bool Parser::sees_block() const {
  if (!sees("{")) return false;
  const std::size_t end = past_brackets(0);
  for (std::size_t ahead = 1; ahead < end; ++ahead)
    if (sees(";", ahead) || sees("if", ahead) || sees("foreach", ahead)) return true;
  return end == 2;
}

std::vector<Statement> Parser::block() {
  const Nested nested(*this);
  std::vector<Statement> statements;
  if (sees("begin")) throw Mistake(peek().span, "constraints are grouped with `{` and `}`, not `begin` and `end`");
  if (sees_block()) {
    take();
    statements_until_brace(statements);
  } else {
    statement(statements);
  }
  return statements;
}

Statement Parser::if_statement() {
  const SourceRange begin = take().span;
  expect("(");
  Statement result{.kind = Statement::Kind::condition, .subject = implication()};
  expect(")");
  result.span = since(begin);
  result.body = block();
  if (accept("else")) result.otherwise = block();
  return result;
}

Statement Parser::foreach_statement() {
  Statement result{.kind = Statement::Kind::foreach, .span = take().span};
  result.subject = loop_header(result.indices);
  result.span = since(result.span);
  result.body = block();
  return result;
}

/// `(array[i, j])`, whose last brackets hold the indices. Returns the array.
Expression Parser::loop_header(std::vector<std::string>& indices) {
  expect("(");
  const Token& first = expect_name("the name of an array");
  Expression array = node(Expression::Kind::name, first.span, first.text, {});
  while (!sees("[") || !sees(")", past_brackets(0))) {
    if (sees("[")) {
      array = selection(std::move(array));
    } else if (sees(".") || sees("::")) {
      const Expression::Kind kind = take().text == "." ? Expression::Kind::member : Expression::Kind::scoped;
      const std::string name = expect_name("a name").text;
      array = node(kind, first.span, name, list_of(std::move(array)));
    } else {
      refuse_next("`[`");
    }
  }
  expect("[");
  do indices.push_back(sees(",") || sees("]") ? "" : expect_name("a name for the index").text);
  while (accept(","));
  expect("]");
  expect(")");
  return array;
}

Statement Parser::expression_statement() {
  const SourceRange begin = peek().span;
  Statement result{.is_soft = accept("soft")};
  result.subject = expression();
  if (accept("<->")) {
    Expression other = implication();
    result.subject = node(Expression::Kind::binary, begin, "<->", list_of(std::move(result.subject), std::move(other)));
  }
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

DistItem Parser::dist_item() {
  Expression values = set_item();
  const bool per_value = !sees(":/");
  const bool is_weighted = accept(":=") || accept(":/");
  Expression weight = is_weighted ? expression() : Expression{.span = values.span, .literal = {.value = 1}};
  return {std::move(values), std::move(weight), per_value};
}

}  // namespace sluice::floats::sv
