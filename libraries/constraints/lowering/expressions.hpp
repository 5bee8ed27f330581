// Gives each expression a type, and builds it in the graph.
#pragma once

#include "libraries/constraints/ir/model.hpp"
#include "libraries/constraints/ir/number.hpp"

namespace sluice::floats {

/// Where a declaration's values are drawn.
struct Variable {
  const Declaration* declaration;
  int first_slot = -1;  ///< None for an array whose elements are left out
  int size_slot = -1;
  int length = 1;
};

class Expressions {
 public:
  /// Thrown at an index that is random. The statement is then built once for each value, with `assume`.
  struct RandomIndex {
    Number index;
    int length;
  };
  /// Thrown at an element of an array whose elements are left out.
  struct LeftOut {};

  Expressions(const SourceFile& source, const Syntax& syntax, Model& model, std::map<std::string, Variable> variables)
      : source_(source),
        syntax_(syntax),
        model_(model),
        graph_(model.graph),
        math_(model.graph),
        variables_(std::move(variables)) {}

  /// In a condition that is `asserted`, and not merely tested, `x == -0.0` asks for that very zero.
  Id condition(const Expression& expression, bool asserted = false);
  /// Whether `subject` is the value, or in the range or corner, that `item` names.
  Id membership(const Expression& subject, const Expression& item, bool asserted);
  /// How many integers an item of a `dist` has; 1 for floats.
  Id value_count(const Expression& subject, const Expression& item);
  Number number(const Expression& expression);
  Number integer(const Expression& expression, std::string_view what);

  const Variable& array(const Expression& name) const;
  /// Whether an array has that element.
  Id has_element(const Variable& array, int element);
  void push_index(const std::string& name, int value) { indices_.emplace_back(name, value); }
  void pop_index() { indices_.pop_back(); }
  void assume(Id index, int value) { assumed_[index] = value; }
  void forget(Id index) { assumed_.erase(index); }

 private:
  /// A literal or corner is floating but has no format: it takes that of what it meets.
  struct Typing {
    bool floating = false;
    std::optional<Format> format{};
  };

  Typing typing(const Expression& expression);
  Typing widest(const Expression& whole, std::size_t first_operand);
  Typing infer(const Expression& expression);

  Number number(const Expression& expression, const Format& context);
  std::vector<Number> operands(const Expression& whole, std::size_t first_operand, const Format& context);
  Number in_format(const Expression& expression, const Format& format);
  Number literal(const Expression& expression, const Format& format, numbers::Rounding rounding);
  Number arithmetic(const Expression& expression, const Format& context);
  Number call(const Expression& expression, const Format& context);
  Number name(const Expression& expression);
  Number element(const Expression& expression);
  Number part_select(const Expression& expression);
  Number slot(int number, Id is_missing = Graph::no);
  const Variable* variable_named(const Expression& expression) const;
  [[noreturn]] void refuse_name(const Expression& expression) const;

  Id logic(const Expression& expression);
  Id comparison(std::string_view symbol, const Expression& a, const Expression& b, bool asserted);
  Id range(const Expression& subject, const Expression& range);
  Number compared(const Expression& side, const Expression& other, numbers::Rounding rounding);
  Interval corner(const Expression& expression, const Format& format) const;
  Id in_corner(const Number& subject, Interval keys, bool asserted);

  const SourceFile& source_;
  const Syntax& syntax_;
  Model& model_;
  Graph& graph_;
  Arithmetic math_;
  std::map<std::string, Variable> variables_;
  std::vector<std::pair<std::string, int>> indices_;
  std::map<Id, int> assumed_;
  std::unordered_map<const Expression*, Typing> typings_;
  std::size_t index_uses_ = 0;
};

/// What literals are read as when they meet no float.
inline constexpr Format default_format = ScalarType::floating(11, 52);

void add_statements(const SourceFile& source, const std::vector<Statement>& statements, Expressions& expressions,
                    Model& model);

/// Whether the expression's value is true or false.
bool is_condition(const Expression& expression);

}  // namespace sluice::floats
