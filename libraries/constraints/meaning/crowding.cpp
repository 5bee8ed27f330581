// Two ways in which release 1's law loses cases that no retry shows.
#include <fmt/format.h>
#include <algorithm>
#include <array>

#include "libraries/constraints/meaning/warnings.hpp"

namespace sluice::floats {
namespace {

/// So many integers in a row, each bounded by the one before, are far from even. Two or three are only tilted.
constexpr int crowded_chain = 4;

/// The latest slot that a draw's bounds are worked out from, else -1. A bound that is only picked does not count.
int bounding_slot(const Graph& graph, const Draw& draw, int slot) {
  int latest = -1;
  for (const Run& run : draw.runs) {
    for (const Id end : {run.low, run.high})
      if (graph[end].op != Op::select && graph[end].last < slot) latest = std::max(latest, graph[end].last);
  }
  return latest;
}

bool is_arithmetic(const tree::Expression& expression) {
  using tree::Operator;
  const auto is_it = [&](Operator op) { return expression.is(op); };
  return expression.type.is_float() &&
         std::ranges::any_of(
             std::array{Operator::add, Operator::subtract, Operator::multiply, Operator::divide, Operator::fma}, is_it);
}

/// Whether a column's values can be the largest of its format.
bool reaches_overflow(const Program& program, const std::string& name) {
  for (std::size_t slot = 0; slot < program.draws.size(); ++slot) {
    const Slot& drawn = program.model.slots[slot];
    const Interval keys = program.draws[slot].range, finite = finite_keys(drawn.type);
    if (program.model.columns[drawn.column].name == name && (keys.low == finite.low || keys.high == finite.high))
      return true;
  }
  return false;
}

}  // namespace

std::vector<std::string> warn_of_crowding(const SourceFile& source, const tree::Tree& tree, const Program& program) {
  if (!tree.orderings.empty()) return {};
  const Model& model = program.model;
  std::vector<int> chain(program.draws.size());
  for (int slot = 0; slot < std::ssize(chain); ++slot) {
    const Draw& draw = program.draws[slot];
    if (model.slots[slot].type.is_float() || draw.item != Graph::zero) continue;
    const int before = bounding_slot(model.graph, draw, slot);
    chain[slot] = 1 + (before < 0 ? 0 : chain[before]);
    if (chain[slot] < crowded_chain) {
      // One that has only one value ends a chain.
      if (draw.runs.size() == 1 && draw.runs[0].low == draw.runs[0].high) chain[slot] = 0;
      continue;
    }
    const Column& column = model.columns[model.slots[slot].column];
    const auto linking = std::ranges::find_if(model.constraints, [&](const Constraint& one) {
      return model.graph[one.condition].last >= slot && model.graph[one.condition].before_last >= 0;
    });
    return {source.point_at(linking == model.constraints.end() ? column.span : linking->span,
                            fmt::format("each value of `{}` takes what the earlier ones left, so the samples crowd at "
                                        "one end; --ieee draws evenly over all solutions",
                                        column.name))};
  }
  return {};
}

std::vector<std::string> warn_of_lost_results(const SourceFile& source, const tree::Tree& tree,
                                              const Program& program) {
  std::vector<std::string> warnings;
  for (const tree::Statement& statement : tree.statements) {
    if (statement.kind != tree::Statement::Kind::require || !statement.subject.is(tree::Operator::equal)) continue;
    const std::vector<tree::Expression>& sides = statement.subject.operands;
    for (const bool is_swapped : {false, true}) {
      const tree::Expression& result = sides[is_swapped];
      if (result.kind != tree::Expression::Kind::variable || !result.type.is_float() ||
          !is_arithmetic(sides[!is_swapped]))
        continue;
      const std::string& name = tree.variables[result.target].name;
      if (!reaches_overflow(program, name)) continue;
      warnings.push_back(
          source.point_at(statement.span, fmt::format("`{0}` is finite, so no sample overflows or gives NaN here; for "
                                                      "an expected result write `let {0} = {1};`",
                                                      name, source.text(sides[!is_swapped].span))));
    }
  }
  return warnings;
}

}  // namespace sluice::floats
