// Builds the tree from the syntax. Only this folder includes it.
#pragma once

#include <span>

#include "libraries/constraints/tree/tree.hpp"

namespace sluice::floats::tree {

class Binder {
 public:
  Binder(const SourceFile& source, const Syntax& syntax) : source_(source), syntax_(syntax) {}

  Tree file() &&;

 private:
  // bind.cpp
  Ordering ordering(const syntax::Ordering& written) const;
  int ordered_variable(const syntax::Expression& written) const;
  std::vector<Statement> statements(const std::vector<syntax::Statement>& written);
  Statement statement(const syntax::Statement& written);
  Statement loop(const syntax::Statement& written);
  std::optional<int> loop_named(const std::string& name) const;
  std::optional<int> variable_named(const syntax::Expression& written) const;
  std::optional<int> array_named(const syntax::Expression& written) const;

  // bind_expressions.cpp
  Expression expression(const syntax::Expression& written);
  Expression integer(const syntax::Expression& written, std::string_view what);
  Expression with_operands(Expression::Kind kind, const syntax::Expression& written, const Type& type);
  Expression name(const syntax::Expression& written);
  Expression size(const syntax::Expression& written);
  Expression element(const syntax::Expression& written, int array);
  Expression bits(const syntax::Expression& written);
  Expression operation(const syntax::Expression& written);
  Expression steps(const syntax::Expression& written);
  Expression field(Expression call);
  Type result_type(const Expression& operation);
  Type common_type(std::span<const Expression> operands, SourceRange span);

  int record(Mistake mistake);
  Expression mistake(SourceRange span, std::string message);
  Expression wrong_type(const Type& found, SourceRange span, std::string message);
  Expression undeclared(const syntax::Expression& name);
  Expression not_an_array(const syntax::Expression& written);

  const SourceFile& source_;
  const Syntax& syntax_;
  Tree tree_;
  std::map<std::string, int> variable_numbers_;
  int loop_ = -1;  ///< The innermost around what is being bound
};

}  // namespace sluice::floats::tree
