#include "libraries/opencl_c/returns.hpp"

#include <algorithm>

namespace sluice::opencl_c {
namespace {

constexpr int deepest_statement = 500;

/// The first statement of some code.
struct Passed {
  bool goes_on;  ///< To what follows it
  TokenSpan rest;
};

TokenSpan after(TokenSpan code, std::size_t index) { return code.subspan(std::min(index + 1, code.size())); }
bool has(TokenSpan code, std::string_view word) { return std::ranges::count(code, word) != 0; }

bool is_always_true(TokenSpan condition) {
  const auto is_bracket = [](const std::string& token) { return token == "(" || token == ")"; };
  return std::ranges::all_of(
      condition, [&](const std::string& token) { return is_bracket(token) || token == "1" || token == "true"; });
}

Passed pass_statement(TokenSpan code, int depth);

bool block_goes_on(TokenSpan code, int depth) {
  while (!code.empty()) {
    const Passed passed = pass_statement(code, depth);
    if (!passed.goes_on) return false;
    code = passed.rest;
  }
  return true;
}

Passed pass_controlled(TokenSpan code, int depth) {
  const TokenSpan head = inside(code, 1), body = after(code, closing(code, 1));
  const Passed first = pass_statement(body, depth);
  if (code[0] == "switch") return {!has(body.first(body.size() - first.rest.size()), "default"), first.rest};
  if (code[0] == "while") return {!is_always_true(head), first.rest};
  if (code[0] == "for") {
    const std::vector<TokenSpan> clauses = split(head, ";");
    return {clauses.size() > 1 && !is_always_true(clauses[1]), first.rest};
  }
  if (token_at(first.rest, 0) != "else") return {first.goes_on || !is_always_true(head), first.rest};
  const Passed second = pass_statement(after(first.rest, 0), depth);
  return {first.goes_on || (second.goes_on && !is_always_true(head)), second.rest};
}

Passed pass_statement(TokenSpan code, int depth) {
  if (code.empty() || depth == deepest_statement) return {false, {}};
  if (code[0] == "{") return {block_goes_on(inside(code, 0), depth + 1), after(code, closing(code, 0))};
  if (is_one_of(code[0], {"if", "for", "while", "switch"})) return pass_controlled(code, depth + 1);
  if (code[0] == "do") {
    const Passed body = pass_statement(after(code, 0), depth + 1);
    return {body.goes_on && !is_always_true(inside(body.rest, 1)), after(body.rest, closing(body.rest, 1) + 1)};
  }
  std::size_t end = 0;
  while (end < code.size() && code[end] != ";")
    end = is_one_of(code[end], {"(", "{"}) ? closing(code, end) + 1 : end + 1;
  return {!is_one_of(code[0], {"return", "__builtin_unreachable"}), after(code, end)};
}

}  // namespace

bool can_end_without_return(const Function& function) {
  return !function.has_alternatives && !has(function.body, "goto") && block_goes_on(function.body, 0);
}

}  // namespace sluice::opencl_c
