// Turns statements into constraints, and finds the choices among them.
#include "libraries/constraints/lowering/statements.hpp"

#include <fmt/format.h>

#include <unordered_set>

namespace sluice::floats::lowering {
namespace {

using tree::Statement;

/// A function here that returns a `bool` gives false where `Expressions` gave nothing.
class Statements {
 public:
  Statements(const SourceFile& source, const tree::Tree& tree, Model& model, Expressions& expressions)
      : source_(source), tree_(tree), model_(model), graph_(model.graph), expressions_(expressions) {}

  /// The statements hold wherever `guard` does.
  void add(const std::vector<Statement>& statements, Id guard) {
    if (guard == Graph::no) return;
    for (const Statement& statement : statements) add(statement, guard);
  }

 private:
  /// The items of an `inside`, and the sides of an `||`.
  struct Alternatives {
    std::vector<Id> all;
    std::vector<std::pair<int, Share>> values;  ///< Those that set a float to a value or a corner, each with its slot
    int slot = -1;
  };

  void add(const Statement& statement, Id guard) {
    const std::size_t before = model_.constraints.size();
    add_as_written(statement, guard);
    if (const std::optional<RandomIndex> random = expressions_.take_random_index()) {
      model_.constraints.resize(before);
      add_for_each_value(*random, statement, guard);
    }
  }

  void add_for_each_value(const RandomIndex& random, const Statement& statement, Id guard) {
    graph_.budget().spend(200);
    const Id index = random.index.key;
    post(graph_.all({graph_.negation(random.index.is_missing), graph_.within(index, {0, random.length - 1})}), guard,
         statement.span);
    for (int value = 0; value < random.length; ++value) {
      const Id narrower = graph_.all({guard, graph_.equal(index, graph_.constant(value))});
      expressions_.assume(index, value);
      if (narrower != Graph::no) add(statement, narrower);
    }
    expressions_.forget(index);
  }

  /// Stops at an element that is left out, or whose index is random.
  void add_as_written(const Statement& statement, Id guard) {
    graph_.budget().spend(10);
    switch (statement.kind) {
      case Statement::Kind::require:
        require(statement.subject, guard, statement.span);
        return;
      case Statement::Kind::dist:
        return dist(statement, guard);
      case Statement::Kind::foreach:
        return loop(statement, guard);
      case Statement::Kind::condition:
        return branch(statement, guard);
    }
  }

  void branch(const Statement& statement, Id guard) {
    const std::optional<Id> test = expressions_.condition(statement.subject);
    if (!test) return;
    add(statement.body, graph_.all({guard, *test}));
    add(statement.otherwise, graph_.all({guard, graph_.negation(*test)}));
  }

  void loop(const Statement& statement, Id guard) {
    const Placement& array = expressions_.placement(tree_.loops[statement.loop].array);
    if (array.is_left_out()) return;
    for (int element = 0; element < array.length; ++element) {
      expressions_.begin_round(statement.loop, element);
      add(statement.body, graph_.all({guard, expressions_.has_element(array, element)}));
      expressions_.end_round(statement.loop);
    }
  }

  void post(Id condition, Id guard, SourceRange span, std::optional<Choice> choice = {}) {
    condition = graph_.any({graph_.negation(guard), condition});
    if (condition != Graph::yes || choice) model_.constraints.push_back({condition, span, std::move(choice)});
  }

  bool require(const Expression& expression, Id guard, SourceRange span) {
    if (expression.is(Operator::logical_and))
      return require(expression.operands[0], guard, span) && require(expression.operands[1], guard, span);
    Alternatives alternatives;
    if (!collect(expression, alternatives)) return false;
    post(graph_.any(alternatives.all), guard, span, share_out(alternatives, guard, span));
    return true;
  }

  bool collect(const Expression& expression, Alternatives& into) {
    if (expression.is(Operator::logical_or)) {
      if (!collect(expression.operands[0], into)) return false;
      // The right side may name an element that the left side has just ruled out.
      return into.all.back() == Graph::yes || collect(expression.operands[1], into);
    }
    if (expression.kind == Expression::Kind::inside) return collect_inside(expression, into);
    if (expression.is(Operator::equal)) return collect_equality(expression, into);
    const std::optional<Id> condition = expressions_.condition(expression);
    if (!condition) return false;
    into.all.push_back(*condition);
    into.slot = std::max(into.slot, graph_[*condition].last);
    return true;
  }

  bool collect_inside(const Expression& inside, Alternatives& into) {
    const Expression& subject = inside.operands[0];
    for (const Expression& item : std::span(inside.operands).subspan(1)) {
      const std::optional<Id> condition = expressions_.membership(subject, item, true);
      if (!condition || !collect_item(subject, item, *condition, into)) return false;
    }
    return true;
  }

  /// The side that is drawn later is the subject, and the other its one item.
  bool collect_equality(const Expression& equality, Alternatives& into) {
    const Expression &left = equality.operands[0], &right = equality.operands[1];
    const std::optional<Id> condition = expressions_.condition(equality, true);
    if (!condition) return false;
    const std::optional<int> right_slot = last_slot(right);
    if (!right_slot) return false;
    const std::optional<int> left_slot = last_slot(left);
    if (!left_slot) return false;
    return *right_slot > *left_slot ? collect_item(right, left, *condition, into)
                                    : collect_item(left, right, *condition, into);
  }

