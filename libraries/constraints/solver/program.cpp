#include "libraries/constraints/solver/program.hpp"

#include <fmt/format.h>

#include <bit>
#include <set>
#include <sluice/error.hpp>

#include "libraries/constraints/lowering/lower.hpp"
#include "libraries/constraints/solver/draws.hpp"
#include "libraries/constraints/solver/look_ahead.hpp"

namespace sluice::floats {
namespace {

using Constraints = std::vector<const Constraint*>;

Constraints written_at(const Model& model, const std::vector<SourceRange>& spans) {
  Constraints constraints;
  model.graph.budget().spend(model.constraints.size());
  for (const Constraint& constraint : model.constraints)
    if (std::ranges::binary_search(spans, constraint.span)) constraints.push_back(&constraint);
  return constraints;
}

std::vector<SourceRange> all_spans(const Model& model) {
  std::set<SourceRange> spans;
  for (const Constraint& constraint : model.constraints) spans.insert(constraint.span);
  return {spans.begin(), spans.end()};
}

/// Of the constraints written at `spans`. Nothing if they contradict each other.
std::optional<Analysis> analyse(Model& model, const std::vector<SourceRange>& spans) {
  Analysis analysis(model);
  if (!analysis.apply(written_at(model, spans)) || !look_ahead(model, analysis)) return std::nullopt;
  return analysis;
}

bool conflict(Model& model, const std::vector<SourceRange>& spans) {
  std::optional<Analysis> analysis = analyse(model, spans);
  return !analysis || !analysis->narrow_ranges();
}

/// Leaves out each constraint that the contradiction does not need, many at a time at first.
void shrink_conflict(Model& model, std::vector<SourceRange>& needed) {
  for (auto chunk = static_cast<std::ptrdiff_t>(std::bit_floor(needed.size())); chunk > 0; chunk /= 2) {
    for (std::ptrdiff_t first = 0; first < std::ssize(needed);) {
      std::vector<SourceRange> fewer = needed;
      fewer.erase(fewer.begin() + first, fewer.begin() + std::min(first + chunk, std::ssize(fewer)));
      if (conflict(model, fewer)) {
        needed = std::move(fewer);
      } else {
        first += chunk;
      }
    }
  }
}

[[noreturn]] void refuse_contradiction(const SourceFile& source, Model& model) {
  std::vector<SourceRange> needed = all_spans(model);
  model.graph.budget() = {};
  try {
    shrink_conflict(model, needed);
  } catch (const Budget::Spent&) {
    // The contradiction is the better error to report. Those that are left conflict, though fewer might.
  }
  throw InputError(
      source.point_at(needed, needed.size() == 1 ? "no value meets this constraint" : "this constraint cannot hold",
                      "together with this one"));
}

Lengths largest_sizes(const SourceFile& source, const tree::Tree& tree) {
  Lengths lengths;
  const auto is_sized = [](const Declaration& declared) { return declared.shape == Declaration::Shape::sized_array; };
  if (std::ranges::none_of(tree.variables, is_sized)) return lengths;
  Model model = lower(source, tree, nullptr);
  std::optional<Analysis> analysis = analyse(model, all_spans(model));
  if (!analysis) refuse_contradiction(source, model);
  for (int slot = 0; slot < std::ssize(model.slots); ++slot) {
    if (!analysis->region(slot, analysis->rules(slot))) refuse_contradiction(source, model);
    const int column = model.slots[slot].column;
    if (column + 1 == std::ssize(model.columns) || model.columns[column + 1].size_column != column) continue;
    const Column& array = model.columns[column + 1];
    if (analysis->range(slot).high > max_values)
      source.refuse(array.span,
                    fmt::format("`{0}` needs a largest size, of {1} at most: write `{0}.size() <= 8;` or the like",
                                array.name, max_values));
    lengths[array.name] = static_cast<int>(analysis->range(slot).high);
  }
  return lengths;
}

}  // namespace

std::vector<Interval> column_ranges(Model model, const std::vector<SourceRange>& spans) {
  std::vector<Interval> ranges(model.columns.size(), {integer_max, integer_min});
  std::optional<Analysis> analysis;
  model.graph.budget() = {};
  try {
    if (std::optional<Analysis> found = analyse(model, spans); found && found->narrow_ranges())
      analysis.emplace(*found);
  } catch (const Budget::Spent&) {
    // The types' own ranges hold too.
  }
  for (int slot = 0; slot < std::ssize(model.slots); ++slot) {
    const Interval keys = analysis ? analysis->range(slot) : hull(model.slots[slot].keys);
    Interval& range = ranges[model.slots[slot].column];
    range = {std::min(range.low, keys.low), std::max(range.high, keys.high)};
  }
  return ranges;
}

Program compile(const SourceFile& source) { return compile(source, tree::bind(source, parse(source))); }

Program compile(const SourceFile& source, const tree::Tree& tree) {
  try {
    const Lengths lengths = largest_sizes(source, tree);
    Program program{lower(source, tree, &lengths)};
    std::optional<Analysis> analysis = analyse(program.model, all_spans(program.model));
    if (!analysis || !add_draws(source, *analysis, program)) refuse_contradiction(source, program.model);
    return program;
  } catch (const Budget::Spent&) {
    throw InputError(fmt::format("{}: the constraints are too large once their loops are unrolled", source.name()));
  }
}

}  // namespace sluice::floats
