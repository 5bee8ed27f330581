// Turns statements into constraints.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "libraries/constraints/elaboration/elaborator.hpp"

namespace sluice::floats::sv {

/// A mistake ends only its own statement.
void Elaborator::add(const std::vector<Statement>& statements, Frame& frame, const Guard& guard) {
  if (guard.condition == Terms::no) return;
  for (const Statement& statement : statements) {
    try {
      add(statement, frame, guard);
    } catch (const Mistake& mistake) {
      result_.diagnostics.error(mistake);
      is_computing_ = false;
      calls_in_progress_ = 0;
    }
  }
}

void Elaborator::add(const Statement& statement, Frame& frame, Guard guard) {
  guard.is_soft |= statement.is_soft;
  guard_ = guard.condition;
  has_met_open_array_ = false;
  why_undefined_.clear();
  call_arguments_ = guard.call_arguments;
  if (guard.is_soft) ++soft_ranks_;
  switch (statement.kind) {
    case Statement::Kind::require:
      return require(statement.subject, frame, guard, statement.span);
    case Statement::Kind::dist:
      return add_dist(statement, frame, guard);
    case Statement::Kind::condition:
      return add_branch(statement, frame, guard);
    case Statement::Kind::unique:
      return add_unique(statement, frame, guard);
    case Statement::Kind::order:
      return add_ordering(statement, frame);
    case Statement::Kind::disable_soft:
      if (guard.condition != Terms::yes) throw Mistake(statement.span, "`disable soft` cannot depend on what is drawn");
      return disable_soft(value_of(statement.subject, frame));
    case Statement::Kind::foreach:
      return for_each(value_of(statement.subject, frame), statement.indices, frame, guard.condition,
                      [&](Frame& round, Term exists) {
                        Guard inner = guard;
                        inner.condition = exists;
                        add(statement.body, round, inner);
                      });
  }
}

void Elaborator::add_branch(const Statement& statement, Frame& frame, const Guard& guard) {
  const Value test = truth(value_of(statement.subject, frame));
  if (has_met_open_array_) return;
  require_defined(test, guard, statement.span);
  Guard then = guard, otherwise = guard;
  then.is_written = otherwise.is_written = guard.is_written || is_afterwards(test) || !terms_.constant_value(test.term);
  then.call_arguments = otherwise.call_arguments = call_arguments_;
  if (is_afterwards(test)) {
    then.afterwards.push_back(for_afterwards(test));
    otherwise.afterwards.push_back(for_afterwards(unary("!", test, test.span)));
  } else {
    then.condition = terms_.both(guard.condition, test.term);
    otherwise.condition = terms_.both(guard.condition, terms_.invert(test.term));
  }
  add(statement.body, frame, then);
  add(statement.otherwise, frame, otherwise);
}

void Elaborator::require(const Expression& written, Frame& frame, const Guard& guard, SourceRange span) {
  const bool is_binary = written.kind == Expression::Kind::binary;
  if (is_binary && written.text == "&&") {
    for (const Expression& side : written.operands) require(side, frame, guard, span);
    return;
  }
  Value value;
  if (is_binary && written.text == "==") {
    const Values sides = values_of(written.operands, frame);
    defer_defined_integer(sides[0], sides[1]);
    defer_defined_integer(sides[1], sides[0]);
    std::optional<Value> zero = very_zero(sides[0], sides[1]);
    if (!zero) zero = very_zero(sides[1], sides[0]);
    value = zero ? *zero : binary("==", sides[0], sides[1], written.span);
  } else {
    value = truth(value_of(written, frame));
  }
  if (has_met_open_array_) return;
  require_defined(value, guard, span);
  if (value.undefined == Terms::yes) return;
  if (is_afterwards(value) || !guard.afterwards.empty())
    return post_afterwards({.span = span, .subject = for_afterwards(value)}, guard);
  post(value.term, guard, span);
  // §18.5.12: a function's arguments are drawn before the rest.
  if (call_arguments_.empty()) return;
  Ordering implied{.earlier = call_arguments_, .later = terms_.support(value.term), .span = span, .is_written = false};
  std::erase_if(implied.later, [&](int variable) { return std::ranges::count(call_arguments_, variable) != 0; });
  if (!implied.later.empty()) problem_.orderings.push_back(std::move(implied));
}

void Elaborator::post(Term condition, const Guard& guard, SourceRange span) {
  const Term guarded = terms_.implies(guard.condition, condition);
  if (guarded != Terms::yes)
    problem_.constraints.push_back({guarded, span, guard.is_soft ? soft_ranks_ : -1, condition});
}

/// A statement that can never be read is a mistake. One that only sometimes cannot be rules those cases out.
void Elaborator::require_defined(const Value& value, const Guard& guard, SourceRange span) {
  if (value.undefined == Terms::yes && !guard.is_written && !why_undefined_.empty())
    throw Mistake(span, why_undefined_);
  post(terms_.invert(value.undefined), guard, span);
}

bool Elaborator::exists_only_under(int variable, Term guard) const {
  for (; variable >= 0 && guard != Terms::yes; variable = problem_.variables[variable].size)
    if (problem_.variables[variable].exists == guard) return true;
  return guard == Terms::yes;
}

/// Variables of one type make one rule, which may be met by a shuffle. All else is a `!=` for each pair.
void Elaborator::add_unique(const Statement& statement, Frame& frame, const Guard& guard) {
  Values members, others;
  Distinct distinct{.span = statement.span};
  for (const Value& item : values_of(statement.first, frame)) {
    if (!has_met_open_array_)
      require_defined(item.is(Value::Kind::operation) ? settled(item) : item, guard, statement.span);
    Values scalars;
    add_scalars(item, scalars);
    for (const Value& one : scalars) {
      const std::optional<int> variable = one.is(Value::Kind::scalar) && one.is_integer() && !one.afterwards
                                              ? terms_.variable_number(one.term)
                                              : std::nullopt;
      const bool joins =
          variable && !guard.is_soft && guard.afterwards.empty() && exists_only_under(*variable, guard.condition) &&
          one.type->is_signed == problem_.variables[*variable].is_signed &&
          std::ranges::count(distinct.variables, *variable) == 0 &&
          (members.empty() ||
           (one.type->width == members[0].type->width && one.type->is_signed == members[0].type->is_signed));
      if (joins) distinct.variables.push_back(*variable);
      (joins ? members : others).push_back(one);
    }
  }
  if (has_met_open_array_) return;
  if (members.size() > 1) problem_.distincts.push_back(std::move(distinct));
  for (const Value& other : others) {
    for (const Value& earlier : members) {
      Guard both = guard;
      both.condition = terms_.both(guard.condition, terms_.invert(terms_.either(other.undefined, earlier.undefined)));
      const Value differs = binary("!=", earlier, other, statement.span);
      if (is_afterwards(differs) || !guard.afterwards.empty()) {
        post_afterwards({.span = statement.span, .subject = for_afterwards(differs)}, both);
      } else {
        post(differs.term, both, statement.span);
      }
    }
    members.push_back(other);
  }
}

void Elaborator::add_ordering(const Statement& statement, Frame& frame) {
  Ordering ordering{.span = statement.span};
  syntax::Ordering for_floats{.span = statement.span, .earlier = {}, .later = {}};
  const std::function<void(const Value&, bool)> add_side = [&](const Value& value, bool is_earlier) {
    std::vector<int>& side = is_earlier ? ordering.earlier : ordering.later;
    if (value.array) {
      for (const int size : terms_.support(value.array->size)) side.push_back(size);
      for (const Value& one : value.array->elements) add_side(one, is_earlier);
    } else if (value.frame != nullptr) {
      for (const Frame* part = value.frame; part != nullptr; part = part->base)
        for (const auto& entry : part->names) add_side(entry.second, is_earlier);
    } else if (is_afterwards(value)) {
      (is_earlier ? for_floats.earlier : for_floats.later).push_back(for_afterwards(value));
    } else {
      for (const int variable : terms_.support(value.is_integer() ? settled(value).term : value.term))
        side.push_back(variable);
    }
  };
  for (const Value& value : values_of(statement.first, frame)) add_side(value, true);
  for (const Value& value : values_of(statement.second, frame)) add_side(value, false);
  // `solve x.size() before x` says what holds anyway, and is no circle.
  std::erase_if(ordering.later, [&](int variable) {
    return problem_.variables[variable].role == Variable::Role::size &&
           std::ranges::count(ordering.earlier, variable) != 0;
  });
  if (!for_floats.earlier.empty() && !ordering.later.empty())
    result_.diagnostics.warn(statement.span,
                             "floats that are spread by value are drawn after the integers, whatever this says");
  if (!for_floats.earlier.empty() && !for_floats.later.empty())
    result_.afterwards.syntax.orderings.push_back(std::move(for_floats));
  problem_.orderings.push_back(std::move(ordering));
}

/// §18.5.14.2: a variable that stands only in the guard does not count.
void Elaborator::disable_soft(const Value& value) {
  Values scalars;
  add_scalars(value, scalars);
  std::set<int> variables, ranks;
  for (const Value& one : scalars)
    for (const int variable : terms_.support(settled(one).term)) variables.insert(variable);
  for (const Constraint& constraint : problem_.constraints) {
    const auto is_named = [&](int variable) { return variables.contains(variable); };
    if (constraint.soft_rank >= 0 && std::ranges::any_of(terms_.support(constraint.unguarded), is_named))
      ranks.insert(constraint.soft_rank);
  }
  std::erase_if(problem_.constraints, [&](const Constraint& one) { return ranks.contains(one.soft_rank); });
  std::erase_if(problem_.dists, [&](const Dist& one) { return ranks.contains(one.soft_rank); });
}

}  // namespace sluice::floats::sv
