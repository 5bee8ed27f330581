// A constraint file compiled: one draw for each slot, in the order of drawing. It needs no device.
#pragma once

#include "libraries/constraints/ir/model.hpp"
#include "libraries/constraints/tree/tree.hpp"

namespace sluice::floats {

/// The keys from `low` to `high`, where `is_there` holds.
struct Run {
  Id low;
  Id high;
  Id is_there;
};
using Runs = std::vector<Run>;

/// An attempt at a sample ends where the condition fails.
struct Check {
  Id condition = Graph::yes;
  int site = 0;  ///< In `Program::sites`
};

/// The parts are in the order in which a draw works them out.
struct Draw {
  Id exists = Graph::yes;  ///< Otherwise the value is zero
  Interval range{};        ///< Holds every key that can come

  std::vector<Runs> filters{};  ///< A key has to be in one run of each. `Op::meets` asks about them
  Check possible{};
  Id total_weight = Graph::one;  ///< `Op::roll` is below it
  bool keeps_roll = false;       ///< Every attempt rolls with the same bits, and so keeps its `dist` item
  Id item = Graph::zero;         ///< One more than the place in `Program::items` of the item picked, or zero

  Runs runs{};             ///< The key is drawn from their union, less what the filters take
  Id evenly = Graph::yes;  ///< Otherwise by value
  Id stride = Graph::one;  ///< Runs and filters count strides: the key is what was drawn, times this, plus `phase`
  Id phase = Graph::zero;
  Id negative_phase = Graph::zero;  ///< Stands for `phase` below zero, where a float's keys run against its mantissa
  std::vector<Check> checks{};      ///< A key that fails one is drawn again a few times before the attempt ends
};

/// An item of a `dist`, as written.
struct Item {
  SourceRange span;
  int column;

  auto operator<=>(const Item&) const = default;
};

/// Ends the name of the port that says which items a column's draws picked. No variable's name can hold it.
inline constexpr const char* item_suffix = "-item";

struct Program {
  Model model;
  std::vector<Draw> draws{};
  std::vector<std::vector<SourceRange>>
      sites{};  ///< For each way in which an attempt can fail, the constraints to blame
  std::vector<Item> items{};
};

/// Throws `InputError` for a mistake, a contradiction, or a file that passes a limit.
Program compile(const SourceFile& source);
Program compile(const SourceFile& source, const tree::Tree& tree);

/// The keys of each column, as far as only the constraints written at `spans`, which ascend, narrow them.
std::vector<Interval> column_ranges(Model model, const std::vector<SourceRange>& spans);

}  // namespace sluice::floats
