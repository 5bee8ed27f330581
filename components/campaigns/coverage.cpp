#include "components/campaigns/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sluice/error.hpp>

namespace sluice::campaigns {
namespace {

std::uint64_t end_of(Rows rows) { return rows.first + rows.count; }
std::string describe(Rows rows) { return fmt::format("{} to {}", rows.first, end_of(rows) - 1); }

void require_same_campaign(const NamedCoverage& first, const NamedCoverage& second) {
  const auto& ours = first.coverage.campaign.settings;
  const auto& theirs = second.coverage.campaign.settings;
  const auto [our_key, their_key] = std::ranges::mismatch(ours, theirs);
  if (our_key == ours.end() && their_key == theirs.end()) return;
  const bool ours_differs = their_key == theirs.end() || (our_key != ours.end() && our_key->first < their_key->first);
  const std::string& key = ours_differs ? our_key->first : their_key->first;
  const auto value_in = [&](const auto& settings) { return settings.contains(key) ? settings.at(key) : "absent"; };
  throw InputError(fmt::format("{} and {} are of different campaigns: {} is {} in the first and {} in the second",
                               first.name, second.name, key, value_in(ours), value_in(theirs)));
}

std::vector<Rows> joined_coverage(const std::vector<NamedCoverage>& parts) {
  std::vector<std::pair<Rows, const std::string*>> pieces;
  for (const NamedCoverage& part : parts) {
    for (const Rows rows : part.coverage.covered) pieces.emplace_back(rows, &part.name);
  }
  std::ranges::stable_sort(pieces, {}, [](const auto& piece) { return piece.first.first; });
  std::vector<Rows> covered;
  std::string previous_name;
  for (const auto& [rows, name] : pieces) {
    if (covered.empty() || end_of(covered.back()) < rows.first) {
      covered.push_back(rows);
    } else if (end_of(covered.back()) == rows.first) {
      covered.back().count += rows.count;
    } else {
      const Rows shared{rows.first, std::min(rows.count, end_of(covered.back()) - rows.first)};
      throw InputError(fmt::format("{} and {} overlap: both cover samples {}", previous_name, *name, describe(shared)));
    }
    previous_name = *name;
  }
  return covered;
}

void add_plan(Coverage& total, const Coverage& part) {
  const std::uint64_t end = std::max(end_of(total.planned), end_of(part.planned));
  total.planned.first = std::min(total.planned.first, part.planned.first);
  total.planned.count = end - total.planned.first;
  if (part.shard_count > total.shard_count) {
    total.shard_count = part.shard_count;
    total.shards.clear();
  }
  if (part.shard_count == total.shard_count) total.shards.insert(part.shards.begin(), part.shards.end());
}

}  // namespace

void Coverage::cover(Rows rows) {
  if (covered.empty() || end_of(covered.back()) != rows.first) covered.push_back({rows.first, 0});
  covered.back().count += rows.count;
}

std::uint64_t Coverage::covered_count() const {
  std::uint64_t count = 0;
  for (const Rows rows : covered) count += rows.count;
  return count;
}

std::vector<Rows> Coverage::missing() const {
  std::vector<Rows> gaps;
  std::uint64_t next = planned.first;
  for (const Rows rows : covered) {
    if (rows.first > next) gaps.push_back({next, rows.first - next});
    next = end_of(rows);
  }
  if (end_of(planned) > next) gaps.push_back({next, end_of(planned) - next});
  return gaps;
}

std::vector<std::uint64_t> Coverage::missing_shards() const {
  std::vector<std::uint64_t> absent;
  if (shard_count == 1 || missing().empty()) return absent;
  for (std::uint64_t shard = 0; shard < shard_count; ++shard) {
    if (!shards.contains(shard)) absent.push_back(shard);
  }
  return absent;
}

std::string Coverage::command_for_missing(Rows rows) const {
  return campaign.command_for(rows, fmt::format("rest-{}", rows.first));
}

std::string Coverage::describe_missing() const {
  std::vector<std::string> lines;
  std::vector<std::string> absent;
  for (const std::uint64_t shard : missing_shards()) absent.push_back(fmt::format("{}/{}", shard, shard_count));
  if (absent.size() == 1) lines.push_back(fmt::format("shard {} is missing", absent[0]));
  if (absent.size() > 1) lines.push_back(fmt::format("shards {} are missing", fmt::join(absent, ", ")));
  for (const Rows rows : missing()) {
    const std::string command = command_for_missing(rows);
    lines.push_back(
        fmt::format("samples {} are missing{}{}", describe(rows), command.empty() ? "" : "; to run them: ", command));
  }
  return fmt::format("{}", fmt::join(lines, "\n"));
}

Coverage join(std::vector<NamedCoverage> parts) {
  for (const NamedCoverage& part : parts) require_same_campaign(parts.front(), part);
  const std::vector<Rows> covered = joined_coverage(parts);
  std::ranges::stable_sort(parts, {}, [](const NamedCoverage& part) { return part.coverage.planned.first; });
  Coverage total = parts.at(0).coverage;
  for (const NamedCoverage& part : std::span(parts).subspan(1)) add_plan(total, part.coverage);
  total.covered = covered;
  return total;
}

}  // namespace sluice::campaigns
