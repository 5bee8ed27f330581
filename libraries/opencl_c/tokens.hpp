// OpenCL C as tokens. Only a device's compiler knows which side of an `#if` holds, so every side is kept.
#pragma once

#include <algorithm>
#include <initializer_list>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace sluice::opencl_c {

using Tokens = std::vector<std::string>;
using TokenSpan = std::span<const std::string>;

/// Stands where one of several alternatives begins or ends.
inline constexpr std::string_view alternative_mark = "#if";

struct Macro {
  std::optional<Tokens> parameters{};  ///< If it takes arguments
  Tokens body{};

  bool operator==(const Macro&) const = default;
};
/// By name, each distinct definition.
using Macros = std::map<std::string, std::vector<Macro>>;

struct Lexed {
  Tokens code{};  ///< Without comments and directives
  Macros macros{};
  bool includes_files = false;
};

Lexed lex(std::string_view text);

bool is_name(std::string_view token);
inline bool is_one_of(std::string_view token, std::initializer_list<std::string_view> choices) {
  return std::ranges::find(choices, token) != choices.end();
}
/// The token at `index`, or an empty one outside the span.
std::string_view token_at(TokenSpan tokens, std::size_t index);
/// Where the bracket at `open` is closed; the span's size if it never is.
std::size_t closing(TokenSpan tokens, std::size_t open);
/// The nearest bracket before `index` that is still open there; the span's size if there is none.
std::size_t enclosing(TokenSpan tokens, std::size_t index);
/// What lies between the bracket at `open` and its partner.
TokenSpan inside(TokenSpan tokens, std::size_t open);
/// Cuts at each separator that is in no bracket.
std::vector<TokenSpan> split(TokenSpan tokens, std::string_view separator);

}  // namespace sluice::opencl_c
