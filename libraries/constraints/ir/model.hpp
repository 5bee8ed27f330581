// A constraint file with its loops unrolled and its constraints turned into conditions on keys.
#pragma once

#include "libraries/constraints/ir/graph.hpp"

namespace sluice::floats {

/// A column of the output: a variable, or the size of one.
struct Column {
  std::string name;
  ScalarType type;
  int length = 1;
  bool is_array = false;
  int size_column = -1;  ///< For `x[]`, where `x_size` is
  SourceRange span{};
  std::map<Integer, std::string> enum_names{};
};

/// One value of a sample. Slots are numbered in the order of drawing.
struct Slot {
  int column = 0;
  int element = 0;
  int size_slot = -1;  ///< If there is one, this slot exists only while that size exceeds `element`
  ScalarType type{};
  bool by_bits = false;
  IntervalSet keys{};         ///< What its type allows, with NaN and infinity only if a corner names them
  bool tests_corner = false;  ///< A corner is named where it is no share of a choice
  bool is_given = false;      ///< It is read, and not drawn
};

/// A share of a `dist`, or of a float's `inside`.
struct Share {
  Id condition;
  Id weight;
  bool is_corner = false;
  SourceRange span{};
};

/// Where `guard` holds, the draw of `slot` starts by picking one of these shares.
struct Choice {
  int slot;
  Id guard;
  std::vector<Share> shares;
  bool is_dist = false;
  SourceRange span{};
};

struct Constraint {
  Id condition;
  SourceRange span;
  std::optional<Choice> choice{};  ///< How `condition` is shared out
};

struct Model {
  Graph graph{};
  std::vector<Column> columns{};
  std::vector<Slot> slots{};
  std::vector<Constraint> constraints{};
};

}  // namespace sluice::floats
