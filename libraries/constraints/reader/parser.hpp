// Reads SystemVerilog. It is apart from syntax/, which stays as it is because it decides what release 1 reads.
#pragma once

#include "libraries/constraints/reader/cursor.hpp"
#include "libraries/constraints/reader/syntax.hpp"

namespace sluice::floats::sv {

class Parser : Cursor {
 public:
  explicit Parser(std::vector<Token> tokens) : Cursor(std::move(tokens)) {}

  /// Mistakes are kept in the scopes that they are in.
  std::unique_ptr<Scope> file();
  /// The text of `--where`, whose last `;` may be left out. Mistakes go to `into`.
  std::vector<Statement> inline_constraints(Scope& into);
  /// The text of `--define`: a value or a type. It is `unreadable` if it is neither.
  Expression lone_value(Scope& into);

 private:
  using TypePointer = std::shared_ptr<const TypeSyntax>;

  // scope_parser.cpp
  void items_until(std::string_view end);
  void item();
  void module_item();
  bool shared_item();
  void inner_scope(Scope::Kind kind, std::string_view end);
  void scope_header();
  void recover(std::size_t start);
  Declaration::Spread attributes();
  void qualifiers(Declaration& into);
  void imports();
  void let();
  Scope* class_named(const std::string& name) const;

  // type_parser.cpp
  bool sees_type_keyword() const;
  bool sees_declaration() const;
  TypePointer type();
  TypePointer type_if_written();
  void named_type(TypeSyntax& into);
  void enumeration(TypeSyntax& into);
  void structure(TypeSyntax& into);
  std::vector<Dimension> dimensions();
  std::vector<Declaration> variables(const Declaration& shared);
  Declaration declarator(Declaration shared);
  void parameters(bool are_ports);
  void type_definition();

  // constraint_parser.cpp
  void constraint_block();
  void statements_until_brace(std::vector<Statement>& into);
  void statement(std::vector<Statement>& into);
  std::vector<Statement> block();
  bool sees_block() const;
  Statement if_statement();
  Statement foreach_statement();
  Expression loop_header(std::vector<std::string>& indices);
  Statement expression_statement();
  DistItem dist_item();

  // function_parser.cpp
  void function(bool is_prototype, bool is_virtual);
  Action unreadable_since(std::size_t start, const Mistake& mistake);
  void function_header(Function& into, Scope*& owner);
  void function_arguments(Function& into);
  std::set<std::string> names_since(std::size_t start);
  std::vector<Action> actions_until(std::string_view end);
  Action action();
  Action readable_action();
  Action simple_action();
  Action for_loop();
  Action case_items(const Expression& subject);

  // expression_parser.cpp
  /// Stops before a `->`, which at the top of a statement may lead to a block.
  Expression expression();
  Expression implication();
  /// An expression that is refused only if its value is needed. It ends before a `,` or a `;`.
  Expression lazy_expression();
  Expression value_or_type();
  /// A value or a range, in `inside` or `dist`.
  Expression set_item();
  std::vector<Expression> expression_list();
  std::vector<Expression> arguments();
  Expression binary(int weakest);
  Expression unary();
  Expression postfix();
  Expression selection(Expression base);
  Expression primary();
  Expression number();
  Expression braces();
  Expression pattern();
  Expression allocation();
  Expression node(Expression::Kind kind, SourceRange begin, std::string text, std::vector<Expression> operands) const;

  Scope* scope_ = nullptr;
  Scope* file_ = nullptr;
};

/// A list that its items are moved into, which braces would copy.
template <class... Items>
std::vector<Expression> list_of(Items&&... items) {
  std::vector<Expression> list;
  (list.push_back(std::forward<Items>(items)), ...);
  return list;
}

}  // namespace sluice::floats::sv
