// Release 1's integers are exact. This finds where the standard's would wrap, from the bounds of the variables.
#include <fmt/format.h>
#include <algorithm>
#include <cmath>
#include <set>
#include <utility>

#include "libraries/constraints/meaning/warnings.hpp"

namespace sluice::floats {
namespace {

using tree::Expression;
using tree::Operator;

/// Bounds narrow as more constraints are found to mean the same, which may clear others in turn.
constexpr int difference_rounds = 3;
constexpr std::size_t max_differences = 20;

/// The exact values of an expression. These hold every 64-bit integer, and cannot overflow.
struct Reach {
  long double low, high;

  bool holds(const Reach& other) const { return low <= other.low && other.high <= high; }
};

Reach reach_of_type(int width, bool is_signed) {
  const long double count = std::ldexp(1.0L, std::min(width, 1000));
  return is_signed ? Reach{-count / 2, count / 2 - 1} : Reach{0, count - 1};
}

Reach joint_reach(std::initializer_list<long double> values) { return {std::min(values), std::max(values)}; }

class DifferenceFinder {
 public:
  DifferenceFinder(const tree::Tree& tree, const Program& program, std::vector<Interval> ranges)
      : tree_(tree), columns_(program.model.columns), ranges_(std::move(ranges)) {}

  /// By statement, the first place where the meanings may part.
  std::map<SourceRange, std::pair<SourceRange, std::string>> found;
  std::set<SourceRange> doubtful;  ///< Those statements, and all that they guard

  void look_at(const std::vector<tree::Statement>& statements, bool is_doubtful) {
    for (const tree::Statement& statement : statements) {
      statement_ = statement.span;
      for (const tree::DistItem& item : statement.items) {
        membership(statement.subject, item.values);
        alone(item.weight);
      }
      if (statement.kind == tree::Statement::Kind::require || statement.kind == tree::Statement::Kind::condition)
        alone(statement.subject);
      const bool is_in_doubt = is_doubtful || found.contains(statement.span);
      if (is_in_doubt) doubtful.insert(statement.span);
      look_at(statement.body, is_in_doubt);
      look_at(statement.otherwise, is_in_doubt);
    }
  }

 private:
  void note(const Expression& where, const std::string& message) { found.try_emplace(statement_, where.span, message); }

  void require_fit(const Expression& where, Reach reach, const tree::Type& context) {
    if (reach_of_type(context.width, context.is_signed).holds(reach)) return;
    note(where, !context.is_signed && reach.low < 0
                    ? fmt::format("this may be negative, and the standard takes it as {} unsigned bits", context.width)
                    : fmt::format("this may not fit in {} bits, where the standard wraps", context.width));
  }

  /// An expression that has its own type.
  Reach alone(const Expression& expression) {
    const Reach reach = exact(expression, expression.type);
    if (expression.type.is_integer()) require_fit(expression, reach, expression.type);
    return reach;
  }

  void comparison(const Expression& a, const Expression& b, bool is_equality) {
    if (!a.type.is_integer() || !b.type.is_integer()) {
      alone(a);
      alone(b);
      return;
    }
    const tree::Type context = tree::wider(a.type, b.type);
    const Reach x = exact(a, context), y = exact(b, context);
    // Two numbers that are closer than the modulus are equal in both meanings or in neither.
    if (is_equality && std::max(x.high - y.low, y.high - x.low) < std::ldexp(1.0L, context.width)) return;
    require_fit(a, x, context);
    require_fit(b, y, context);
  }

  void membership(const Expression& subject, const Expression& item) {
    if (item.kind != Expression::Kind::range) return comparison(subject, item, true);
    for (const Expression& end : item.operands)
      if (end.kind != Expression::Kind::open_end) comparison(subject, end, false);
  }

  Reach of_column(int variable, bool wants_size) const {
    const auto column = std::ranges::find(columns_, tree_.variables[variable].name, &Column::name);
    if (wants_size && column->size_column < 0) return joint_reach({static_cast<long double>(column->length)});
    const Interval keys = ranges_[wants_size ? column->size_column : column - columns_.begin()];
    return {static_cast<long double>(keys.low), static_cast<long double>(keys.high)};
  }

  /// Its values in release 1. The standard's equal them modulo the context's width, or else a note is made.
  Reach exact(const Expression& expression, const tree::Type& context) {
    if (expression.kind == Expression::Kind::operation && expression.type.is_integer() && !expression.is_condition())
      return operation(expression, context);
    const Reach reach = leaf(expression);
    if (expression.type.is_integer() && !context.is_signed && context.width > expression.type.width &&
        !expression.is_literal())
      require_fit(expression, reach, context);
    return reach;
  }

