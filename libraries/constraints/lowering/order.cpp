#include <fmt/format.h>

#include <sluice/error.hpp>

#include "libraries/constraints/ir/model.hpp"

namespace sluice::floats {
namespace {

/// Takes the declarations in order, each after those that `solve` puts before it.
class Sorter {
 public:
  Sorter(const SourceFile& source, const Syntax& syntax)
      : source_(source), syntax_(syntax), waits_for_(syntax.declarations.size()), marks_(syntax.declarations.size()) {
    for (const Declaration& declaration : syntax.declarations) numbers_.emplace(declaration.name, numbers_.size());
    for (const Ordering& ordering : syntax.orderings) {
      Earlier earlier{&ordering};
      for (const Expression& name : ordering.earlier) earlier.variables.push_back(number_of(name));
      for (const Expression& name : ordering.later)
        if (!restates_size_first(ordering, name)) waits_for_[number_of(name)].push_back(earlier_.size());
      std::ranges::sort(earlier.variables);
      earlier_.push_back(std::move(earlier));
    }
  }

  std::vector<int> sorted() {
    for (std::size_t variable = 0; variable < marks_.size(); ++variable) place(static_cast<int>(variable));
    return order_;
  }

 private:
  enum class Mark { waiting, open, placed };
  struct Earlier {
    const Ordering* ordering;
    std::vector<int> variables{};
    bool placed = false;
  };

  int number_of(const Expression& written) const {
    const Expression& name = written.kind == Expression::Kind::size ? written.operands[0] : written;
    if (name.kind != Expression::Kind::name) source_.refuse(written.span, "`solve` orders whole variables");
    if (const auto found = numbers_.find(name.text); found != numbers_.end()) return found->second;
    std::vector<std::string> known;
    known.reserve(numbers_.size());
    for (const auto& entry : numbers_) known.push_back(entry.first);
    source_.refuse(name.span, fmt::format("`{}` is not a variable{}", name.text, did_you_mean(name.text, known)));
  }

  bool restates_size_first(const Ordering& ordering, const Expression& later) const {
    const Expression& first = ordering.earlier[0];
    return ordering.earlier.size() == 1 && first.kind == Expression::Kind::size && number_of(first) == number_of(later);
  }

  void place(int variable) {
    if (marks_[variable] == Mark::placed) return;
    marks_[variable] = Mark::open;
    for (std::size_t index : waits_for_[variable]) {
      Earlier& earlier = earlier_[index];
      if (earlier.placed) continue;
      for (int other : earlier.variables) {
        if (marks_[other] == Mark::open)
          source_.refuse(earlier.ordering->span, fmt::format("this order is circular: `{}` would come before itself",
                                                             syntax_.declarations[other].name));
        place(other);
      }
      earlier.placed = true;
    }
    marks_[variable] = Mark::placed;
    order_.push_back(variable);
  }

  const SourceFile& source_;
  const Syntax& syntax_;
  std::map<std::string, int> numbers_;
  std::vector<Earlier> earlier_;
  std::vector<std::vector<std::size_t>> waits_for_;
  std::vector<Mark> marks_;
  std::vector<int> order_;
};

}  // namespace

std::vector<int> drawing_order(const SourceFile& source, const Syntax& syntax) {
  return Sorter(source, syntax).sorted();
}

}  // namespace sluice::floats
