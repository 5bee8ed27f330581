#include "components/heron/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sluice/error.hpp>

namespace sluice::heron {
namespace {

std::uint64_t end_of(Rows rows) { return rows.first + rows.count; }
std::string describe(Rows rows) { return fmt::format("{} to {}", rows.first, end_of(rows) - 1); }

void keep_worst(std::vector<Case>& cases) {
  std::ranges::sort(cases, [](const Case& x, const Case& y) {
    return std::tie(y.ulps, x.index, x.triangle) < std::tie(x.ulps, y.index, y.triangle);
  });
  if (cases.size() > WORST_KEPT) cases.resize(WORST_KEPT);
}

void add(MapCell& cell, const MapCell& other) {
  cell.count += other.count;
  cell.wrong += other.wrong;
  cell.highest_bin = std::max(cell.highest_bin, other.highest_bin);
}

void add_counters(Report& report, std::span<const std::uint32_t> counters) {
  for (int outcome = 0; outcome < OUTCOME_KINDS; ++outcome) {
    const std::uint32_t count = counters[OUTCOMES + outcome];
    if (count == 0) continue;
    const int shape = outcome / ERROR_BINS / VERDICTS;
    const int verdict = outcome / ERROR_BINS % VERDICTS;
    report.shapes[shape] += count;
    report.verdicts[verdict] += count;
    if (shape == SHAPE_PROPER && has_error(shape, verdict)) report.histogram[outcome % ERROR_BINS] += count;
  }
  for (int cell = 0; cell < MAP_CELLS; ++cell) {
    const std::uint64_t wrong = counters[CELL_COUNTS + 2 * cell + 1];
    add(report.map[cell],
        {counters[CELL_COUNTS + 2 * cell] + wrong, wrong, static_cast<int>(counters[CELL_BINS + cell])});
  }
}

Case read_case(std::span<const std::uint32_t> words, std::uint64_t first_index) {
  Case found;
  found.index = first_index + words[CASE_ROW];
  found.triangle = words[CASE_TRIANGLE];
  found.shape = static_cast<int>(words[CASE_SHAPE] % SHAPES);
  found.ulps = std::uint64_t{words[CASE_ERROR_HIGH]} << 32 | words[CASE_ERROR_LOW];
  std::memcpy(found.values.data(), &words[CASE_VALUES], sizeof found.values);
  return found;
}

void require_same_campaign(const NamedReport& first, const NamedReport& second) {
  const auto& ours = first.report.campaign.settings;
  const auto& theirs = second.report.campaign.settings;
  const auto [our_key, their_key] = std::ranges::mismatch(ours, theirs);
  if (our_key == ours.end() && their_key == theirs.end()) return;
  const bool ours_differs = their_key == theirs.end() || (our_key != ours.end() && our_key->first < their_key->first);
  const std::string& key = ours_differs ? our_key->first : their_key->first;
  const auto value_in = [&](const auto& settings) { return settings.contains(key) ? settings.at(key) : "absent"; };
  throw InputError(fmt::format("{} and {} are of different campaigns: {} is {} in the first and {} in the second",
                               first.name, second.name, key, value_in(ours), value_in(theirs)));
}

std::vector<Rows> joined_coverage(const std::vector<NamedReport>& parts) {
  std::vector<std::pair<Rows, const std::string*>> pieces;
  for (const NamedReport& part : parts) {
    for (const Rows rows : part.report.covered) pieces.emplace_back(rows, &part.name);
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

void add_part(Report& total, const Report& part) {
  const std::uint64_t end = std::max(end_of(total.planned), end_of(part.planned));
  total.planned.first = std::min(total.planned.first, part.planned.first);
  total.planned.count = end - total.planned.first;
  if (part.shard_count > total.shard_count) {
    total.shard_count = part.shard_count;
    total.shards.clear();
  }
  if (part.shard_count == total.shard_count) total.shards.insert(part.shards.begin(), part.shards.end());
  if (!total.format) {
    total.format = part.format;
    total.max_ulps = part.max_ulps;
    total.triangles_a_row = part.triangles_a_row;
  }

  const auto add_counts = [](auto& sums, const auto& counts) {
    std::ranges::transform(sums, counts, sums.begin(), std::plus());
  };
  add_counts(total.shapes, part.shapes);
  add_counts(total.verdicts, part.verdicts);
  add_counts(total.histogram, part.histogram);
  for (int cell = 0; cell < MAP_CELLS; ++cell) add(total.map[cell], part.map[cell]);
  for (int verdict = 0; verdict < VERDICTS; ++verdict) {
    std::ranges::copy(part.worst[verdict], std::back_inserter(total.worst[verdict]));
    keep_worst(total.worst[verdict]);
  }
}

}  // namespace

std::pair<std::uint64_t, std::uint64_t> errors_in_bin(int bin) {
  if (bin < 2) return {bin, bin};
  return {(std::uint64_t{1} << (bin - 2)) + 1, bin > 64 ? ~std::uint64_t{0} : std::uint64_t{1} << (bin - 1)};
}

bool has_error(int shape, int verdict) { return shape <= SHAPE_FLAT && verdict != VERDICT_FALSE_NAN; }

void Report::add_findings(std::span<const std::uint32_t> words, std::uint64_t first_index, const Campaign& origin) {
  if (words.size() != FINDINGS_WORDS) throw InputError("'findings' has to come from a heron_check");
  if (words[HEADER_UNFINISHED] != 0) {
    throw Error("the driver ended a loop early while ranking the worst cases; set a smaller batch");
  }
  if (words[HEADER_BITS] == 0) return;
  format = ScalarType{ScalarType::Kind::floating, static_cast<int>(words[HEADER_BITS]),
                      static_cast<int>(words[HEADER_EXPONENT_BITS]),
                      static_cast<ScalarType::Specials>(words[HEADER_SPECIALS])};
  max_ulps = std::uint64_t{words[HEADER_MAX_ULPS_HIGH]} << 32 | words[HEADER_MAX_ULPS_LOW];
  triangles_a_row = words[HEADER_TRIANGLES_A_ROW];
  if (covered.empty() || end_of(covered.back()) != first_index) covered.push_back({first_index, 0});
  covered.back().count += words[HEADER_ROWS];
  add_counters(*this, words.subspan(FINDINGS_COUNTERS));
  for (int slot = 0; slot < CASE_SLOTS; ++slot) {
    const auto case_words = words.subspan(FINDINGS_CASES + slot * CASE_WORDS, CASE_WORDS);
    if (case_words[CASE_PRESENT] == 0) continue;
    const int verdict = slot / WORST_KEPT;
    Case found = read_case(case_words, first_index);
    if (verdict == VERDICT_OK && found.ulps == 0) continue;
    found.replay = origin.command_for({found.index, 1}, fmt::format("replay-{}", found.index));
    worst[verdict].push_back(std::move(found));
    keep_worst(worst[verdict]);
  }
}

std::uint64_t Report::samples() const { return std::accumulate(shapes.begin(), shapes.end(), std::uint64_t{0}); }

std::vector<Rows> Report::missing() const {
  std::vector<Rows> gaps;
  std::uint64_t next = planned.first;
  for (const Rows rows : covered) {
    if (rows.first > next) gaps.push_back({next, rows.first - next});
    next = end_of(rows);
  }
  if (end_of(planned) > next) gaps.push_back({next, end_of(planned) - next});
  return gaps;
}

std::vector<std::uint64_t> Report::missing_shards() const {
  std::vector<std::uint64_t> absent;
  if (shard_count == 1 || missing().empty()) return absent;
  for (std::uint64_t shard = 0; shard < shard_count; ++shard) {
    if (!shards.contains(shard)) absent.push_back(shard);
  }
  return absent;
}

std::string Report::command_for_missing(Rows rows) const {
  return campaign.command_for(rows, fmt::format("rest-{}", rows.first));
}

std::string Report::describe_missing() const {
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

std::string Report::describe_faults() const {
  if (planned.count == 0) return "there was no area to check";
  std::vector<std::string> counts;
  for (int verdict = VERDICT_OK + 1; verdict < VERDICTS; ++verdict) {
    if (verdicts[verdict] != 0) counts.push_back(fmt::format("{} {}", verdicts[verdict], verdict_names[verdict]));
  }
  if (counts.empty()) return "";
  return fmt::format("{} of {} areas are wrong: {}", samples() - verdicts[VERDICT_OK], samples(),
                     fmt::join(counts, ", "));
}

std::vector<std::string> Report::unmet_shapes() const {
  std::vector<std::string> unmet;
  for (int shape = 0; format && shape < (numbers::has_nan(*format) ? SHAPES : SHAPE_IMPOSSIBLE); ++shape) {
    if (shapes[shape] == 0) unmet.emplace_back(shape_names[shape]);
  }
  return unmet;
}

std::string Report::describe_unmet_shapes() const {
  const std::vector<std::string> unmet = unmet_shapes();
  if (unmet.empty()) return "";
  return fmt::format("{} never met, and so not tested: {}", unmet.size() == 1 ? "a shape was" : "shapes were",
                     fmt::join(unmet, ", "));
}

std::string Report::describe_verdicts() const {
  const std::string faults = describe_faults(), unmet = describe_unmet_shapes();
  return (faults.empty() ? fmt::format("all {} areas are ok", samples()) : faults) +
         (unmet.empty() ? "" : "; " + unmet);
}

Report merge(std::vector<NamedReport> parts) {
  for (const NamedReport& part : parts) require_same_campaign(parts.front(), part);
  const std::vector<Rows> covered = joined_coverage(parts);
  std::ranges::stable_sort(parts, {}, [](const NamedReport& part) { return part.report.planned.first; });
  Report total = parts.at(0).report;
  for (const NamedReport& part : std::span(parts).subspan(1)) add_part(total, part.report);
  total.covered = covered;
  return total;
}

ReportFiles::ReportFiles(const Path& json, const Path& html) {
  if (json) json_.emplace(*json);
  if (html) html_.emplace(*html);
}

// The JSON is whole first, so that it is kept if the page cannot be written.
void ReportFiles::commit(const Report& report) {
  if (json_) json_->write(to_json(report));
  if (json_) json_->commit();
  if (html_) html_->write(to_html(report));
  if (html_) html_->commit();
}

}  // namespace sluice::heron
