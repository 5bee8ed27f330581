// merge(): from report files to one report.
#include <fmt/format.h>

#include <sluice/files.hpp>
#include <sluice/merge.hpp>

#include "components/heron/report.hpp"

namespace sluice::heron {
namespace {

constexpr std::size_t max_report_bytes = 4 << 20;

NamedReport read_report(const std::string& path, const MergeOptions& options) {
  for (const auto& output : {options.json, options.html}) {
    std::error_code absent;
    if (output && std::filesystem::equivalent(path, *output, absent)) {
      throw InputError(fmt::format("{} is both an input and an output; write the merged report to a new file", path));
    }
  }
  const std::string text = read_text_file(path, max_report_bytes);
  try {
    return {path, from_json(text)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
}

MergedReport public_form(const Report& report, std::size_t part_count) {
  const std::string missing = report.describe_missing();
  MergedReport merged{.json = to_json(report),
                      .html = to_html(report),
                      .samples = report.samples(),
                      .missing = report.missing(),
                      .passed = missing.empty() && report.describe_faults().empty(),
                      .conclusion = report.describe_verdicts()};
  for (int shape = 0; shape < SHAPES; ++shape) merged.shapes[shape_names[shape]] = report.shapes[shape];
  for (int verdict = 0; verdict < VERDICTS; ++verdict)
    merged.verdicts[verdict_names[verdict]] = report.verdicts[verdict];
  if (!missing.empty()) merged.warnings.push_back("the merged report is incomplete: " + missing);
  if (part_count > 1 && !report.campaign.records_a_source()) {
    merged.warnings.emplace_back(
        "these reports do not record the settings of their source, so nothing shows that they share a seed");
  }
  return merged;
}

}  // namespace
}  // namespace sluice::heron

sluice::MergedReport sluice::merge(const std::vector<std::filesystem::path>& reports, const MergeOptions& options) {
  if (reports.empty()) throw InputError("there is no report to merge");
  if (options.json && options.json == options.html)
    throw InputError(fmt::format("{} cannot hold both the JSON and the page", options.json->string()));
  std::vector<heron::NamedReport> parts;
  parts.reserve(reports.size());
  for (const std::filesystem::path& path : reports) parts.push_back(heron::read_report(path, options));
  const heron::Report report = heron::merge(std::move(parts));
  heron::ReportFiles(options.json, options.html).commit(report);
  return heron::public_form(report, reports.size());
}
