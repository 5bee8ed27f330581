#include "libraries/opencl_c/outline.hpp"

#include "libraries/opencl_c/macros.hpp"

namespace sluice::opencl_c {
namespace {

Tokens without_marks(TokenSpan code) {
  Tokens kept(code.begin(), code.end());
  std::erase(kept, alternative_mark);
  return kept;
}

/// `head` is what stands between the last declaration and the body.
void add_function(TokenSpan head, TokenSpan body, Outline& outline) {
  const Tokens plain_body = without_marks(body);
  // Alternatives may give one body several heads.
  for (std::size_t at = 1; at < head.size(); ++at) {
    if (head[at] != "(") continue;
    const TokenSpan parameters = inside(head, at);
    outline.functions[head[at - 1]].push_back(
        {{parameters.begin(), parameters.end()}, plain_body, plain_body.size() != body.size()});
    at = closing(head, at);
  }
}

void add_declarations(TokenSpan code, Outline& outline) {
  std::size_t first = 0;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (code[at] == "}") outline.is_whole = false;
    if (code[at] != ";" && code[at] != "{") continue;
    const Tokens head = without_marks(code.subspan(first, at - first));
    if (code[at] == ";") {
      if (std::ranges::count(head, "typedef") != 0) outline.types_and_macros.insert(head.back());
      first = at + 1;
      continue;
    }
    const bool is_function = !head.empty() && head.back() == ")";
    if (is_function) add_function(head, inside(code, at), outline);
    at = closing(code, at);
    if (at == code.size()) outline.is_whole = false;
    if (is_function) first = at + 1;
  }
}

}  // namespace

Tokens without_annotations(const Tokens& code) {
  Tokens kept;
  for (std::size_t at = 0; at < code.size(); ++at) {
    if (is_one_of(code[at], {"__attribute__", "__attribute", "_Pragma"}) && token_at(code, at + 1) == "(") {
      at = closing(code, at + 1);
    } else {
      kept.push_back(code[at]);
    }
  }
  return kept;
}

Outline outline_of(std::string_view text) {
  const Lexed lexed = lex(text);
  const std::optional<Tokens> expanded = expand_macros(lexed.code, lexed.macros);
  const Tokens code = without_annotations(expanded.value_or(lexed.code));
  Outline outline{.code = without_marks(code), .is_whole = expanded && !lexed.includes_files};
  add_declarations(code, outline);
  for (const auto& [name, definitions] : lexed.macros) {
    outline.types_and_macros.insert(name);
    if (expanded) continue;
    for (const Macro& macro : definitions)
      outline.code.insert(outline.code.end(), macro.body.begin(), macro.body.end());
  }
  return outline;
}

}  // namespace sluice::opencl_c
