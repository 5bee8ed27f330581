// A class with its loops unrolled: variables, and conditions on them. It holds no name that is still to be looked up.
#pragma once

#include "libraries/constraints/syntax/syntax.hpp"
#include "libraries/constraints/terms/terms.hpp"

namespace sluice::floats::sv {

/// The most that one variable holds. A wider member is several.
inline constexpr int cell_bits = 64;

/// The names of an enum's values.
using EnumNames = std::vector<std::pair<std::string, Bits>>;

struct Variable {
  enum class Role {
    integer,
    size,        ///< Of an array
    encoding,    ///< A float that is spread by bits
    hidden,      ///< The roll or the value of a `dist`, or the tail that is aimed at
    afterwards,  ///< It is drawn after the joint draw, one at a time
    computed,    ///< A `let`, a value that those drawn afterwards need, or which item a `dist` picked
  };

  std::string name;  ///< With its indices, as in `items[2].length`
  SourceRange span;
  int width;
  bool is_signed = false;
  Role role = Role::integer;
  bool cycles = false;  ///< `randc`
  int column = -1;
  int array = -1;     ///< The elements of one row share this number
  int position = -1;  ///< Among its column's values; none for a scalar
  /// If there is a `size`, this variable is zero unless that one exceeds `index`.
  int size = -1;
  int index = 0;
  Term exists = Terms::yes;

  bool is_drawn_jointly() const { return role != Role::afterwards && role != Role::computed; }
};

struct Column {
  std::string name;
  ScalarType type;
  SourceRange span{};
  std::vector<int> variables{};  ///< An `f128` has two for each value, the low one first
  bool is_array = false;
  int size_column = -1;  ///< For a list of one dimension
  EnumNames enum_names{};

  int length() const { return static_cast<int>(variables.size()) / (type.bits > cell_bits ? 2 : 1); }
};

struct Constraint {
  Term condition;
  SourceRange span;
  int soft_rank = -1;           ///< Of a `soft` one. The higher wins
  Term unguarded = Terms::yes;  ///< Of a `soft` one: what it asks, where its guards hold
};

/// `unique`, over variables of one type. Those that do not exist are left out.
struct Distinct {
  std::vector<int> variables{};
  SourceRange span;
};

/// The rolls from `begin` up to `end` pick the item that is written at `span`.
struct Stretch {
  Bits begin, end;
  SourceRange span;
};

/// A `dist`. A constraint ties each value of its roll to an item, so an even draw of the roll heeds the weights.
struct Dist {
  int roll;
  std::vector<int> subject;  ///< Drawn next. Empty where the item leaves no choice of value
  std::vector<int> earlier;  ///< What its guard, weights and items use
  SourceRange span;
  int soft_rank = -1;
  Term guard = Terms::yes;
  std::vector<Stretch> stretches{};  ///< None unless all the weights are constants
};

struct Ordering {
  std::vector<int> earlier{}, later{};
  SourceRange span;
  bool is_written = true;  ///< Otherwise a call implies it
};

struct Definition {
  int variable;
  Term value;
};

/// An item of a `dist`, as written.
struct Item {
  SourceRange span;
  int column;

  auto operator<=>(const Item&) const = default;
};

struct Problem {
  std::vector<Variable> variables{};
  std::vector<Constraint> constraints{};
  std::vector<Distinct> distincts{};
  std::vector<Dist> dists{};
  std::vector<Ordering> orderings{};
};

}  // namespace sluice::floats::sv
