#include "components/accuracy/report.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>
#include <sluice/error.hpp>

#include "components/campaigns/ranked_case.hpp"
#include "components/campaigns/report.hpp"
#include "libraries/numbers/text.hpp"

namespace sluice::accuracy {
namespace {

constexpr double infinite = std::numeric_limits<double>::infinity();

void add(PlotColumn& column, const PlotColumn& other) {
  column.count += other.count;
  column.wrong += other.wrong;
  column.max_ulps = std::max(column.max_ulps, other.max_ulps);
}

void add_counters(Report& report, std::span<const std::uint32_t> counters) {
  for (int kind = 0; kind < CLASSES; ++kind) report.classes[kind] += counters[BY_CLASS + kind];
  for (int verdict = 0; verdict < ULP_VERDICTS; ++verdict) report.verdicts[verdict] += counters[BY_VERDICT + verdict];
  for (int bin = 0; bin < ULP_BINS; ++bin) report.histogram[bin] += counters[BY_BIN + bin];
  for (int column = 0; column <= PLOT_OUTSIDE; ++column) {
    const auto bound = std::bit_cast<double>(std::uint64_t{counters[BOUND_BY_COLUMN + column]} << 32);
    add(report.plot[column], {counters[BY_COLUMN + column], counters[WRONG_BY_COLUMN + column], bound});
  }
}

Case read_case(const campaigns::RankedCase& ranked, const Setup& setup, std::uint64_t first_index) {
  Case found{.index = first_index + ranked.place, .kind = static_cast<int>(ULP_TAG_CLASS(ranked.tag))};
  if (ranked.error != NO_DISTANCE) found.ulps = std::bit_cast<double>(ranked.error);
  for (std::size_t port = 0; port < found.values.size(); ++port) {
    if (setup.formats[port]) found.values[port] = ranked.values[port] & numbers::low_bits(setup.formats[port]->bits);
  }
  return found;
}

/// "3 flushed, 1 zero_sign"
std::string list_verdicts(const Report& report, bool wrong_ones) {
  std::vector<std::string> counts;
  for (int verdict = ULP_OK + 1; verdict < ULP_VERDICTS; ++verdict) {
    if (report.verdicts[verdict] != 0 && report.setup->is_wrong(verdict) == wrong_ones)
      counts.push_back(fmt::format("{} {}", report.verdicts[verdict], verdict_names[verdict]));
  }
  return fmt::format("{}", fmt::join(counts, ", "));
}

template <class Counts>
std::uint64_t sum_of(const Counts& counts) {
  return std::accumulate(counts.begin(), counts.end(), std::uint64_t{0});
}

}  // namespace

double bound_of_bin(int bin) {
  if (bin == 0) return 0;
  return bin == ULP_BINS - 1 ? infinite : std::ldexp(1.0, bin - 2);
}

bool Case::is_worse_than(const Case& other) const {
  const double own = ulps.value_or(infinite), others = other.ulps.value_or(infinite);
  return own > others || (own == others && index < other.index);
}

void Report::add_findings(std::span<const std::uint32_t> words, std::uint64_t first_index,
                          const campaigns::Campaign& origin) {
  if (words.size() != ULP_FINDINGS_WORDS) throw InputError("'findings' has to come from a ulp_check");
  if (words[HEADER_ROWS] == 0) return;
  if (sum_of(words.subspan(ULP_COUNTERS).subspan(BY_CLASS, CLASSES)) != words[HEADER_ROWS])
    throw Error("the device did not count every result of the frame");
  setup = Setup::from_header(words);
  cover({first_index, words[HEADER_ROWS]});
  add_counters(*this, words.subspan(ULP_COUNTERS));
  for (const campaigns::RankedCase& ranked : campaigns::ranked_cases(words, ULP_VERDICTS)) {
    if (TAG_VERDICT(ranked.tag) == ULP_OK && ranked.error == 0) continue;
    Case found = read_case(ranked, *setup, first_index);
    found.replay = origin.replay_command(found.index);
    campaigns::keep_if_among_worst(worst.at(TAG_VERDICT(ranked.tag)), found);
  }
}

void Report::add_tallies(const Report& part) {
  if (!part.setup) return;
  if (setup && setup != part.setup) throw InputError("its formats, limit or plot differ from the other reports'");
  setup = part.setup;
  campaigns::add_counts(classes, part.classes);
  campaigns::add_counts(verdicts, part.verdicts);
  campaigns::add_counts(histogram, part.histogram);
  for (std::size_t column = 0; column < plot.size(); ++column) add(plot[column], part.plot[column]);
  for (int verdict = 0; verdict < ULP_VERDICTS; ++verdict) {
    for (const Case& found : part.worst[verdict]) campaigns::keep_if_among_worst(worst[verdict], found);
  }
}

std::uint64_t Report::wrong_count() const {
  std::uint64_t wrong = 0;
  for (int verdict = 0; setup && verdict < ULP_VERDICTS; ++verdict) {
    if (setup->is_wrong(verdict)) wrong += verdicts[verdict];
  }
  return wrong;
}

bool Report::adds_up() const {
  PlotColumn all;
  for (const PlotColumn& column : plot) add(all, column);
  return sum_of(classes) == samples() && sum_of(verdicts) == samples() && all.count == samples() &&
         all.wrong == wrong_count();
}

const Case* Report::least_accurate() const {
  const Case* least = nullptr;
  for (int verdict = 0; verdict < ULP_VERDICTS; ++verdict) {
    if (worst[verdict].empty() || !setup->is_measured(verdict)) continue;
    const Case& found = worst[verdict].front();
    if (found.ulps > 0 && (least == nullptr || found.is_worse_than(*least))) least = &found;
  }
  return least;
}

std::string Report::describe_accuracy() const {
  const Case* found = least_accurate();
  if (found == nullptr) return sum_of(histogram) == 0 ? "no error could be measured" : "the largest error is 0 ulps";
  std::vector<std::string> inputs;
  for (const PortIndex port : {port_x, port_y, port_z}) {
    if (const auto& format = setup->formats[port])
      inputs.push_back(fmt::format("{} = {}", port_names[port], numbers::to_text(*format, found->values[port])));
  }
  return fmt::format("the largest error is {:.9g} ulps, at {}", *found->ulps, fmt::join(inputs, ", "));
}

std::string Report::describe_allowed() const { return list_verdicts(*this, false); }

std::string Report::describe_faults() const {
  if (planned.count == 0) return "there was no result to check";
  if (wrong_count() == 0) return "";
  return fmt::format("{} of {} results are wrong: {}", wrong_count(), samples(), list_verdicts(*this, true));
}

std::string Report::describe_verdicts() const {
  const std::string faults = describe_faults(), allowed = describe_allowed();
  return fmt::format("{}{}; {}", faults.empty() ? fmt::format("none of {} results is wrong", samples()) : faults,
                     allowed.empty() ? "" : "; allowed: " + allowed, describe_accuracy());
}

}  // namespace sluice::accuracy
