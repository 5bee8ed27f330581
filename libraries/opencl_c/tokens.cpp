#include "libraries/opencl_c/tokens.hpp"

#include <cctype>

namespace sluice::opencl_c {
namespace {

bool is_word_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) != 0 || letter == '_'; }
bool opens(std::string_view token) { return is_one_of(token, {"(", "[", "{"}); }
bool closes(std::string_view token) { return is_one_of(token, {")", "]", "}"}); }

std::string join_continued_lines(std::string_view text) {
  std::string joined;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const std::size_t after = text[at] == '\\' ? text.find_first_not_of(" \t\r", at + 1) : text.npos;
    if (after != text.npos && text[after] == '\n') {
      at = after;
    } else {
      joined += text[at];
    }
  }
  return joined;
}

/// Of the comment or white space that `rest` begins with; 0 if it begins with neither. A line's end is not counted.
std::size_t blank_length(std::string_view rest) {
  if (rest.starts_with("//")) return std::min(rest.find('\n'), rest.size());
  if (rest.starts_with("/*")) return std::min(rest.find("*/", 2), rest.size() - 2) + 2;
  return rest[0] != '\n' && std::isspace(static_cast<unsigned char>(rest[0])) != 0 ? 1 : 0;
}

std::size_t quoted_length(std::string_view rest) {
  std::size_t end = 1;
  while (end < rest.size() && rest[end] != rest[0] && rest[end] != '\n') end += rest[end] == '\\' ? 2 : 1;
  return end < rest.size() && rest[end] == rest[0] ? end + 1 : std::min(end, rest.size());
}

std::size_t token_length(std::string_view rest) {
  if (rest[0] == '"' || rest[0] == '\'') return quoted_length(rest);
  if (is_word_letter(rest[0])) {
    const bool is_number = !is_name(rest);
    const auto continues = [is_number](char letter) { return is_word_letter(letter) || (is_number && letter == '.'); };
    return static_cast<std::size_t>(std::ranges::find_if_not(rest, continues) - rest.begin());
  }
  if (is_one_of(rest.substr(0, 3), {"<<=", ">>=", "..."})) return 3;
  const bool is_pair = is_one_of(rest.substr(0, 2), {"->", "++", "--", "<<", ">>", "<=", ">=", "==", "!=", "&&",
                                                     "||", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "##"});
  return is_pair ? 2 : 1;
}

/// `line` holds views of one text, which shows whether a space parts the name from a parenthesis.
void add_macro(const std::vector<std::string_view>& line, Macros& macros) {
  Macro macro;
  auto body = line.begin() + 3;
  if (body != line.end() && *body == "(" && body->data() == line[2].data() + line[2].size()) {
    Tokens& parameters = macro.parameters.emplace();
    for (++body; body != line.end() && *body != ")"; ++body) {
      if (*body != ",") parameters.emplace_back(*body == "..." ? "__VA_ARGS__" : *body);
    }
    if (body != line.end()) ++body;
  }
  macro.body = Tokens(body, line.end());
  std::vector<Macro>& definitions = macros[std::string(line[2])];
  if (std::ranges::count(definitions, macro) == 0) definitions.push_back(std::move(macro));
}

void add_line(const std::vector<std::string_view>& line, Lexed& lexed) {
  if (line.empty() || line[0] != "#") {
    for (const std::string_view token : line) lexed.code.emplace_back(token);
    return;
  }
  const std::string_view directive = line.size() > 1 ? line[1] : "";
  if (directive == "define" && line.size() > 2) add_macro(line, lexed.macros);
  if (is_one_of(directive, {"include", "include_next", "import"})) lexed.includes_files = true;
  if (is_one_of(directive, {"if", "ifdef", "ifndef", "elif", "else", "endif"}))
    lexed.code.emplace_back(alternative_mark);
}

}  // namespace

Lexed lex(std::string_view text) {
  const std::string joined = join_continued_lines(text) + '\n';
  Lexed lexed;
  std::vector<std::string_view> line;
  for (std::string_view rest = joined; !rest.empty();) {
    if (const std::size_t blank = blank_length(rest); blank != 0) {
      rest.remove_prefix(blank);
    } else if (rest[0] == '\n') {
      add_line(line, lexed);
      line.clear();
      rest.remove_prefix(1);
    } else {
      line.push_back(rest.substr(0, token_length(rest)));
      rest.remove_prefix(line.back().size());
    }
  }
  return lexed;
}

bool is_name(std::string_view token) {
  return !token.empty() && is_word_letter(token[0]) && std::isdigit(static_cast<unsigned char>(token[0])) == 0;
}

std::string_view token_at(TokenSpan tokens, std::size_t index) {
  return index < tokens.size() ? std::string_view(tokens[index]) : std::string_view();
}

std::size_t closing(TokenSpan tokens, std::size_t open) {
  int depth = 0;
  for (std::size_t at = open; at < tokens.size(); ++at) {
    if (opens(tokens[at])) ++depth;
    if (closes(tokens[at]) && --depth == 0) return at;
  }
  return tokens.size();
}

std::size_t enclosing(TokenSpan tokens, std::size_t index) {
  int depth = 0;
  for (std::size_t at = index; at-- > 0;) {
    if (closes(tokens[at])) ++depth;
    if (opens(tokens[at]) && depth-- == 0) return at;
  }
  return tokens.size();
}

TokenSpan inside(TokenSpan tokens, std::size_t open) {
  return open < tokens.size() ? tokens.first(closing(tokens, open)).subspan(open + 1) : TokenSpan();
}

std::vector<TokenSpan> split(TokenSpan tokens, std::string_view separator) {
  std::vector<TokenSpan> parts;
  std::size_t first = 0;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (opens(tokens[at])) {
      at = closing(tokens, at);
    } else if (tokens[at] == separator) {
      parts.push_back(tokens.subspan(first, at - first));
      first = at + 1;
    }
  }
  parts.push_back(tokens.subspan(first));
  return parts;
}

}  // namespace sluice::opencl_c