  bool collect_item(const Expression& subject, const Expression& item, Id condition, Alternatives& into) {
    const std::optional<int> slot = last_slot(subject);
    if (!slot) return false;
    into.all.push_back(condition);
    into.slot = std::max(into.slot, *slot);
    if (item.kind == Expression::Kind::range || *slot < 0) return true;
    const std::optional<Number> value = expressions_.number(subject);
    if (!value) return false;
    if (value->format)
      into.values.push_back({*slot, {condition, Graph::one, asks_for_corner(*value, item), item.span}});
    return true;
  }

  /// Each value and corner has a share, and all the rest has one together.
  std::optional<Choice> share_out(const Alternatives& alternatives, Id guard, SourceRange span) {
    const int slot = alternatives.slot;
    const bool has_guard_ready = graph_[guard].last < slot;
    for (const auto& [subject, share] : alternatives.values)
      model_.slots[subject].tests_corner |= share.is_corner && (subject != slot || !has_guard_ready);
    if (!has_guard_ready || !model_.slots[slot].type.is_float()) return std::nullopt;
    Choice choice{slot, guard, {}, false, span};
    std::unordered_set<Id> shared;
    for (const auto& [subject, share] : alternatives.values)
      if (subject == slot && graph_[share.condition].last <= slot && shared.insert(share.condition).second)
        choice.shares.push_back(share);
    if (choice.shares.empty() || (alternatives.all.size() == 1 && !choice.shares[0].is_corner)) return std::nullopt;
    std::vector<Id> rest;
    for (Id condition : alternatives.all)
      if (!shared.contains(condition)) rest.push_back(graph_[condition].last > slot ? Graph::yes : condition);
    choice.shares.push_back({graph_.any(rest), Graph::one, false, span});
    return choice;
  }

  /// -1 for a constant.
  std::optional<int> last_slot(const Expression& expression) {
    if (expression.kind == Expression::Kind::corner) return -1;
    const std::optional<Number> value = expressions_.number(expression);
    if (!value) return std::nullopt;
    return graph_[value->encoding].last;
  }

  void dist(const Statement& statement, Id guard) {
    const std::optional<Number> subject = expressions_.number(statement.subject);
    if (!subject) return;
    Choice choice{graph_[subject->encoding].last, guard, {}, true, statement.span};
    std::vector<Id> allowed;
    for (const tree::DistItem& item : statement.items) {
      std::optional<Id> weight = weight_of(item);
      if (!weight) return;
      const std::optional<Id> condition = expressions_.membership(statement.subject, item.values, true);
      if (!condition) return;
      allowed.push_back(graph_.all({graph_.less(Graph::zero, *weight), *condition}));
      if (item.per_value) {
        const std::optional<Id> count = expressions_.value_count(statement.subject, item.values);
        if (!count) return;
        weight = graph_.make(Op::multiply, {*weight, *count});
      }
      choice.shares.push_back({*condition, *weight, asks_for_corner(*subject, item.values), item.values.span});
    }
    if (choice.slot < 0) return post(graph_.any(allowed), guard, statement.span);
    check_drawn_in_time(choice);
    post(graph_.any(allowed), guard, statement.span, std::move(choice));
  }

  std::optional<Id> weight_of(const tree::DistItem& item) {
    const std::optional<Number> weight = expressions_.number(item.weight);
    if (!weight) return std::nullopt;
    if (graph_[weight->key].range.high < 0) source_.refuse(item.weight.span, "a weight cannot be negative");
    return graph_.max(weight->key, Graph::zero);
  }

  /// A `dist` picks its item before its slot is drawn, so it may use only earlier slots.
  void check_drawn_in_time(const Choice& dist) const {
    const auto require_before = [&](Id part, int end) {
      if (graph_[part].last >= end) refuse_late(dist.span, dist.slot, graph_[part].last);
    };
    require_before(dist.guard, dist.slot);
    for (const Share& share : dist.shares) {
      require_before(share.weight, dist.slot);
      require_before(share.condition, dist.slot + 1);
    }
  }

  [[noreturn]] void refuse_late(SourceRange span, int subject, int late) const {
    const std::string& name = model_.columns[model_.slots[subject].column].name;
    const Column& other = model_.columns[model_.slots[late].column];
    if (late == subject)
      source_.refuse(span, fmt::format("the guard and the weights of a `dist` cannot depend on `{}` itself", name));
    if (other.name == name) source_.refuse(span, fmt::format("this `dist` depends on a later element of `{}`", name));
    source_.refuse(span,
                   fmt::format("this `dist` depends on `{0}`, which is drawn after `{1}`: declare `{0}` first, or "
                               "use `solve ... before`",
                               other.name, name));
  }

  bool asks_for_corner(const Number& subject, const Expression& item) const {
    return item.kind == Expression::Kind::corner && graph_[subject.encoding].op == Op::variable;
  }

  const SourceFile& source_;
  const tree::Tree& tree_;
  Model& model_;
  Graph& graph_;
  Expressions& expressions_;
};

}  // namespace

void add_statements(const SourceFile& source, const tree::Tree& tree, Expressions& expressions, Model& model) {
  Statements(source, tree, model, expressions).add(tree.statements, Graph::yes);
}

}  // namespace sluice::floats::lowering
