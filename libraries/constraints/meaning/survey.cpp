// Reads the counts of a survey.
#include <fmt/format.h>
#include <algorithm>
#include <numeric>

#include "libraries/constraints/meaning/warnings.hpp"

namespace sluice::floats {
namespace {

/// A value is named if it came less than a quarter as often as it should have, which chance would not explain.
constexpr double least_expected = 24;
constexpr double skew_factor = 4;
constexpr std::size_t max_named = 4;

using Shares = std::vector<double>;

Shares shares_of(Shares weights) {
  const double total = std::max(std::accumulate(weights.begin(), weights.end(), 0.0), 1.0);
  for (double& weight : weights) weight /= total;
  return weights;
}

/// The slot's `dist`, if it has only one, which always applies and has constant weights.
const Choice* plain_dist(const Model& model, int slot) {
  const Choice* found = nullptr;
  for (const Constraint& constraint : model.constraints) {
    if (!constraint.choice || !constraint.choice->is_dist || constraint.choice->slot != slot) continue;
    const auto is_constant = [&](const Share& share) { return model.graph.constant_value(share.weight).has_value(); };
    if (found != nullptr || constraint.choice->guard != Graph::yes ||
        !std::ranges::all_of(constraint.choice->shares, is_constant))
      return nullptr;
    found = &*constraint.choice;
  }
  return found;
}

/// The line that the draws after a slot are most likely thrown away for.
SourceRange culprit(const Program& program, int slot) {
  for (const Draw& later : std::span(program.draws).subspan(slot + 1)) {
    if (!later.checks.empty()) return program.sites[later.checks[0].site][0];
    if (later.possible.condition != Graph::yes) return program.sites[later.possible.site][0];
  }
  return program.model.columns[program.model.slots[slot].column].span;
}

}  // namespace

std::vector<std::string> warn_of_skew(const SourceFile& source, const Program& program,
                                      const std::vector<Watch>& watches, std::span<const std::uint32_t> counts) {
  std::vector<std::string> warnings;
  for (const Watch& watch : watches) {
    const auto first = counts.first(watched_values), kept = counts.subspan(watched_values, watched_values);
    counts = counts.subspan(2 * watched_values);
    const int column = program.model.slots[watch.slot].column;
    const Column& output = program.model.columns[column];
    const double samples = std::accumulate(kept.begin(), kept.end(), 0.0);
    Shares expected = shares_of({first.begin(), first.end()});
    const Choice* dist = watch.of_items ? plain_dist(program.model, watch.slot) : nullptr;
    if (dist != nullptr) {
      double total = 0;
      for (const Share& share : dist->shares) total += static_cast<double>(program.model.graph[share.weight].value);
      for (const Share& share : dist->shares) {
        const auto item = std::ranges::find(program.items, Item{share.span, column});
        const Integer place = item - program.items.begin() + 1 - watch.first;
        if (item != program.items.end() && place >= 0 && place < watched_values)
          expected[place] = static_cast<double>(program.model.graph[share.weight].value) / total;
      }
    }
    std::vector<int> skewed;
    for (int value = 0; value < watched_values; ++value) {
      const bool is_value = !watch.of_items || watch.first + value > 0;
      if (is_value && expected[value] * samples >= least_expected &&
          kept[value] * skew_factor < expected[value] * samples)
        skewed.push_back(value);
    }
    if (skewed.empty()) continue;
    std::ranges::stable_sort(skewed, {}, [&](int value) { return std::pair(kept[value] / expected[value], -value); });
    std::vector<std::string> findings;
    for (const int value : std::span(skewed).first(std::min(skewed.size(), max_named))) {
      const Integer key = watch.first + value;
      const std::string name = watch.of_items
                                   ? std::string(source.text(program.items[static_cast<std::size_t>(key - 1)].span))
                               : output.enum_names.contains(key) ? output.enum_names.at(key)
                                                                 : fmt::format("{}", key);
      findings.push_back(fmt::format("{} in {} and not {:.0f}", name, kept[value], expected[value] * samples));
    }
    warnings.push_back(source.point_at(
        dist != nullptr ? dist->span : culprit(program, watch.slot),
        fmt::format("values of `{}` are lost: of {} samples it was {}; --ieee solves the variables together",
                    output.name, samples, fmt::join(findings, ", "))));
  }
  return warnings;
}

}  // namespace sluice::floats
