// From a class as written to its variables and constraints, with the standard's widths and signs.
#pragma once

#include <set>

#include "libraries/constraints/reader/syntax.hpp"
#include "libraries/constraints/terms/problem.hpp"

namespace sluice::floats::sv {

struct Request {
  const Scope* file = nullptr;
  const Scope* chosen = nullptr;  ///< The class; none if the file's own variables are all there is
  std::map<std::string, Expression> defines{};
  std::vector<Statement> where{};
};

/// What one pass learns for the next. Passes are made until there is nothing left to learn.
struct Knowledge {
  /// The largest size of each array, by its name without indices. None if no constraint sets its size.
  std::map<std::string, std::optional<int>> lengths{};
  std::set<std::string> afterwards{};   ///< The variables that cannot be drawn jointly
  std::set<std::string> from_floats{};  ///< The integers among those that an equation gives
};

/// An array whose largest size is not known. The constraints on its elements are left out of this pass.
struct OpenArray {
  std::string name;
  SourceRange span;
  std::vector<int> sizes{};  ///< Its size variable in each row or object
};

/// The floats that are drawn one at a time, as a file for release 1's solver. Its first variables are given.
struct Afterwards {
  Syntax syntax{};
  std::vector<int> variables{};  ///< For each declaration, its first variable in the problem
  std::vector<Term> given{};     ///< For each of those that are given, its value
};

struct Elaborated {
  Problem problem{};
  std::vector<Column> columns{};
  Afterwards afterwards{};
  std::vector<Definition> givens{}, lets{};
  std::vector<Item> items{};
  std::map<int, Term> picked_items{};  ///< By variable: one more than the place in `items`, or zero

  std::vector<OpenArray> open_arrays{};
  bool has_learnt = false;  ///< `Knowledge` has grown, so this pass is void
  std::set<std::string> used_defines{};
  Diagnostics diagnostics{};
};

/// Mistakes go to the result's diagnostics. Throws TooLarge.
Elaborated elaborate(const Request& request, Knowledge& knowledge, Terms& terms);

/// The class of that name or, with no name, the only one that the file is about. Throws InputError.
const Scope* choose_class(const SourceFile& source, const Scope& file, const std::string& name);

}  // namespace sluice::floats::sv
