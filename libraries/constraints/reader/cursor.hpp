// A place in a list of tokens.
#pragma once

#include <initializer_list>

#include "libraries/constraints/reader/diagnostics.hpp"
#include "libraries/constraints/reader/tokens.hpp"

namespace sluice::floats::sv {

/// What it expects and does not find, it throws as a Mistake.
class Cursor {
 protected:
  /// The last token is `end`.
  explicit Cursor(std::vector<Token> tokens) : tokens_(std::move(tokens)) {}

  /// Counts one level of nesting while it lives.
  class Nested {
   public:
    explicit Nested(Cursor& cursor);
    ~Nested() { --cursor_.depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    Cursor& cursor_;
  };

  using Words = std::initializer_list<std::string_view>;

  const Token& peek(std::size_t ahead = 0) const;
  const Token& take();
  bool is_at_end() const { return peek().kind == Token::Kind::end; }
  bool sees(std::string_view text, std::size_t ahead = 0) const { return peek(ahead).text == text; }
  bool sees_any(Words texts) const;
  /// A name that is no keyword.
  bool sees_name(std::size_t ahead = 0) const;
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expect_name(std::string_view what);
  [[noreturn]] void refuse_next(std::string_view wanted) const;
  /// From `begin` to the end of the last token taken.
  SourceRange since(SourceRange begin) const;

  std::size_t place() const { return at_; }
  void go_to(std::size_t place) { at_ = place; }
  /// How far ahead the token is that follows the bracket `ahead` and all that it holds.
  std::size_t past_brackets(std::size_t ahead) const;
  /// Up to the first of these outside brackets, or to a closing bracket or an `end…` word that was not opened here.
  void skip_to(Words texts);
  /// Past that word and its label.
  void skip_past_end(std::string_view word);
  void skip_label();

 private:
  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace sluice::floats::sv
