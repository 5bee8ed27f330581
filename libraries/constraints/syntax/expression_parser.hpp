// The token cursor, types and expressions: what the parser of declarations and statements stands on.
#pragma once

#include "libraries/constraints/syntax/lexer.hpp"
#include "libraries/constraints/syntax/syntax.hpp"

namespace sluice::floats::syntax {

class ExpressionParser {
 protected:
  explicit ExpressionParser(const SourceFile& text) : source(text), tokens_(tokenize(text)) {}

  /// Counts one level of nesting while it lives.
  class Nested {
   public:
    explicit Nested(ExpressionParser& parser);
    ~Nested() { --parser_.depth_; }
    Nested(const Nested&) = delete;
    Nested& operator=(const Nested&) = delete;

   private:
    ExpressionParser& parser_;
  };

  const Token& peek(std::size_t ahead = 0) const { return tokens_[std::min(at_ + ahead, tokens_.size() - 1)]; }
  const Token& take();
  bool sees(std::string_view text) const { return peek().text == text; }
  bool accept(std::string_view text);
  void expect(std::string_view text);
  const Token& expect_name(std::string_view what);
  /// From `begin` to the end of the last token taken.
  SourceRange since(SourceRange begin) const { return {begin.begin, tokens_[at_ - 1].span.end}; }
  /// Refuses the next token: by name if it is SystemVerilog outside the subset, else as not being `wanted`.
  [[noreturn]] void refuse_next(std::string_view wanted) const;

  /// A built-in type, or one that a `typedef` has named.
  std::optional<DeclaredType> type_named(std::string_view name) const;
  [[noreturn]] void refuse_type(const Token& name) const;
  static bool is_keyword(std::string_view name);

  /// Stops before a `->`, which at the top of a statement may lead to a block.
  Expression expression();
  /// A value or a range, in `inside` or `dist`.
  Expression item();
  /// An integer literal, perhaps negative.
  Integer integer_literal(std::string_view what);

  const SourceFile& source;
  std::map<std::string, DeclaredType, std::less<>> typedefs;

 private:
  Expression implication();
  Expression binary(int weakest);
  Expression unary();
  Expression postfix();
  Expression primary();
  Expression number();
  Expression system_name();
  Expression cast();
  Expression range_end();
  Expression node(Expression::Kind kind, SourceRange begin, std::string_view text,
                  std::vector<Expression> operands) const;

  std::vector<Token> tokens_;
  std::size_t at_ = 0;
  int depth_ = 0;
};

}  // namespace sluice::floats::syntax
