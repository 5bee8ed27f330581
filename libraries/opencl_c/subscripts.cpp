#include "libraries/opencl_c/subscripts.hpp"

#include <fmt/format.h>

#include <charconv>

namespace sluice::opencl_c {
namespace {

std::optional<long> number_of(TokenSpan tokens) {
  const std::string text = fmt::format("{}", fmt::join(tokens, ""));
  long number = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
  if (error != std::errc() || end != text.data() + text.size()) return {};
  return number;
}

/// Whether what follows these tokens of a loop's body may be left out of the first round, or lie after the loop.
bool may_be_passed_over(TokenSpan tokens) {
  const auto has = [&](std::string_view token) { return std::ranges::find(tokens, token) != tokens.end(); };
  return has("if") || has("?") || has("&&") || has("||") || has("}");
}

/// What the variable starts at, if the last assignment to it before `use` begins a loop that surely gets there.
std::optional<long> start_of(TokenSpan body, const std::string& variable, std::size_t use) {
  for (std::size_t at = use; at-- > 0;) {
    if (body[at] != variable || token_at(body, at + 1) != "=") continue;
    const std::size_t open = enclosing(body, at);
    if (open == body.size() || token_at(body, open - 1) != "for") return {};
    const std::size_t close = closing(body, open);
    if (close > use || may_be_passed_over(body.subspan(close, use - close))) return {};
    const std::vector<TokenSpan> clauses = split(body.subspan(at + 2, close - at - 2), ";");
    return clauses.size() == 3 ? number_of(clauses[0]) : std::nullopt;
  }
  return {};
}

}  // namespace

std::optional<StraySubscript> stray_subscript(const Function& function, const std::string& array,
                                              std::span<const std::size_t> sides) {
  const TokenSpan body = function.body;
  if (function.has_alternatives) return {};
  for (std::size_t use = 0; use < body.size(); ++use) {
    if (body[use] != array || is_one_of(token_at(body, use - 1), {".", "->"})) continue;
    std::string written = array;
    std::size_t open = use + 1;
    for (const std::size_t side : sides) {
      if (token_at(body, open) != "[") break;
      const TokenSpan subscript = inside(body, open);
      written += fmt::format("[{}]", fmt::join(subscript, ""));
      const bool is_variable = subscript.size() == 1 && is_name(subscript[0]);
      const std::optional<long> value = is_variable ? start_of(body, subscript[0], use) : number_of(subscript);
      if (value && (*value < 0 || *value >= static_cast<long>(side))) return StraySubscript{written, *value};
      open = closing(body, open) + 1;
    }
  }
  return {};
}

}  // namespace sluice::opencl_c
