// Types, and the declarations that have one.
#include <utility>

#include "libraries/constraints/reader/parser.hpp"

namespace sluice::floats::sv {

bool Parser::sees_type_keyword() const {
  return sees_any({"bit",     "logic", "reg",    "byte",      "shortint", "int",    "longint",
                   "integer", "time",  "real",   "shortreal", "realtime", "string", "event",
                   "chandle", "void",  "signed", "unsigned",  "enum",     "struct", "union"});
}

/// A type, and then a name.
bool Parser::sees_declaration() const {
  if (sees_type_keyword()) return !sees("'", 1);
  if (!sees_name()) return false;
  std::size_t ahead = 1;
  while (sees("::", ahead) || sees("#", ahead) || sees("[", ahead))
    ahead = sees("::", ahead) ? ahead + 2 : past_brackets(sees("#", ahead) ? ahead + 1 : ahead);
  return sees_name(ahead);
}

Parser::TypePointer Parser::type() {
  const Nested nested(*this);
  TypeSyntax result{.span = peek().span};
  if (accept("enum")) {
    enumeration(result);
  } else if (sees("struct") || sees("union")) {
    structure(result);
  } else if (accept("virtual")) {
    accept("interface");
    named_type(result);
    if (accept(".")) take();
  } else if (sees_any({"signed", "unsigned", "["})) {
    result.text = sees("[") || sees("[", 1) ? "logic" : "sign";
  } else if (sees_type_keyword()) {
    result.text = take().text;
  } else {
    named_type(result);
  }
  if (sees("signed") || sees("unsigned")) result.is_signed = take().text == "signed";
  result.dimensions = dimensions();
  result.span = since(result.span);
  const TypePointer made = std::make_shared<const TypeSyntax>(std::move(result));
  if (made->kind == TypeSyntax::Kind::enumeration) scope_->enumerations.push_back(made);
  return made;
}

/// Parameters, arguments and results may leave it out.
Parser::TypePointer Parser::type_if_written() {
  return sees("[") || sees("virtual") || sees_declaration() ? type() : nullptr;
}

void Parser::named_type(TypeSyntax& into) {
  into.kind = TypeSyntax::Kind::named;
  const Token& first = expect_name("a type");
  into.name = node(Expression::Kind::name, first.span, first.text, {});
  while (true) {
    if (accept("#")) {
      into.arguments = sees("(") ? arguments() : list_of(number());
    } else if (accept("::")) {
      const auto outer =
          std::make_shared<const TypeSyntax>(std::exchange(into, {.kind = into.kind, .span = into.span}));
      Expression scope = outer->arguments.empty()
                             ? outer->name
                             : Expression{.kind = Expression::Kind::type, .span = outer->span, .type = outer};
      const std::string name = expect_name("a name").text;
      into.name = node(Expression::Kind::scoped, first.span, name, list_of(std::move(scope)));
    } else {
      return;
    }
  }
}

void Parser::enumeration(TypeSyntax& into) {
  into.kind = TypeSyntax::Kind::enumeration;
  if (!sees("{")) into.base = type();
  expect("{");
  do into.members.push_back(declarator({}));
  while (accept(","));
  expect("}");
}

void Parser::structure(TypeSyntax& into) {
  into.kind = take().text == "struct" ? TypeSyntax::Kind::structure : TypeSyntax::Kind::overlay;
  into.is_packed = accept("packed");
  if (sees("signed") || sees("unsigned")) into.is_signed = take().text == "signed";
  expect("{");
  while (!accept("}")) {
    Declaration shared{.spread = attributes()};
    qualifiers(shared);
    for (Declaration& member : variables(shared)) into.members.push_back(std::move(member));
    expect(";");
  }
}

std::vector<Dimension> Parser::dimensions() {
  std::vector<Dimension> all;
  while (sees("[")) {
    Dimension dimension{Dimension::Kind::dynamic, take().span};
    if (accept("*")) {
      dimension.kind = Dimension::Kind::associative;
    } else if (accept("$")) {
      if (accept(":")) dimension.operands.push_back(expression());
    } else if (!sees("]")) {
      dimension.operands.push_back(value_or_type());
      dimension.kind = accept(":") ? Dimension::Kind::bounds : Dimension::Kind::length;
      if (dimension.kind == Dimension::Kind::bounds) dimension.operands.push_back(expression());
    }
    expect("]");
    dimension.span = since(dimension.span);
    all.push_back(std::move(dimension));
    if (all.size() > max_nesting) throw Mistake(all.back().span, "these are too many dimensions");
  }
  return all;
}

/// A type and its names, without the `;`.
std::vector<Declaration> Parser::variables(const Declaration& shared) {
  Declaration typed = shared;
  typed.type = type();
  std::vector<Declaration> all{declarator(typed)};
  while (sees(",") && sees_name(1) && !sees_name(2) && accept(",")) all.push_back(declarator(typed));
  return all;
}

Declaration Parser::declarator(Declaration shared) {
  if (sees_type_keyword()) refuse_next("a name");
  const Token& name = expect_name("a name");
  shared.name = name.text;
  shared.span = name.span;
  shared.dimensions = dimensions();
  if (accept("=")) shared.value = lazy_expression();
  return shared;
}

/// A name with no type of its own has that of the one before.
void Parser::parameters(bool are_ports) {
  Declaration shared{.kind = Declaration::Kind::parameter, .is_port = are_ports};
  do {
    if (sees("parameter") || sees("localparam"))
      shared = {.kind = Declaration::Kind::parameter, .is_port = take().text == "parameter" && are_ports};
    if (accept("type")) {
      shared.kind = Declaration::Kind::type_parameter;
    } else if (const TypePointer written = type_if_written()) {
      shared.kind = Declaration::Kind::parameter;
      shared.type = written;
    }
    scope_->declarations.push_back(declarator(shared));
  } while (accept(","));
}

void Parser::type_definition() {
  const bool is_forward = sees("class") || sees("interface") || sees(";", 1) ||
                          (sees_type_keyword() && sees(";", 2) && sees_any({"enum", "struct", "union"}));
  if (is_forward) {
    skip_to({";"});
  } else {
    scope_->declarations.push_back(declarator({.kind = Declaration::Kind::type_definition, .type = type()}));
  }
  expect(";");
}

}  // namespace sluice::floats::sv
