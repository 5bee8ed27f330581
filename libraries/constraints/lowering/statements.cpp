// Turns statements into constraints, and finds the choices among them.
#include <fmt/format.h>

#include <unordered_set>

#include "libraries/constraints/lowering/expressions.hpp"

namespace sluice::floats {
namespace {

class Statements {
 public:
  Statements(const SourceFile& source, Model& model, Expressions& expressions)
      : source_(source), model_(model), graph_(model.graph), expressions_(expressions) {}

  /// The statements hold wherever `guard` does.
  void add(const std::vector<Statement>& statements, Id guard) {
    if (guard == Graph::no) return;
    for (const Statement& statement : statements) add_for_each_index(statement, guard);
  }

 private:
  void add_for_each_index(const Statement& statement, Id guard) {
    // NOLINTNEXTLINE(clang-analyzer-deadcode.DeadStores): the analyser does not follow a throw
    const std::size_t before = model_.constraints.size();
    Expressions::RandomIndex random{};
    try {
      return add(statement, guard);
    } catch (const Expressions::LeftOut&) {
      return;
    } catch (const Expressions::RandomIndex& thrown) {
      random = thrown;
    }
    graph_.budget().spend(200);
    model_.constraints.resize(before);
    const Id index = random.index.key;
    post(graph_.all({graph_.negation(random.index.is_missing), graph_.within(index, {0, random.length - 1})}), guard,
         statement.span);
    for (int value = 0; value < random.length; ++value) {
      const Id narrower = graph_.all({guard, graph_.equal(index, graph_.constant(value))});
      expressions_.assume(index, value);
      if (narrower != Graph::no) add_for_each_index(statement, narrower);
    }
    expressions_.forget(index);
  }

  void add(const Statement& statement, Id guard) {
    graph_.budget().spend(10);
    switch (statement.kind) {
      case Statement::Kind::require:
        return require(statement.subject, guard, statement.span);
      case Statement::Kind::dist:
        return dist(statement, guard);
      case Statement::Kind::foreach:
        return loop(statement, guard);
      case Statement::Kind::condition: {
        const Id test = expressions_.condition(statement.subject);
        add(statement.body, graph_.all({guard, test}));
        add(statement.otherwise, graph_.all({guard, graph_.negation(test)}));
      }
    }
  }

  void loop(const Statement& statement, Id guard) {
    const Variable& array = expressions_.array(statement.subject);
    for (int element = 0; array.first_slot >= 0 && element < array.length; ++element) {
      expressions_.push_index(statement.index, element);
      add(statement.body, graph_.all({guard, expressions_.has_element(array, element)}));
      expressions_.pop_index();
    }
  }

  void post(Id condition, Id guard, SourceRange span, std::optional<Choice> choice = {}) {
    condition = graph_.any({graph_.negation(guard), condition});
    if (condition != Graph::yes || choice) model_.constraints.push_back({condition, span, std::move(choice)});
  }

  void require(const Expression& expression, Id guard, SourceRange span) {
    if (expression.kind == Expression::Kind::binary && expression.text == "&&") {
      for (const Expression& operand : expression.operands) require(operand, guard, span);
      return;
    }
    Alternatives alternatives;
    collect(expression, alternatives);
    post(graph_.any(alternatives.all), guard, span, share_out(alternatives, guard, span));
  }

  /// The items of an `inside`, and the sides of an `||`.
  struct Alternatives {
    std::vector<Id> all;
    std::vector<std::pair<int, Share>> values;  ///< Those that set a float to a value or a corner, each with its slot
    int slot = -1;
  };

  void collect(const Expression& expression, Alternatives& into) {
    const std::vector<Expression>& x = expression.operands;
    const bool is_binary = expression.kind == Expression::Kind::binary;
    if (is_binary && expression.text == "||") {
      collect(x[0], into);
      // The right side may name an element that the left side has just ruled out.
      if (into.all.back() != Graph::yes) collect(x[1], into);
    } else if (expression.kind == Expression::Kind::inside) {
      for (std::size_t i = 1; i < x.size(); ++i) collect(x[0], x[i], expressions_.membership(x[0], x[i], true), into);
    } else if (is_binary && expression.text == "==") {
      const Id condition = expressions_.condition(expression, true);
      const bool swapped = last_slot(x[1]) > last_slot(x[0]);
      collect(x[swapped], x[!swapped], condition, into);
    } else {
      into.all.push_back(expressions_.condition(expression));
      into.slot = std::max(into.slot, graph_[into.all.back()].last);
    }
  }

  void collect(const Expression& subject, const Expression& item, Id condition, Alternatives& into) {
    const int slot = last_slot(subject);
    into.all.push_back(condition);
    into.slot = std::max(into.slot, slot);
    if (item.kind == Expression::Kind::range || slot < 0) return;
    const Number value = expressions_.number(subject);
    if (value.format) into.values.push_back({slot, {condition, Graph::yes, asks_for_corner(value, item), item.span}});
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
    choice.shares.push_back({graph_.any(rest), Graph::yes, false, span});
    return choice;
  }

  int last_slot(const Expression& expression) {
    return expression.kind == Expression::Kind::corner ? -1 : graph_[expressions_.number(expression).encoding].last;
  }

  void dist(const Statement& statement, Id guard) {
    const Number subject = expressions_.number(statement.subject);
    Choice choice{graph_[subject.encoding].last, guard, {}, true, statement.span};
    std::vector<Id> allowed;
    for (const DistItem& item : statement.items) {
      Id weight = expressions_.integer(item.weight, "a weight").key;
      if (graph_[weight].range.high < 0) source_.refuse(item.weight.span, "a weight cannot be negative");
      weight = graph_.max(weight, Graph::no);
      const Id condition = expressions_.membership(statement.subject, item.values, true);
      allowed.push_back(graph_.all({graph_.less(Graph::no, weight), condition}));
      if (item.per_value)
        weight = graph_.make(Op::multiply, {weight, expressions_.value_count(statement.subject, item.values)});
      choice.shares.push_back({condition, weight, asks_for_corner(subject, item.values), item.values.span});
    }
    if (choice.slot < 0) return post(graph_.any(allowed), guard, statement.span);
    const auto require_before = [&](Id part, int end) {
      if (graph_[part].last >= end) refuse_late(statement.span, choice.slot, graph_[part].last);
    };
    require_before(guard, choice.slot);
    for (const Share& share : choice.shares) {
      require_before(share.weight, choice.slot);
      require_before(share.condition, choice.slot + 1);
    }
    post(graph_.any(allowed), guard, statement.span, std::move(choice));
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
  Model& model_;
  Graph& graph_;
  Expressions& expressions_;
};

}  // namespace

void add_statements(const SourceFile& source, const std::vector<Statement>& statements, Expressions& expressions,
                    Model& model) {
  Statements(source, model, expressions).add(statements, Graph::yes);
}

}  // namespace sluice::floats
