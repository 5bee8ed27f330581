// What every kind of report has to offer, and what can then be done with any.
#pragma once

#include <algorithm>
#include <concepts>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "components/campaigns/coverage.hpp"
#include "components/campaigns/report_files.hpp"
#include "libraries/support/errors.hpp"

namespace sluice::campaigns {

template <class R>
concept AnyReport = std::derived_from<R, Coverage> &&
    requires(R report, const R other, std::span<const std::uint32_t> findings, std::uint64_t first_index,
             Campaign origin, std::string_view text) {
  // Counts and covers one frame of a check's `findings`. `origin` gives the commands that replay its cases.
  report.add_findings(findings, first_index, origin);
  // Adds another's counts and cases, and leaves the coverage alone.
  report.add_tallies(other);
  // What fails `strict`, or nothing.
  { other.describe_faults() } -> std::same_as<std::string>;
  // The outcome in one line.
  { other.describe_verdicts() } -> std::same_as<std::string>;
  { to_json(other) } -> std::same_as<std::string>;
  { to_html(other) } -> std::same_as<std::string>;
  // Throws an InputError that gives the cause but not the file.
  { R::from_json(text) } -> std::same_as<R>;
};

template <class Report>
struct Named {
  std::string name;
  Report report;
};

/// Throws an InputError that names the file.
template <AnyReport Report>
Named<Report> parse_report(const std::string& path, std::string_view text) {
  return {path, at(path, [&] { return Report::from_json(text); })};
}

/// Throws an InputError that names two reports if they overlap or belong to different campaigns.
template <AnyReport Report>
Report merge(const std::vector<Named<Report>>& parts) {
  std::vector<NamedCoverage> coverages;
  coverages.reserve(parts.size());
  for (const Named<Report>& part : parts) coverages.push_back({part.name, static_cast<const Coverage&>(part.report)});
  Report total;
  static_cast<Coverage&>(total) = join(std::move(coverages));
  for (const Named<Report>& part : parts) at(part.name, [&] { total.add_tallies(part.report); });
  return total;
}

template <class Counts>
void add_counts(Counts& sums, const Counts& counts) {
  std::ranges::transform(sums, counts, sums.begin(), std::plus());
}

}  // namespace sluice::campaigns
