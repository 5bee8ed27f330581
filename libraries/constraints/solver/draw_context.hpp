// What the steps that build the draws share.
#pragma once

#include "libraries/constraints/solver/analysis.hpp"
#include "libraries/constraints/solver/program.hpp"

namespace sluice::floats {

/// Gives each distinct thing a number.
template <class T>
class Numbering {
 public:
  explicit Numbering(std::vector<T>& list) : list_(list) {}
  int operator()(const T& thing) {
    const auto [entry, is_new] = numbers_.emplace(thing, static_cast<int>(list_.size()));
    if (is_new) list_.push_back(thing);
    return entry->second;
  }

 private:
  std::vector<T>& list_;
  std::map<T, int> numbers_;
};

struct DrawContext {
  const SourceFile& source;
  Analysis& analysis;
  Model& model;
  Numbering<std::vector<SourceRange>> sites;
  Numbering<Item> items;

  void refuse_overflow(Id expression, SourceRange span) const {
    if (model.graph[expression].overflows)
      source.refuse(span,
                    "an integer here may need more than 128 bits: bound its operands, or give them narrower types");
  }
};

/// The slot whose draw is being built.
struct DrawnSlot {
  int number;
  const Slot& slot;
  const Region& region;
  /// The first whose guard holds picks the option, and the others are plain constraints.
  const std::vector<const Constraint*>& choices;
};

}  // namespace sluice::floats
