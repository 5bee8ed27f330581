// Constraints cut into their smallest parts, so that each links as few variables as it can.
#pragma once

#include "libraries/constraints/terms/problem.hpp"

namespace sluice::floats::sv {

/// Holds if any of its ways does, and so never if it has none.
struct Clause {
  std::vector<Term> ways;  ///< Ascending
  SourceRange span;
  bool is_padding = false;  ///< It only says that a missing element is zero
};

/// Leaves out what always holds.
void add_clauses(Terms& terms, Term condition, SourceRange span, std::vector<Clause>& into);
std::vector<Clause> rebuilt_clauses(Terms& terms, const std::vector<Clause>& clauses,
                                    Terms::Replacements& replacements);
/// Ascending.
std::vector<int> variables_of(const Terms& terms, const Clause& clause);

}  // namespace sluice::floats::sv
