// Functions, as far as constraints call them and constructors set values. What cannot be read is kept as such.
#include <algorithm>

#include "libraries/constraints/reader/parser.hpp"

namespace sluice::floats::sv {
namespace {

/// A body takes the place of its `extern` header, whose default values it need not repeat (§8.24).
void add_function(Scope& owner, Function written) {
  const auto header = std::ranges::find(owner.functions, written.name, &Function::name);
  if (header == owner.functions.end() || !header->awaits_body) return owner.functions.push_back(std::move(written));
  for (std::size_t i = 0; i < std::min(written.arguments.size(), header->arguments.size()); ++i)
    if (!written.arguments[i].value) written.arguments[i].value = header->arguments[i].value;
  *header = std::move(written);
}

}  // namespace

void Parser::function(bool is_prototype, bool is_virtual) {
  Function written{.span = take().span};
  Scope* owner = scope_;
  const std::size_t start = place();
  std::optional<Mistake> obstacle;
  try {
    function_header(written, owner);
    if (!is_prototype) written.body = actions_until("endfunction");
  } catch (const Mistake& mistake) {
    obstacle = mistake;
  }
  if (is_virtual) scope_->virtual_functions.insert(written.name);
  go_to(start);
  if (is_prototype) {
    skip_to({";"});
    expect(";");
    written.awaits_body = true;
    const std::string reason = "`" + written.name + "` has no body in the file";
    written.body = {unreadable_since(place(), Mistake(written.span, reason))};
  } else {
    skip_past_end("endfunction");
    if (obstacle) written.body = {unreadable_since(start, *obstacle)};
  }
  if (owner != nullptr) add_function(*owner, std::move(written));
}

Action Parser::unreadable_since(std::size_t start, const Mistake& mistake) {
  return {.kind = Action::Kind::unreadable,
          .span = mistake.span,
          .value = {.kind = Expression::Kind::unreadable, .span = mistake.span, .text = mistake.what()},
          .words = names_since(start)};
}

std::set<std::string> Parser::names_since(std::size_t start) {
  std::set<std::string> names;
  const std::size_t end = place();
  for (go_to(start); place() < end && !is_at_end(); take()) {
    if (peek().kind == Token::Kind::name) names.insert(peek().text);
    if (peek().kind == Token::Kind::problem && peek().text.starts_with("the macro")) names.insert(unknown_macro);
  }
  return names;
}

void Parser::function_header(Function& into, Scope*& owner) {
  while (accept(":")) take();
  if (sees("automatic") || sees("static")) take();
  into.result = type_if_written();
  const Token* name = &expect_name("the name of the function");
  if (accept("::")) {
    owner = class_named(name->text);
    name = &expect_name("the name of the function");
  }
  into.name = name->text;
  into.span = name->span;
  if (accept("(") && !accept(")")) {
    function_arguments(into);
    expect(")");
  }
  expect(";");
  while (sees_any({"input", "output", "inout", "ref"})) {
    function_arguments(into);
    expect(";");
  }
}

void Parser::function_arguments(Function& into) {
  Declaration shared;
  do {
    into.has_outputs |= sees_any({"output", "inout", "ref"});
    if (sees("output") || sees("inout")) throw Mistake(peek().span, "a function in a constraint has only inputs");
    while (sees_any({"input", "const", "ref", "var"})) take();
    if (const TypePointer written = type_if_written()) shared.type = written;
    into.arguments.push_back(declarator(shared));
  } while (accept(","));
}

/// Stops before `end`.
std::vector<Action> Parser::actions_until(std::string_view end) {
  std::vector<Action> actions;
  while (!sees(end)) {
    const std::size_t start = place();
    actions.push_back(action());
    if (place() == start) refuse_next("a statement");
  }
  return actions;
}

Action Parser::action() {
  const Nested nested(*this);
  const std::size_t start = place();
  try {
    return readable_action();
  } catch (const Mistake& mistake) {
    go_to(start);
    // The inner statements of these would otherwise pass for those of the function.
    if (sees_any({"begin", "if", "for", "foreach", "while", "case"})) throw;
    skip_to({";", "begin"});
    if (!accept(";")) throw;
    return unreadable_since(start, mistake);
  }
}

Action Parser::readable_action() {
  Action result{.span = peek().span};
  const auto in_parentheses = [&] {
    expect("(");
    Expression value = implication();
    expect(")");
    return value;
  };
  if (sees("unique") || sees("priority")) take();
  if (accept("begin")) {
    skip_label();
    result.body = actions_until("end");
    take();
    skip_label();
  } else if (sees("if") || sees("while")) {
    result.kind = take().text == "if" ? Action::Kind::branch : Action::Kind::loop;
    result.value = in_parentheses();
    result.body.push_back(action());
    if (result.kind == Action::Kind::branch && accept("else")) result.otherwise.push_back(action());
  } else if (accept("foreach")) {
    result.kind = Action::Kind::foreach;
    result.target = loop_header(result.indices);
    result.body.push_back(action());
  } else if (accept("case")) {
    result = case_items(in_parentheses());
  } else if (sees("for")) {
    result = for_loop();
  } else if (!accept(";")) {
    result = simple_action();
    expect(";");
  }
  return result;
}

/// One that ends in a `;`, without it.
Action Parser::simple_action() {
  Action result{.kind = Action::Kind::assign, .span = peek().span};
  if (sees_any({"break", "continue", "do", "repeat", "forever", "casez", "casex"}))
    throw Mistake(peek().span, "`" + peek().text + "` is not supported in a function that a constraint calls");
  while (sees_any({"automatic", "const"})) take();
  if (accept("return")) {
    result.kind = Action::Kind::give;
    result.value = expression();
    return result;
  }
  if (sees_declaration()) {
    result.kind = Action::Kind::declare;
    result.declarations = variables({});
    return result;
  }
  std::string symbol = sees("++") || sees("--") ? take().text : "";
  result.target = postfix();
  if (symbol.empty() && sees(";")) return {.kind = Action::Kind::evaluate, .span = result.span, .value = result.target};
  if (symbol.empty()) symbol = take().text;
  const bool counts = symbol == "++" || symbol == "--";
  if (!counts && (!symbol.ends_with('=') || symbol == "<=")) throw Mistake(result.span, "expected an assignment");
  const std::size_t value_start = place();
  result.value = counts ? Expression{.span = result.span, .literal = {.value = 1}} : lazy_expression();
  if (result.value.kind == Expression::Kind::unreadable) result.words = names_since(value_start);
  symbol.pop_back();
  if (!symbol.empty())
    result.value = node(Expression::Kind::binary, result.span, symbol, list_of(result.target, std::move(result.value)));
  result.span = since(result.span);
  return result;
}

/// As a block that ends in a `while`.
Action Parser::for_loop() {
  Action outer{.span = take().span};
  Action loop{.kind = Action::Kind::loop, .span = outer.span};
  const auto list_until = [&](std::string_view end) {
    std::vector<Action> actions;
    while (!sees(end) && (actions.empty() || accept(","))) actions.push_back(simple_action());
    expect(end);
    return actions;
  };
  expect("(");
  outer.body = list_until(";");
  loop.value = expression();
  expect(";");
  loop.body = list_until(")");
  loop.body.insert(loop.body.begin(), action());
  outer.body.push_back(std::move(loop));
  return outer;
}

/// As a chain of `if`s. The `default` has to be last.
Action Parser::case_items(const Expression& subject) {
  const Nested nested(*this);
  accept("inside");
  Action result{.span = peek().span};
  if (accept("default")) {
    accept(":");
    result.body.push_back(action());
    expect("endcase");
  } else if (!accept("endcase")) {
    std::vector<Expression> operands = list_of(subject);
    do operands.push_back(set_item());
    while (accept(","));
    result.kind = Action::Kind::branch;
    result.value = node(Expression::Kind::inside, result.span, "inside", std::move(operands));
    expect(":");
    result.body.push_back(action());
    result.otherwise.push_back(case_items(subject));
  }
  return result;
}

}  // namespace sluice::floats::sv
