#include "libraries/opencl_c/declarations.hpp"

#include "libraries/opencl_c/macros.hpp"
#include "libraries/opencl_c/outline.hpp"

namespace sluice::opencl_c {
namespace {

std::string joined(TokenSpan tokens) {
  std::string text;
  for (const std::string& token : tokens) text += (text.empty() ? "" : " ") + token;
  return text;
}

std::string_view space_named(std::string_view token) {
  if (token.starts_with("__")) token.remove_prefix(2);
  return is_one_of(token, {"global", "constant", "local", "private"}) ? token : "";
}

std::string type_in(TokenSpan tokens) {
  Tokens kept;
  for (const std::string& token : tokens) {
    const bool is_specifier = is_one_of(token, {"const", "volatile", "restrict", "static", "inline", "extern", "*"});
    if (!is_specifier && space_named(token).empty()) kept.push_back(token);
  }
  return joined(kept);
}

FunctionHead::Parameter read_parameter(TokenSpan tokens) {
  const TokenSpan declared(tokens.begin(), std::ranges::find(tokens, "["));
  if (declared.empty()) return {};
  FunctionHead::Parameter parameter{declared.back(), type_in(declared.first(declared.size() - 1))};
  if (std::ranges::count(declared, "*") != 0) parameter.space = "private";
  for (const std::string& token : declared) {
    if (!space_named(token).empty() && space_named(token) != "private") parameter.space = space_named(token);
  }
  for (std::size_t at = declared.size(); at < tokens.size(); at = closing(tokens, at) + 1)
    parameter.sides.push_back(joined(inside(tokens, at)));
  return parameter;
}

/// `head` ends with the parameters' parenthesis.
void add_head(TokenSpan head, Declarations& found) {
  const std::size_t open = enclosing(head, head.size() - 1);
  if (open == 0 || open == head.size()) return;
  const std::string& name = head[open - 1];
  const bool is_kernel = std::ranges::count(head, "kernel") + std::ranges::count(head, "__kernel") != 0;
  if (is_kernel || std::ranges::count(found.functions, name, &FunctionHead::name) != 0) return;
  FunctionHead& function = found.functions.emplace_back(FunctionHead{name, type_in(head.first(open - 1))});
  const TokenSpan parameters = inside(head, open);
  if (parameters.empty() || joined(parameters) == "void") return;
  for (const TokenSpan parameter : split(parameters, ",")) function.parameters.push_back(read_parameter(parameter));
}

void add_heads(TokenSpan code, Declarations& found) {
  std::size_t first = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == ";") first = at + 1;
    if (code[at] != "{") continue;
    const bool is_function = at > first && code[at - 1] == ")";
    if (is_function) add_head(code.subspan(first, at - first), found);
    at = closing(code, at);
    if (is_function) first = at + 1;
  }
}

void add_names(TokenSpan code, Declarations& found) {
  bool is_in_initializer = false;
  for (std::size_t at = 0; at < code.size(); ++at) {
    const std::string& token = code[at];
    const bool ends_declarator = is_one_of(token_at(code, at + 1), {"(", ";", "=", "[", ",", "{"});
    if (is_name(token) && ends_declarator && !is_in_initializer && !is_one_of(token, {"struct", "union", "enum"}))
      found.names.insert(token);
    if (is_one_of(token, {"=", ";", ","})) is_in_initializer = token == "=";
    if (token == "{" && (token_at(code, at - 1) == "enum" || token_at(code, at - 2) == "enum")) {
      for (const TokenSpan enumerator : split(inside(code, at), ",")) {
        if (!enumerator.empty()) found.names.insert(enumerator[0]);
      }
    }
    if (is_one_of(token, {"(", "[", "{"})) at = closing(code, at);
  }
}

}  // namespace

Declarations declarations_of(std::string_view text) {
  Lexed lexed = lex(text);
  Declarations found;
  for (const auto& macro : lexed.macros) found.macros.insert(macro.first);
  std::erase_if(lexed.macros, [](const auto& macro) { return macro.second.size() > 1; });
  Tokens code = without_annotations(expand_macros(lexed.code, lexed.macros).value_or(lexed.code));
  std::erase(code, alternative_mark);
  add_heads(code, found);
  add_names(code, found);
  return found;
}

}  // namespace sluice::opencl_c
