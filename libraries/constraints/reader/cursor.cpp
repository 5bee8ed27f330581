#include "libraries/constraints/reader/cursor.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "libraries/constraints/syntax/vocabulary.hpp"

namespace sluice::floats::sv {
namespace {

bool is_reserved(std::string_view word) {
  static const std::set<std::string_view> reserved{
      "before",   "begin",       "class",     "constraint", "covergroup", "dist",   "else",    "end",    "endclass",
      "endcase",  "endfunction", "endmodule", "endpackage", "endtask",    "enum",   "extends", "for",    "foreach",
      "function", "if",          "inside",    "module",     "package",    "rand",   "randc",   "return", "soft",
      "solve",    "struct",      "task",      "typedef",    "union",      "unique", "while",   "with"};
  return reserved.contains(word);
}

int bracket_step(const Token& token) {
  if (token.kind != Token::Kind::symbol) return 0;
  if (token.text == "(" || token.text == "[" || token.text == "{") return 1;
  return token.text == ")" || token.text == "]" || token.text == "}" ? -1 : 0;
}

bool ends_a_scope(const Token& token) {
  return token.kind == Token::Kind::end || (token.text.starts_with("end") && is_reserved(token.text));
}

}  // namespace

Cursor::Nested::Nested(Cursor& cursor) : cursor_(cursor) {
  if (cursor.depth_ > max_nesting)
    throw Mistake(cursor.peek().span, fmt::format("nesting is limited to {} levels", max_nesting));
  ++cursor.depth_;
}

const Token& Cursor::peek(std::size_t ahead) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }

const Token& Cursor::take() {
  const Token& token = peek();
  if (!is_at_end()) ++at_;
  return token;
}

bool Cursor::sees_any(Words texts) const { return std::ranges::count(texts, peek().text) != 0; }

bool Cursor::sees_name(std::size_t ahead) const {
  return peek(ahead).kind == Token::Kind::name && !is_reserved(peek(ahead).text);
}

bool Cursor::accept(std::string_view text) {
  if (!sees(text)) return false;
  take();
  return true;
}

void Cursor::expect(std::string_view text) {
  if (accept(text)) return;
  if (text == ";" && at_ > 0 && (peek().starts_line || is_at_end()) && peek().kind != Token::Kind::problem) {
    const std::size_t end = tokens_[at_ - 1].span.end;
    throw Mistake({end, end}, "expected `;`");
  }
  refuse_next(fmt::format("`{}`", text));
}

const Token& Cursor::expect_name(std::string_view what) {
  if (!sees_name()) refuse_next(what);
  return take();
}

void Cursor::refuse_next(std::string_view wanted) const {
  const Token& token = peek();
  if (token.kind == Token::Kind::problem) throw Mistake(token.span, token.text);
  if (is_at_end()) throw Mistake(token.span, fmt::format("expected {}, but the file ends", wanted));
  const std::string hint = sees("=") ? "; did you mean `==`?" : sees_name() ? near_miss(token.text, keywords()) : "";
  throw Mistake(token.span, fmt::format("expected {}, not `{}`{}", wanted, token.text, hint));
}

SourceRange Cursor::since(SourceRange begin) const {
  return {begin.begin, at_ == 0 ? begin.end : std::max(begin.end, tokens_[at_ - 1].span.end)};
}

std::size_t Cursor::past_brackets(std::size_t ahead) const {
  int depth = 0;
  do depth += bracket_step(peek(ahead++));
  while (depth > 0 && !ends_a_scope(peek(ahead)));
  return ahead;
}

void Cursor::skip_to(Words texts) {
  while (!sees_any(texts) && !ends_a_scope(peek()) && bracket_step(peek()) >= 0)
    at_ = std::min(at_ + past_brackets(0), tokens_.size() - 1);
}

void Cursor::skip_past_end(std::string_view word) {
  while (!sees(word) && !sees("endclass") && !is_at_end()) take();
  expect(word);
  skip_label();
}

void Cursor::skip_label() {
  if (accept(":")) take();
}

}  // namespace sluice::floats::sv
