// A problem sorted by how each part of it is met: by a diagram, a list, a definition or a check.
#pragma once

#include "libraries/constraints/joint/bounds.hpp"

namespace sluice::floats::sv {

/// The bits of a variable that can vary.
struct Extent {
  int bits = 0;  ///< None if it has only the value `fixed`
  bool is_signed = false;
  Integer fixed = 0;

  bool operator==(const Extent&) const = default;
};

/// Variables that have the same values to choose from, and differ or are in order. They are drawn by their ranks.
struct List {
  enum class Order { any, ascending, descending };

  std::vector<int> members;  ///< The clauses of the first stand for those of all
  Order order = Order::any;
  bool are_distinct = true;
  SourceRange span{};
  Term room = Terms::yes;  ///< What the first may be, where it exists
  Term count = Terms::no;  ///< How many exist, as an `int`
};

/// A float operation whose operands are rebuilt to give the tail that was drawn for it.
struct Aim {
  Term rounded;
  int tail;  ///< A variable
};

/// What no diagram holds. The variables of its last stage are drawn again until it passes, which keeps their law even.
struct Check {
  std::vector<int> variables;
  SourceRange span;
  Term condition = Terms::yes;
  bool is_distinct = false;  ///< In place of a condition, the variables differ
  std::vector<Aim> aims{};
};

struct Arrangement {
  std::vector<Variable> variables{};
  std::vector<int> stages{};
  std::vector<Extent> extents{};
  std::vector<bool> is_drawn{};  ///< By a diagram of its own, or as the first of a list

  std::vector<Clause> clauses{};
  std::vector<List> lists{};
  std::vector<Distinct> distincts{};      ///< Until they are lists, clauses or checks
  std::vector<Definition> definitions{};  ///< Of 64 bits. Each uses only those before it
  std::vector<Check> checks{};
};

/// The last resort is for a problem whose diagrams were too large. It bounds variables case by case, checks all wide
/// products and the ranges of the terms of a long sum, and makes one list of several queues.
enum class Means { usual, last_resort };

/// Nothing if the constraints are found to contradict each other.
std::optional<Arrangement> arrange(const Problem& problem, std::vector<int> stages, Terms& terms,
                                   Means means = Means::usual);

/// For a question that needs no samples, where the variables that no clause has would only cost time.
void leave_out_unused(Arrangement& arrangement, const Terms& terms);

// The steps of `arrange`, each in a file of its own.

/// Bounds wide variables by each value of a narrow one that guards their clauses.
void narrow_by_cases(const Arrangement& arrangement, Bounds& bounds, Terms& terms);
/// Finds the lists, and takes their other members' clauses away.
void find_lists(Arrangement& arrangement, Bounds& bounds, Terms& terms, Means means);
/// Computes a variable that an equality sets, where a diagram would be large.
void find_definitions(Arrangement& arrangement, Bounds& bounds, Terms& terms);
/// Moves what no diagram can hold to the checks.
void find_checks(Arrangement& arrangement, Terms& terms, Means means);

}  // namespace sluice::floats::sv
