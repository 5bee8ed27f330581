#include "components/heron/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <sluice/error.hpp>
#include <tuple>

#include "components/campaigns/ranked_case.hpp"
#include "components/campaigns/report.hpp"

namespace sluice::heron {
namespace {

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

}  // namespace

std::pair<std::uint64_t, std::uint64_t> errors_in_bin(int bin) {
  if (bin < 2) return {bin, bin};
  return {(std::uint64_t{1} << (bin - 2)) + 1, bin > 64 ? ~std::uint64_t{0} : std::uint64_t{1} << (bin - 1)};
}

bool has_error(int shape, int verdict) { return shape <= SHAPE_FLAT && verdict != VERDICT_FALSE_NAN; }

bool Case::is_worse_than(const Case& other) const {
  return std::tie(other.ulps, index, triangle) < std::tie(ulps, other.index, other.triangle);
}

void Report::add_findings(std::span<const std::uint32_t> words, std::uint64_t first_index,
                          const campaigns::Campaign& origin) {
  if (words.size() != FINDINGS_WORDS) throw InputError("'findings' has to come from a heron_check");
  if (words[HEADER_BITS] == 0) return;
  format = ScalarType{ScalarType::Kind::floating, static_cast<int>(words[HEADER_BITS]),
                      static_cast<int>(words[HEADER_EXPONENT_BITS]),
                      static_cast<ScalarType::Specials>(words[HEADER_SPECIALS])};
  max_ulps = std::uint64_t{words[HEADER_MAX_ULPS_HIGH]} << 32 | words[HEADER_MAX_ULPS_LOW];
  triangles_a_row = words[HEADER_TRIANGLES_A_ROW];
  cover({first_index, words[HEADER_ROWS]});
  add_counters(*this, words.subspan(FINDINGS_COUNTERS));
  for (const auto& [place, tag, ulps, values] : campaigns::ranked_cases(words, VERDICTS)) {
    if (TAG_VERDICT(tag) == VERDICT_OK && ulps == 0) continue;
    const std::uint64_t index = first_index + place / triangles_a_row;
    const int shape = static_cast<int>(TAG_OUTCOME(tag)) / ERROR_BINS / VERDICTS;
    campaigns::keep_if_among_worst(worst.at(TAG_VERDICT(tag)),
                                   {index, place % triangles_a_row, shape, ulps, values, origin.replay_command(index)});
  }
}

void Report::add_tallies(const Report& part) {
  if (!format) {
    format = part.format;
    max_ulps = part.max_ulps;
    triangles_a_row = part.triangles_a_row;
  }
  campaigns::add_counts(shapes, part.shapes);
  campaigns::add_counts(verdicts, part.verdicts);
  campaigns::add_counts(histogram, part.histogram);
  for (int cell = 0; cell < MAP_CELLS; ++cell) add(map[cell], part.map[cell]);
  for (int verdict = 0; verdict < VERDICTS; ++verdict) {
    for (const Case& found : part.worst[verdict]) campaigns::keep_if_among_worst(worst[verdict], found);
  }
}

std::uint64_t Report::samples() const { return std::accumulate(shapes.begin(), shapes.end(), std::uint64_t{0}); }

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

}  // namespace sluice::heron
