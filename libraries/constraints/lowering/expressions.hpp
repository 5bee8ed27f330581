// Builds the tree's expressions in the graph.
#pragma once

#include <utility>

#include "libraries/constraints/ir/number.hpp"
#include "libraries/constraints/lowering/layout.hpp"

namespace sluice::floats::lowering {

using tree::Expression;
using tree::Operator;

/// What literals are read as when they meet no float.
inline constexpr Format default_format = numbers::f64_type;

/// An index whose value is drawn, into an array of `length` elements.
struct RandomIndex {
  Number index;
  int length;
};

/// A function here gives nothing if it meets an element that is not one slot: the array is left out, or the index is
/// random. Its caller then returns at once, since the nodes that are built, and their order, are part of the stream.
class Expressions {
 public:
  Expressions(const SourceFile& source, const tree::Tree& tree, Model& model, std::vector<Placement> placements)
      : source_(source),
        tree_(tree),
        model_(model),
        graph_(model.graph),
        math_(model.graph),
        placements_(std::move(placements)) {}

  /// `context` is the format for literals that meet no other.
  std::optional<Number> number(const Expression& expression, const Format& context = default_format);
  /// In a condition that is `asserted`, and not merely tested, `x == -0.0` asks for that very zero.
  std::optional<Id> condition(const Expression& expression, bool asserted = false);
  /// Whether `subject` is the value, or in the range or corner, that `item` names.
  std::optional<Id> membership(const Expression& subject, const Expression& item, bool asserted);
  /// How many integers an item of a `dist` has; 1 for floats.
  std::optional<Id> value_count(const Expression& subject, const Expression& item);

  const Placement& placement(int variable) const { return placements_[variable]; }
  /// Whether an array has that element.
  Id has_element(const Placement& array, int element);
  void begin_round(int loop, int element) { rounds_[loop] = element; }
  void end_round(int loop) { rounds_.erase(loop); }

  /// The index for which nothing was given, if that was the cause. Its statement is then built once for each value,
  /// with `assume`.
  std::optional<RandomIndex> take_random_index() { return std::exchange(random_index_, std::nullopt); }
  void assume(Id index, int value) { assumed_[index] = value; }
  void forget(Id index) { assumed_.erase(index); }

 private:
  // expressions.cpp
  /// Refuses a clash.
  const tree::Type& type_of(const Expression& expression) const;
  [[noreturn]] void refuse_mistake(int mistake) const;
  Number literal(const Expression& expression, const Format& format, numbers::Rounding rounding);
  Number corner_value(const Expression& expression, const Format& format);
  Number slot(int number, Id is_missing = Graph::no);
  std::optional<Number> in_format(const Expression& expression, const Format& format);
  std::optional<Number> operand(const Expression& whole, std::size_t which, const Format& context);
  std::optional<std::vector<Number>> operands(const Expression& whole, std::size_t first, const Format& context);
  std::optional<Number> operation(const Expression& expression, const Format& context);
  Number arithmetic(Operator op, const std::vector<Number>& operands);
  std::optional<Number> truth_value(const Expression& expression);
  std::optional<Number> conditional(const Expression& expression, const Format& context);
  std::optional<Number> ulps(const Expression& expression, const Format& context);
  std::optional<Number> field(const Expression& expression);
  std::optional<Number> cast(const Expression& expression);
  std::optional<Number> element(const Expression& expression);
  std::optional<Number> selected_bits(const Expression& expression);

  // conditions.cpp
  std::optional<Id> is_not_zero(const Expression& expression);
  std::optional<Id> chosen_condition(const Expression& conditional);
  std::optional<Id> logic(const Expression& expression);
  std::optional<Id> inside(const Expression& expression, bool asserted);
  std::optional<Id> comparison(Operator op, const Expression& a, const Expression& b, bool asserted);
  std::optional<Number> compared(const Expression& side, const Expression& other, numbers::Rounding rounding);
  std::optional<Id> range(const Expression& subject, const Expression& range);
  std::optional<Id> range_end(const Expression& end, Integer if_open);
  Interval corner(const Expression& expression, const Format& format) const;
  Id in_corner(const Number& subject, Interval keys, bool asserted);

  const SourceFile& source_;
  const tree::Tree& tree_;
  Model& model_;
  Graph& graph_;
  Arithmetic math_;
  std::vector<Placement> placements_;
  std::map<int, int> rounds_;  ///< The value of the index of each loop that is being unrolled
  std::size_t loop_index_uses_ = 0;
  std::optional<RandomIndex> random_index_;
  std::map<Id, int> assumed_;
};

}  // namespace sluice::floats::lowering
