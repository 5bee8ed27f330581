#include "libraries/constraints/syntax/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace sluice::floats {
namespace {

// Longest first. Some are here only so that the parser can refuse them by name.
constexpr std::array<std::string_view, 22> long_symbols{"<<<", ">>>", "===", "!==", "==?", "!=?", "<->", "->",
                                                        "==",  "!=",  "<=",  ">=",  "&&",  "||",  "<<",  ">>",
                                                        ":=",  ":/",  "::",  "**",  "+:",  "-:"};
constexpr std::string_view short_symbols = "+-*/%&|^~!<>=?:;,.()[]{}'#";

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
bool is_one_of(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }

class Lexer {
 public:
  explicit Lexer(const SourceFile& source) : source_(source), text_(source.text()) {}

  Token next() {
    skip_blanks_and_comments();
    const std::size_t begin = at_;
    const Token::Kind kind = scan();
    return {kind, text_.substr(begin, at_ - begin), {begin, at_}};
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }
  bool sees_base() const { return peek() == '\'' && is_one_of(peek(1), "sSbBoOdDhH"); }

  void skip_blanks_and_comments() {
    while (true) {
      if (is_one_of(peek(), " \t\r\n\f\v")) {
        ++at_;
      } else if (sees("//")) {
        at_ = std::min(text_.find_first_of("\r\n", at_), text_.size());
      } else if (sees("/*")) {
        const std::size_t close = text_.find("*/", at_ + 2);
        if (close == std::string_view::npos) source_.refuse({at_, at_ + 2}, "this comment has no closing `*/`");
        at_ = close + 2;
      } else {
        return;
      }
    }
  }

  Token::Kind scan() {
    if (at_ == text_.size()) return Token::Kind::end;
    const char first = peek();
    if (is_letter(first) || first == '$') {
      skip_word();
      return first == '$' ? Token::Kind::system : Token::Kind::name;
    }
    if (is_digit(first) || (first == '.' && is_digit(peek(1))) || sees_base()) return scan_number();
    if (first == '\'' && is_one_of(peek(1), "01"))
      source_.refuse({at_, at_ + 2}, "fill literals are not supported; write the value, such as `0` or `8'hFF`");
    if (first == '"') return scan_string();
    return scan_symbol();
  }

  void skip_word() {
    do ++at_;
    while (is_letter(peek()) || is_digit(peek()) || peek() == '$');
  }

  Token::Kind scan_number() {
    const std::string_view exponent_marks = sees("0x") || sees("0X") ? "pP" : "eE";
    while (is_digit(peek()) || is_letter(peek()) || peek() == '.')
      at_ += is_one_of(peek(), exponent_marks) && is_one_of(peek(1), "+-") ? 2 : 1;
    if (sees_base()) skip_word();
    return Token::Kind::number;
  }

  Token::Kind scan_string() {
    const std::size_t close = text_.find_first_of("\"\r\n", at_ + 1);
    if (close == std::string_view::npos || text_[close] != '"')
      source_.refuse({at_, at_ + 1}, "this string has no closing quote");
    at_ = close + 1;
    return Token::Kind::string;
  }

  Token::Kind scan_symbol() {
    const auto symbol = std::ranges::find_if(long_symbols, [&](std::string_view s) { return sees(s); });
    if (symbol != long_symbols.end() && !sees(":/*") && !sees("://")) {
      at_ += symbol->size();
    } else if (is_one_of(peek(), short_symbols)) {
      ++at_;
    } else {
      refuse_character();
    }
    return Token::Kind::symbol;
  }

  [[noreturn]] void refuse_character() const {
    const SourceRange here{at_, at_ + 1};
    const auto byte = static_cast<unsigned char>(peek());
    if (byte == '`') source_.refuse(here, "compiler directives and macros are not supported");
    if (byte == '\\') source_.refuse(here, "escaped identifiers are not supported");
    if (byte >= 0x80)
      source_.refuse(here,
                     "only comments may hold characters outside ASCII; retype this one (a pasted minus or space?)");
    if (byte < ' ' || byte == 0x7F)
      source_.refuse(here, fmt::format("unexpected byte 0x{:02X}; a constraint file is UTF-8 text", byte));
    source_.refuse(here, fmt::format("unexpected character `{}`", peek()));
  }

  const SourceFile& source_;
  std::string_view text_;
  std::size_t at_ = 0;
};

}  // namespace

std::vector<Token> tokenize(const SourceFile& source) {
  Lexer lexer(source);
  std::vector<Token> tokens;
  do tokens.push_back(lexer.next());
  while (tokens.back().kind != Token::Kind::end);
  return tokens;
}

}  // namespace sluice::floats
