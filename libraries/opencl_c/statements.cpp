#include "libraries/opencl_c/statements.hpp"

namespace sluice::opencl_c {
namespace {

constexpr int max_nesting = 500;

class Flattener {
 public:
  std::vector<Statement> statements;
  bool gave_up = false;

  /// `around` holds the conditions so far.
  void add_all(TokenSpan code, const Statement& around) {
    while (!code.empty()) code = add_next(code, around);
  }

 private:
  static TokenSpan after(TokenSpan code, std::size_t index) { return code.subspan(std::min(index + 1, code.size())); }

  static Statement under(Statement around, TokenSpan condition, bool is_loop) {
    around.conditions.push_back(condition);
    around.in_loop = around.in_loop || is_loop;
    return around;
  }

  void add_simple(TokenSpan code, const Statement& around) {
    for (const TokenSpan clause : split(code, ";")) {
      for (const TokenSpan part : split(clause, ",")) statements.push_back({part, around.conditions, around.in_loop});
    }
  }

  /// Adds the first statement, and returns what follows it.
  TokenSpan add_next(TokenSpan code, const Statement& around) {
    gave_up = gave_up || depth_ == max_nesting;
    if (code.empty() || gave_up) return {};
    ++depth_;
    const TokenSpan rest = add_by_kind(code, around);
    --depth_;
    return rest;
  }

  TokenSpan add_by_kind(TokenSpan code, const Statement& around) {
    if (code[0] == "{") {
      add_all(inside(code, 0), around);
      return after(code, closing(code, 0));
    }
    if (is_one_of(code[0], {"if", "for", "while", "switch"})) return add_conditional(code, around);
    if (code[0] == "do") return add_do(code, around);
    if (code[0] == "else") return add_next(after(code, 0), around);
    if (code[0] == "case" || token_at(code, 1) == ":")
      return add_next(after(code, static_cast<std::size_t>(std::ranges::find(code, ":") - code.begin())), around);
    std::size_t end = 0;
    while (end < code.size() && code[end] != ";")
      end = is_one_of(code[end], {"(", "{"}) ? closing(code, end) + 1 : end + 1;
    add_simple(code.first(std::min(end, code.size())), around);
    return after(code, end);
  }

  TokenSpan add_conditional(TokenSpan code, const Statement& around) {
    const bool is_if = code[0] == "if";
    const Statement inner = under(around, inside(code, 1), !is_if);
    add_simple(inside(code, 1), is_if ? around : inner);
    const TokenSpan rest = add_next(after(code, closing(code, 1)), inner);
    return is_if && token_at(rest, 0) == "else" ? add_next(rest, inner) : rest;
  }

  /// Its condition comes after its body.
  TokenSpan add_do(TokenSpan code, const Statement& around) {
    const std::size_t first = statements.size();
    const TokenSpan rest = add_next(after(code, 0), around), condition = inside(rest, 1);
    add_simple(condition, around);
    for (Statement& statement : std::span(statements).subspan(first)) statement = under(statement, condition, true);
    return after(rest, closing(rest, 1) + 1);
  }

  int depth_ = 0;
};

}  // namespace

std::optional<std::vector<Statement>> statements_of(TokenSpan body) {
  Flattener flattener;
  flattener.add_all(body, {});
  if (flattener.gave_up) return {};
  return std::move(flattener.statements);
}

}  // namespace sluice::opencl_c
