#include "libraries/constraints/reader/tokens.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace sluice::floats::sv {
namespace {

// Longest first.
constexpr std::string_view long_symbols[] = {
    "<<<=", ">>>=", "<<<", ">>>", "===", "!==", "==?", "!=?", "<->", "<<=", ">>=", "->", "==", "!=",
    "<=",   ">=",   "&&",  "||",  "<<",  ">>",  ":=",  ":/",  "::",  "**",  "+:",  "-:", "~&", "~|",
    "~^",   "^~",   "++",  "--",  "+=",  "-=",  "*=",  "/=",  "%=",  "&=",  "|=",  "^=", "``", "`\""};
constexpr std::string_view short_symbols = "+-*/%&|^~!<>=?:;,.()[]{}'#@";
constexpr std::string_view blanks = " \t\r\n\f\v";

bool is_among(char c, std::string_view set) { return set.find(c) != std::string_view::npos; }
bool is_decimal(char c) { return c >= '0' && c <= '9'; }
bool begins_word(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

class Scanner {
 public:
  Scanner(const SourceFile& source, SourceRange part)
      : text_(std::string_view(source.text()).substr(0, part.end)), at_(part.begin) {}

  std::vector<Token> all() {
    std::vector<Token> tokens;
    while (true) {
      const std::size_t blanks_begin = at_;
      const bool starts_line = skip_blanks() || tokens.empty();
      if (at_ >= text_.size()) return tokens;
      const std::size_t begin = at_;
      Token token = scan();
      token.span = {begin, at_};
      token.starts_line = starts_line;
      token.follows_space = begin != blanks_begin;
      tokens.push_back(std::move(token));
    }
  }

 private:
  char peek(std::size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
  bool sees(std::string_view prefix) const { return text_.substr(at_).starts_with(prefix); }
  std::size_t next_of(std::string_view set) const { return std::min(text_.find_first_of(set, at_), text_.size()); }
  Token since(std::size_t begin, Token::Kind kind) const {
    return {kind, std::string(text_.substr(begin, at_ - begin))};
  }

  /// Skips comments too, and says whether a line ended.
  bool skip_blanks() {
    bool ends_line = false;
    while (at_ < text_.size()) {
      if (peek() == '\\' && skip_line_break(text_.find_first_not_of(" \t", at_ + 1))) continue;
      if (sees("//")) {
        at_ = next_of("\r\n");
        if (text_[at_ - 1] == '\\') skip_line_break(at_);
      } else if (sees("/*") && text_.find("*/", at_ + 2) != std::string_view::npos) {
        at_ = text_.find("*/", at_ + 2) + 2;
      } else if (is_among(peek(), blanks)) {
        ends_line |= is_among(text_[at_++], "\r\n");
      } else {
        break;
      }
    }
    return ends_line;
  }

  bool skip_line_break(std::size_t place) {
    if (place >= text_.size() || !is_among(text_[place], "\r\n")) return false;
    at_ = place + (text_.substr(place).starts_with("\r\n") ? 2 : 1);
    return true;
  }

  void skip_word() {
    while (begins_word(peek()) || is_decimal(peek()) || peek() == '$') ++at_;
  }

  Token scan() {
    const std::size_t begin = at_;
    const char first = peek();
    if (begins_word(first) || first == '$') {
      skip_word();
      return since(begin, first == '$' ? Token::Kind::system : Token::Kind::name);
    }
    if (first == '`' && begins_word(peek(1))) {
      ++at_;
      skip_word();
      return since(begin + 1, Token::Kind::directive);
    }
    if (first == '\\' && peek(1) > ' ') {
      at_ = next_of(blanks);
      return since(begin + 1, Token::Kind::name);
    }
    if (is_decimal(first) || (first == '.' && is_decimal(peek(1)))) return decimal();
    if (first == '\'' && is_among(peek(is_among(peek(1), "sS") ? 2 : 1), "bBoOdDhH")) return based();
    if (first == '\'' && is_among(peek(1), "01xXzZ")) {
      at_ += 2;
      return since(begin, Token::Kind::number);
    }
    return first == '"' ? string() : symbol();
  }

  Token decimal() {
    const std::size_t begin = at_;
    const std::string_view exponent_marks = sees("0x") || sees("0X") ? "pP" : "eE";
    while (is_decimal(peek()) || begins_word(peek()) || peek() == '.')
      at_ += is_among(peek(), exponent_marks) && is_among(peek(1), "+-") ? 2 : 1;
    return since(begin, Token::Kind::number);
  }

  /// Spaces may stand between the base and the digits.
  Token based() {
    const std::size_t begin = at_;
    at_ += is_among(peek(1), "sS") ? 3 : 2;
    Token token = since(begin, Token::Kind::number);
    const bool takes_marks = !is_among(token.text.back(), "dD");
    while (is_among(peek(), " \t")) ++at_;
    while (is_decimal(peek()) || begins_word(peek()) || (takes_marks && peek() == '?')) token.text += text_[at_++];
    return token;
  }

  Token string() {
    const std::size_t begin = at_++;
    while (at_ < text_.size() && !is_among(peek(), "\"\r\n")) {
      if (peek() != '\\' || !skip_line_break(at_ + 1)) at_ += peek() == '\\' ? 2 : 1;
    }
    at_ = std::min(at_, text_.size());
    if (peek() != '"') return {Token::Kind::problem, "this string has no closing quote"};
    ++at_;
    return since(begin, Token::Kind::string);
  }

  Token symbol() {
    const std::size_t begin = at_;
    if (sees("/*")) {
      at_ = text_.size();
      return {Token::Kind::problem, "this comment has no closing `*/`"};
    }
    const auto* found = std::ranges::find_if(long_symbols, [&](std::string_view one) { return sees(one); });
    if (found != std::end(long_symbols) && !sees(":/*") && !sees("://")) {
      at_ += found->size();
      return since(begin, Token::Kind::symbol);
    }
    const auto byte = static_cast<unsigned char>(text_[at_++]);
    if (is_among(static_cast<char>(byte), short_symbols)) return since(begin, Token::Kind::symbol);
    if (byte < 0x80 && std::isprint(byte) != 0)
      return {Token::Kind::problem, fmt::format("unexpected character `{}`", static_cast<char>(byte))};
    if (byte < 0x80)
      return {Token::Kind::problem, fmt::format("unexpected byte 0x{:02X}; a constraint file is UTF-8 text", byte)};
    while (static_cast<unsigned char>(peek()) >= 0x80) ++at_;
    return {Token::Kind::problem,
            "only comments may hold characters outside ASCII; retype this one (a pasted minus or space?)"};
  }

  std::string_view text_;
  std::size_t at_;
};

}  // namespace

std::vector<Token> tokens_of(const SourceFile& source, SourceRange part) { return Scanner(source, part).all(); }

}  // namespace sluice::floats::sv
