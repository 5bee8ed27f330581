// Binds orderings and statements, and keeps the scope. Expressions are in bind_expressions.cpp.
#include <fmt/format.h>

#include <sluice/error.hpp>
#include <utility>

#include "libraries/constraints/tree/binder.hpp"

namespace sluice::floats::tree {

Tree bind(const SourceFile& source, const Syntax& syntax) { return Binder(source, syntax).file(); }

Tree Binder::file() && {
  tree_.variables = syntax_.declarations;
  tree_.enumerators = syntax_.enumerators;
  for (int number = 0; number < std::ssize(tree_.variables); ++number)
    variable_numbers_[tree_.variables[number].name] = number;
  for (const syntax::Ordering& written : syntax_.orderings) tree_.orderings.push_back(ordering(written));
  tree_.statements = statements(syntax_.statements);
  return std::move(tree_);
}

Ordering Binder::ordering(const syntax::Ordering& written) const {
  Ordering result{written.span};
  for (const syntax::Expression& name : written.earlier) result.earlier.push_back(ordered_variable(name));
  for (const syntax::Expression& name : written.later) result.later.push_back(ordered_variable(name));
  // `solve x.size() before x` says what holds anyway, and is no circle.
  if (written.earlier.size() == 1 && written.earlier[0].kind == syntax::Expression::Kind::size)
    std::erase(result.later, result.earlier[0]);
  return result;
}

int Binder::ordered_variable(const syntax::Expression& written) const {
  const syntax::Expression& name = written.kind == syntax::Expression::Kind::size ? written.operands[0] : written;
  if (name.kind != syntax::Expression::Kind::name) source_.refuse(written.span, "`solve` orders whole variables");
  if (const std::optional<int> variable = variable_named(name)) return *variable;
  std::vector<std::string> known;
  known.reserve(variable_numbers_.size());
  for (const auto& entry : variable_numbers_) known.push_back(entry.first);
  source_.refuse(name.span, fmt::format("`{}` is not a variable{}", name.text, did_you_mean(name.text, known)));
}

std::vector<Statement> Binder::statements(const std::vector<syntax::Statement>& written) {
  std::vector<Statement> result;
  result.reserve(written.size());
  for (const syntax::Statement& one : written) result.push_back(statement(one));
  return result;
}

Statement Binder::statement(const syntax::Statement& written) {
  Statement result{.span = written.span};
  switch (written.kind) {
    case syntax::Statement::Kind::require:
      result.subject = expression(written.subject);
      break;
    case syntax::Statement::Kind::dist:
      result.kind = Statement::Kind::dist;
      result.subject = expression(written.subject);
      for (const syntax::DistItem& item : written.items)
        result.items.push_back({expression(item.values), integer(item.weight, "a weight"), item.per_value});
      break;
    case syntax::Statement::Kind::condition:
      result.kind = Statement::Kind::condition;
      result.subject = expression(written.subject);
      result.body = statements(written.body);
      result.otherwise = statements(written.otherwise);
      break;
    case syntax::Statement::Kind::foreach:
      return loop(written);
  }
  return result;
}

Statement Binder::loop(const syntax::Statement& written) {
  const std::optional<int> array = array_named(written.subject);
  if (!array) return {.span = written.span, .subject = not_an_array(written.subject)};
  Statement result{
      .kind = Statement::Kind::foreach, .span = written.span, .loop = static_cast<int>(tree_.loops.size())};
  const int outer = std::exchange(loop_, result.loop);
  tree_.loops.push_back({*array, written.index, outer});
  result.body = statements(written.body);
  loop_ = outer;
  return result;
}

std::optional<int> Binder::loop_named(const std::string& name) const {
  for (int loop = loop_; loop >= 0; loop = tree_.loops[loop].outer)
    if (tree_.loops[loop].index == name) return loop;
  return std::nullopt;
}

/// A loop's index hides a variable of the same name.
std::optional<int> Binder::variable_named(const syntax::Expression& written) const {
  if (written.kind != syntax::Expression::Kind::name || loop_named(written.text)) return std::nullopt;
  const auto found = variable_numbers_.find(written.text);
  return found == variable_numbers_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> Binder::array_named(const syntax::Expression& written) const {
  const std::optional<int> variable = variable_named(written);
  return variable && tree_.variables[*variable].shape != Declaration::Shape::scalar ? variable : std::nullopt;
}

}  // namespace sluice::floats::tree
