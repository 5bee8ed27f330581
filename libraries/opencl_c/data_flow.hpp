#pragma once

#include <set>

#include "libraries/opencl_c/outline.hpp"
#include "libraries/opencl_c/statements.hpp"

namespace sluice::opencl_c {

/// `=`, `+=`, `++` and their kin.
bool is_assignment(std::string_view token);
/// Whether the operator at `index` has no operand on its left. After a parenthesis, which may be a cast, it says yes.
bool may_be_unary(TokenSpan tokens, std::size_t index);
/// The names that a statement may assign to, once for each assignment.
Tokens assigned_names(TokenSpan statement);

/// Which of a function's values and branches may depend on *data*: on what any memory or image holds.
class DataFlow {
 public:
  DataFlow(const Function& function, const std::vector<Statement>& statements, std::set<std::string> pointers);

  bool depends_on_data(TokenSpan expression) const;
  bool runs_by_data(const Statement& statement) const;

 private:
  bool spread(const Statement& statement);

  std::set<std::string> data_;
  bool loops_end_by_data_ = false, all_runs_by_data_ = false;
  bool has_alternatives_;
};

}  // namespace sluice::opencl_c
