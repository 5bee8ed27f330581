#include "libraries/constraints/solver/program.hpp"

#include <fmt/format.h>

#include <bit>
#include <set>
#include <sluice/error.hpp>

#include "libraries/constraints/lowering/lower.hpp"
#include "libraries/constraints/solver/draws.hpp"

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

/// Leaves out each constraint that the contradiction does not need, many at a time at first.
[[noreturn]] void refuse_contradiction(const SourceFile& source, Model& model) {
  const auto conflict = [&](const std::vector<SourceRange>& spans) {
    try {
      Analysis analysis(model, written_at(model, spans));
      for (int slot = 0; slot < std::ssize(model.slots); ++slot) analysis.region(slot, analysis.rules(slot));
      return false;
    } catch (const Analysis::Contradiction&) {
      return true;
    }
  };
  std::vector<SourceRange> needed = all_spans(model);
  model.graph.budget() = {};
  try {
    for (auto chunk = static_cast<std::ptrdiff_t>(std::bit_floor(needed.size())); chunk > 0; chunk /= 2) {
      for (std::ptrdiff_t first = 0; first < std::ssize(needed);) {
        std::vector<SourceRange> fewer = needed;
        fewer.erase(fewer.begin() + first, fewer.begin() + std::min(first + chunk, std::ssize(fewer)));
        if (conflict(fewer)) {
          needed = std::move(fewer);
        } else {
          first += chunk;
        }
      }
    }
  } catch (const Budget::Spent&) {
    // Those that are left conflict, though fewer might.
  }
  throw InputError(
      source.point_at(needed, needed.size() == 1 ? "no value meets this constraint" : "this constraint cannot hold",
                      "together with this one"));
}

template <class Use>
void analyse(const SourceFile& source, Model& model, Use use) {
  try {
    Analysis analysis(model, written_at(model, all_spans(model)));
    use(analysis);
  } catch (const Analysis::Contradiction&) {
    refuse_contradiction(source, model);
  }
}

Lengths largest_sizes(const SourceFile& source, const tree::Tree& tree) {
  Lengths lengths;
  const auto is_sized = [](const Declaration& declared) { return declared.shape == Declaration::Shape::sized_array; };
  if (std::ranges::none_of(tree.variables, is_sized)) return lengths;
  Model model = lower(source, tree, nullptr);
  analyse(source, model, [&](Analysis& analysis) {
    for (int slot = 0; slot < std::ssize(model.slots); ++slot) {
      analysis.region(slot, analysis.rules(slot));
      const int column = model.slots[slot].column;
      if (column + 1 == std::ssize(model.columns) || model.columns[column + 1].size_column != column) continue;
      const Column& array = model.columns[column + 1];
      if (analysis.range(slot).high > max_values)
        source.refuse(array.span,
                      fmt::format("`{0}` needs a largest size, of {1} at most: write `{0}.size() <= 8;` or the like",
                                  array.name, max_values));
      lengths[array.name] = static_cast<int>(analysis.range(slot).high);
    }
  });
  return lengths;
}

}  // namespace

Program compile(const SourceFile& source) {
  const tree::Tree tree = tree::bind(source, parse(source));
  try {
    const Lengths lengths = largest_sizes(source, tree);
    Program program{lower(source, tree, &lengths)};
    analyse(source, program.model, [&](Analysis& analysis) { add_draws(source, analysis, program); });
    return program;
  } catch (const Budget::Spent&) {
    throw InputError(fmt::format("{}: the constraints are too large once their loops are unrolled", source.name()));
  }
}

}  // namespace sluice::floats