  Reach leaf(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    const Reach whole = reach_of_type(expression.type.width, expression.type.is_signed);
    switch (expression.kind) {
      case Expression::Kind::integer:
      case Expression::Kind::enumerator:
        return joint_reach({static_cast<long double>(expression.value)});
      case Expression::Kind::loop_index:
        return {0, of_column(tree_.loops[expression.target].array, true).high - 1};
      case Expression::Kind::inside:
        for (const Expression& item : std::span(operands).subspan(1)) membership(operands[0], item);
        return whole;
      case Expression::Kind::cast:
        if (!expression.type.is_integer() || !operands[0].type.is_integer()) break;
        if (const Reach inner = exact(operands[0], operands[0].type); whole.holds(inner)) return inner;
        return whole;
      default:
        break;
    }
    const bool is_equality = expression.is(Operator::equal) || expression.is(Operator::unequal);
    if (is_equality || expression.is(Operator::less) || expression.is(Operator::at_most) ||
        expression.is(Operator::greater) || expression.is(Operator::at_least)) {
      comparison(operands[0], operands[1], is_equality);
      return whole;
    }
    if (expression.kind == Expression::Kind::cast && expression.type.is_integer())
      note(expression,
           "this rounds a tie to even and saturates, where the standard rounds it away from zero and wraps");
    for (const Expression& operand : operands) alone(operand);
    const bool is_stored =
        expression.kind == Expression::Kind::variable || expression.kind == Expression::Kind::element;
    return is_stored || expression.kind == Expression::Kind::size ? of_column(expression.target, !is_stored) : whole;
  }

  Reach operation(const Expression& expression, const tree::Type& context) {
    const std::vector<Expression>& operands = expression.operands;
    const tree::TypeRule rule = info(expression.op).rule;
    if (rule == tree::TypeRule::field) return leaf(expression);
    if (rule == tree::TypeRule::arms) alone(operands[0]);
    const Reach x = exact(operands[rule == tree::TypeRule::arms ? 1 : 0], context);
    const Reach y = operands.size() == 1            ? x
                    : rule == tree::TypeRule::shift ? alone(operands[1])
                                                    : exact(operands.back(), context);
    const auto scaled = [](long double value, long double by) {
      return std::floor(std::ldexp(value, static_cast<int>(std::clamp(by, -200.0L, 200.0L))));
    };
    const long double size = std::max(-x.low, x.high);
    switch (expression.op) {
      case Operator::negate:
        return {-x.high, -x.low};
      case Operator::add:
        return {x.low + y.low, x.high + y.high};
      case Operator::subtract:
        return {x.low - y.high, x.high - y.low};
      case Operator::multiply:
        return joint_reach({x.low * y.low, x.low * y.high, x.high * y.low, x.high * y.high});
      case Operator::shift_left:
      case Operator::arithmetic_shift_left:
        return joint_reach({scaled(x.low, std::max(y.low, 0.0L)), scaled(x.low, y.high),
                            scaled(x.high, std::max(y.low, 0.0L)), scaled(x.high, y.high)});
      case Operator::conditional:
        return joint_reach({x.low, x.high, y.low, y.high});
      case Operator::bit_and:
        if (x.low >= 0 || y.low >= 0) return {0, std::min(x.low >= 0 ? x.high : y.high, y.low >= 0 ? y.high : x.high)};
        [[fallthrough]];
      case Operator::bit_or:
      case Operator::bit_xor: {
        const int bits = std::ilogb(std::max({size, -y.low, y.high, 1.0L})) + 1;
        return x.low >= 0 && y.low >= 0 ? reach_of_type(bits, false)
                                        : reach_of_type(std::min(bits + 1, std::max(bits, context.width)), true);
      }
      default:
        break;
    }
    // The rest look at all of an operand's bits, so it has to be the same number in both meanings.
    require_fit(operands[0], x,
                expression.is(Operator::shift_right) ? tree::Type::integer(context.width, false) : context);
    if (rule == tree::TypeRule::shift) return joint_reach({scaled(x.low, -y.low), scaled(x.high, -y.low), 0});
    require_fit(operands.back(), y, context);
    if (expression.is(Operator::abs)) return {0, size};
    if (expression.is(Operator::min)) return {std::min(x.low, y.low), std::min(x.high, y.high)};
    if (expression.is(Operator::max)) return {std::max(x.low, y.low), std::max(x.high, y.high)};
    const long double most = expression.is(Operator::remainder) ? std::min(size, std::max(-y.low, y.high) - 1)
                                                                : size / std::max(y.low, 1.0L);
    return {x.low < 0 || (y.low < 0 && expression.is(Operator::divide)) ? -most : 0, most};
  }

  const tree::Tree& tree_;
  const std::vector<Column>& columns_;
  std::vector<Interval> ranges_;
  SourceRange statement_;
};

std::vector<Interval> declared_ranges(const Model& model) {
  std::vector<Interval> ranges(model.columns.size());
  for (const Slot& slot : model.slots) ranges[slot.column] = hull(slot.keys);
  return ranges;
}

}  // namespace

std::vector<std::string> warn_of_differences(const SourceFile& source, const tree::Tree& tree, const Program& program) {
  std::vector<Interval> ranges = declared_ranges(program.model);
  for (int round = 1;; ++round) {
    DifferenceFinder finder(tree, program, ranges);
    finder.look_at(tree.statements, false);
    if (!finder.found.empty() && round < difference_rounds) {
      std::set<SourceRange> alike;
      for (const Constraint& constraint : program.model.constraints)
        if (!finder.doubtful.contains(constraint.span)) alike.insert(constraint.span);
      const std::vector<Interval> before =
          std::exchange(ranges, column_ranges(program.model, {alike.begin(), alike.end()}));
      if (ranges != before) continue;
    }
    std::vector<std::string> warnings;
    for (const auto& [statement, difference] : finder.found)
      if (warnings.size() < max_differences)
        warnings.push_back(
            source.point_at(difference.first, difference.second + "; --ieee gives the standard's meaning"));
    return warnings;
  }
}

}  // namespace sluice::floats
