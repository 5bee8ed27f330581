#include "libraries/opencl_c/data_flow.hpp"

#include <tuple>

namespace sluice::opencl_c {
namespace {

/// The names in what ends at `last`, less its subscripts and members: `a` of `a[i].x`, and all of `(a + b)`.
Tokens names_of_target(TokenSpan tokens, std::size_t last) {
  while (last < tokens.size() && (tokens[last] == "]" || is_one_of(token_at(tokens, last - 1), {".", "->"})))
    last = tokens[last] == "]" ? enclosing(tokens, last) - 1 : last - 2;
  if (last >= tokens.size()) return {};
  const TokenSpan target = tokens[last] == ")" ? inside(tokens, enclosing(tokens, last)) : tokens.subspan(last, 1);
  Tokens names;
  for (std::size_t at = 0; at < target.size(); ++at) {
    if (target[at] == "[") at = closing(target, at);
    if (is_name(token_at(target, at))) names.push_back(target[at]);
  }
  return names;
}

/// The first name from `index` on, past any opening parentheses.
std::string_view name_from(TokenSpan tokens, std::size_t index) {
  while (token_at(tokens, index) == "(") ++index;
  return is_name(token_at(tokens, index)) ? token_at(tokens, index) : "";
}

}  // namespace

bool is_assignment(std::string_view token) {
  return is_one_of(token, {"=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "<<=", ">>=", "++", "--"});
}

bool may_be_unary(TokenSpan tokens, std::size_t index) {
  const std::string_view before = token_at(tokens, index - 1);
  const bool is_number = !before.empty() && before[0] >= '0' && before[0] <= '9';
  return before == "return" || !(is_name(before) || is_number || before == "]");
}

Tokens assigned_names(TokenSpan statement) {
  Tokens names;
  for (std::size_t at = 0; at < statement.size(); ++at) {
    if (!is_assignment(statement[at])) continue;
    if (is_one_of(statement[at], {"++", "--"}) && !name_from(statement, at + 1).empty())
      names.emplace_back(name_from(statement, at + 1));
    for (const std::string& name : names_of_target(statement, at - 1)) names.push_back(name);
  }
  return names;
}

DataFlow::DataFlow(const Function& function, const std::vector<Statement>& statements, std::set<std::string> pointers)
    : data_(std::move(pointers)), has_alternatives_(function.has_alternatives) {
  // An array, or a variable whose address is taken, is memory too.
  const Tokens& body = function.body;
  for (std::size_t at = 0; at < body.size(); ++at) {
    if (is_name(body[at]) && token_at(body, at + 1) == "[") data_.insert(body[at]);
    if (body[at] == "&" && may_be_unary(body, at)) data_.emplace(name_from(body, at + 1));
  }
  for (bool grew = true; grew;) {
    grew = false;
    for (const Statement& statement : statements) grew = spread(statement) || grew;
  }
}

/// Whether more now depends on data.
bool DataFlow::spread(const Statement& statement) {
  const auto before = std::tuple(data_.size(), loops_end_by_data_, all_runs_by_data_);
  if (runs_by_data(statement)) {
    const std::string_view first = token_at(statement.tokens, 0);
    if (is_one_of(first, {"break", "continue"})) loops_end_by_data_ = true;
    // With alternatives, a condition may govern another statement than it seems to.
    if (is_one_of(first, {"return", "goto"}) || has_alternatives_) all_runs_by_data_ = true;
  }
  if (runs_by_data(statement) || depends_on_data(statement.tokens)) {
    for (const std::string& name : assigned_names(statement.tokens)) data_.insert(name);
  }
  return before != std::tuple(data_.size(), loops_end_by_data_, all_runs_by_data_);
}

bool DataFlow::depends_on_data(TokenSpan expression) const {
  for (std::size_t at = 0; at < expression.size(); ++at) {
    const bool is_member = is_one_of(token_at(expression, at - 1), {".", "->"});
    const bool is_measured = token_at(expression, at - 2).starts_with("get_image_");
    if (data_.contains(expression[at]) && !is_member && !is_measured) return true;
  }
  return false;
}

bool DataFlow::runs_by_data(const Statement& statement) const {
  if (all_runs_by_data_ || (statement.in_loop && loops_end_by_data_)) return true;
  return std::ranges::any_of(statement.conditions, [this](TokenSpan condition) { return depends_on_data(condition); });
}

}  // namespace sluice::opencl_c
