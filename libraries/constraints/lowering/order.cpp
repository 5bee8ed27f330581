#include "libraries/constraints/lowering/order.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace sluice::floats::lowering {
namespace {

/// Takes the variables in order, each after those that `solve` puts before it.
class Sorter {
 public:
  Sorter(const SourceFile& source, const tree::Tree& tree)
      : source_(source), tree_(tree), waits_for_(tree.variables.size()), marks_(tree.variables.size()) {
    for (const tree::Ordering& ordering : tree.orderings) {
      for (int variable : ordering.later) waits_for_[variable].push_back(earlier_.size());
      earlier_.push_back({ordering.span, ordering.earlier});
      std::ranges::sort(earlier_.back().variables);
    }
  }

  std::vector<int> sorted() {
    for (std::size_t variable = 0; variable < marks_.size(); ++variable) place(static_cast<int>(variable));
    return order_;
  }

 private:
  enum class Mark { waiting, open, placed };
  /// The left side of one `solve`.
  struct Earlier {
    SourceRange span;
    std::vector<int> variables{};
    bool placed = false;
  };

  void place(int variable) {
    if (marks_[variable] == Mark::placed) return;
    marks_[variable] = Mark::open;
    for (std::size_t index : waits_for_[variable]) {
      Earlier& earlier = earlier_[index];
      if (earlier.placed) continue;
      for (int other : earlier.variables) {
        if (marks_[other] == Mark::open)
          source_.refuse(earlier.span, fmt::format("this order is circular: `{}` would come before itself",
                                                   tree_.variables[other].name));
        place(other);
      }
      earlier.placed = true;
    }
    marks_[variable] = Mark::placed;
    order_.push_back(variable);
  }

  const SourceFile& source_;
  const tree::Tree& tree_;
  std::vector<Earlier> earlier_;
  std::vector<std::vector<std::size_t>> waits_for_;
  std::vector<Mark> marks_;
  std::vector<int> order_;
};

}  // namespace

std::vector<int> drawing_order(const SourceFile& source, const tree::Tree& tree) {
  return Sorter(source, tree).sorted();
}

}  // namespace sluice::floats::lowering
