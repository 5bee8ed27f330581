// The file, its packages, modules and classes, and what stands in them.
#include <fmt/format.h>

#include <sluice/error.hpp>
#include <utility>

#include "libraries/constraints/reader/parser.hpp"
#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::sv {
namespace {

Scope* find_class(const Scope& within, const std::string& name) {
  for (const std::unique_ptr<Scope>& scope : within.scopes)
    if (scope->kind == Scope::Kind::class_type && scope->name == name) return scope.get();
  return nullptr;
}

}  // namespace

std::unique_ptr<Scope> Parser::file() {
  auto whole = std::make_unique<Scope>();
  scope_ = file_ = whole.get();
  items_until("");
  return whole;
}

void Parser::items_until(std::string_view end) {
  Scope* const scope = scope_;
  while (!is_at_end() && !sees(end)) {
    const std::size_t start = place();
    try {
      if (scope->kind == Scope::Kind::module) {
        module_item();
      } else {
        item();
      }
    } catch (const Mistake& mistake) {
      scope_ = scope;
      scope->mistakes.push_back(mistake);
      recover(start);
    }
  }
}

/// To the end of the item that began at `start`, or to what clearly begins another.
void Parser::recover(std::size_t start) {
  if (place() > start && peek().starts_line && sees_any({"rand", "constraint", "endclass", "class"})) return;
  go_to(start + 1);
  skip_to({";", "rand", "constraint", "class", "function"});
  accept(";");
}

void Parser::item() {
  if (accept(";")) return;
  const bool is_in_class = scope_->kind == Scope::Kind::class_type;
  if (peek().kind == Token::Kind::problem && peek().starts_line && !is_in_class && peek(1).starts_line) {
    const Token& gap = take();
    scope_->gaps.emplace_back(gap.span, gap.text);
    return;
  }
  Declaration shared{.spread = attributes()};
  if (shared_item()) return;
  if (sees("let") && sees_name(1)) return let();
  const std::size_t start = place();
  qualifiers(shared);
  if (place() == start && is_at_end()) return;
  if (place() != start || sees("virtual") || sees_declaration()) {
    if (place() == start && !sees(";", 2) && !near_miss(peek().text, {"rand", "constraint"}).empty())
      refuse_next("a declaration");
    for (Declaration& variable : variables(shared)) scope_->declarations.push_back(std::move(variable));
    return expect(";");
  }
  if (scope_->constraints.empty() || !scope_->constraints.back().name.empty()) scope_->constraints.emplace_back();
  statement(scope_->constraints.back().statements);
}

/// Of a module only the types, parameters, functions and classes are read.
void Parser::module_item() {
  if (!shared_item()) take();
}

/// What may stand in any scope. False, with nothing taken, for anything else.
bool Parser::shared_item() {
  std::size_t ahead = 0;
  bool is_prototype = false, is_virtual = false;
  for (; sees("static", ahead) || sees("virtual", ahead) || sees("local", ahead) || sees("protected", ahead) ||
         sees("extern", ahead) || sees("pure", ahead);
       ++ahead) {
    is_prototype |= sees("extern", ahead) || sees("pure", ahead);
    is_virtual |= sees("virtual", ahead);
  }
  if (sees("interface", ahead) && sees("class", ahead + 1)) ++ahead;
  const std::string word = peek(ahead).kind == Token::Kind::name ? peek(ahead).text : "";
  const auto take_through_word = [&] { go_to(place() + ahead + 1); };

  if (word == "constraint") {
    constraint_block();
  } else if (word == "function") {
    go_to(place() + ahead);
    function(is_prototype, is_virtual);
  } else if ((word == "task" && is_prototype) || word == "export" || word == "timeunit" || word == "timeprecision" ||
             word == "bind" || word == "modport") {
    skip_to({";"});
    expect(";");
  } else if (word == "task" || word == "covergroup") {
    skip_past_end(word == "task" ? "endtask" : "endgroup");
  } else if (word == "class") {
    take_through_word();
    inner_scope(Scope::Kind::class_type, "endclass");
  } else if (ahead == 0 && scope_ == file_ &&
             (word == "package" || word == "module" || word == "program" || word == "interface")) {
    take_through_word();
    inner_scope(word == "package" ? Scope::Kind::package : Scope::Kind::module, "end" + word);
  } else if (word == "typedef") {
    take_through_word();
    type_definition();
  } else if (word == "parameter" || word == "localparam") {
    go_to(place() + ahead);
    parameters(false);
    expect(";");
  } else if (word == "import") {
    imports();
  } else {
    return false;
  }
  return true;
}

void Parser::inner_scope(Scope::Kind kind, std::string_view end) {
  const Nested nested(*this);
  if (sees("automatic") || sees("static")) take();
  if (accept(":")) take();
  const Token& name = expect_name("a name");
  Scope* const outer = scope_;
  outer->scopes.push_back(std::make_unique<Scope>(Scope{kind, name.text, name.span, outer}));
  scope_ = outer->scopes.back().get();
  try {
    scope_header();
  } catch (const Mistake& mistake) {
    scope_->mistakes.push_back(mistake);
    skip_to({";"});
  }
  items_until(end);
  if (!accept(end)) scope_->mistakes.emplace_back(name.span, fmt::format("this has no `{}`", end));
  skip_label();
  scope_ = outer;
}

void Parser::scope_header() {
  while (sees("import")) imports();
  if (accept("#")) {
    expect("(");
    if (!sees(")")) parameters(true);
    expect(")");
  }
  if (accept("extends")) scope_->base = type();
  if (scope_->base && sees("(")) scope_->base_arguments = arguments();
  if (sees("(") || sees("implements") || sees(",")) skip_to({";"});
  expect(";");
}

void Parser::imports() {
  take();
  while (sees("::", 1)) {
    scope_->imports.push_back(take().text);
    go_to(place() + 2);
    accept(",");
  }
  skip_to({";"});
  expect(";");
}

/// Other tools' attributes are passed over, unless they look like a slip for one of these two.
Declaration::Spread Parser::attributes() {
  Declaration::Spread spread = Declaration::Spread::value;
  while (sees("(") && sees("*", 1)) {
    go_to(place() + 2);
    do {
      const Token& name = expect_name("an attribute");
      const Token& value = accept("=") ? take() : name;
      // Release 1 refuses `ieee`, which is all that it has to do.
      if (name.text == "ieee") continue;
      if (name.text == "spread") {
        if (value.text != R"("value")" && value.text != R"("bits")" && value.text != R"("all")")
          throw Mistake(value.span, R"(`spread` is "value", "bits" or "all")");
        if (value.text != R"("value")")
          spread = value.text == R"("bits")" ? Declaration::Spread::bits : Declaration::Spread::all;
      } else if (const std::string hint = near_miss(name.text, {"ieee", "spread"}); !hint.empty()) {
        throw Mistake(name.span, fmt::format("unknown attribute `{}`{}", name.text, hint));
      }
    } while (accept(","));
    expect("*");
    expect(")");
  }
  return spread;
}

void Parser::qualifiers(Declaration& into) {
  while (sees_any({"rand", "randc", "static", "local", "protected", "const", "var", "automatic"})) {
    const std::string& word = take().text;
    if (word == "rand") into.randomness = Declaration::Randomness::rand;
    if (word == "randc") into.randomness = Declaration::Randomness::randc;
    into.is_static |= word == "static";
  }
}

void Parser::let() {
  take();
  const Token& name = take();
  if (sees("(")) throw Mistake(peek().span, "a `let` is a column, and takes no arguments: write a function");
  expect("=");
  scope_->declarations.push_back(
      {.kind = Declaration::Kind::let, .name = name.text, .span = name.span, .value = implication()});
  expect(";");
}

/// For a constraint or a function that is defined outside its class.
Scope* Parser::class_named(const std::string& name) const {
  for (const Scope* scope = scope_; scope != nullptr; scope = scope->parent)
    if (Scope* found = find_class(*scope, name)) return found;
  return nullptr;
}

}  // namespace sluice::floats::sv
