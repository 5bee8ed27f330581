// merge(): from report files to one report.
#include <fmt/format.h>

#include <sluice/commit_group.hpp>
#include <sluice/files.hpp>
#include <sluice/merge.hpp>

#include "components/heron/report.hpp"
#include "libraries/support/errors.hpp"

namespace sluice::heron {
namespace {

void require_no_output(const std::string& path, const MergeOptions& options) {
  for (const auto& output : {options.json, options.html}) {
    std::error_code absent;
    if (output && std::filesystem::equivalent(path, *output, absent)) {
      throw InputError(fmt::format("{} is both an input and an output; write the merged report to a new file", path));
    }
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

NamedReport read_report(const std::string& path) {
  constexpr std::size_t max_report_bytes = 4 << 20;
  const std::string text = read_text_file(path, max_report_bytes);
  return {path, at(path, [&] { return from_json(text); })};
}

}  // namespace sluice::heron

sluice::MergedReport sluice::merge(const std::vector<std::filesystem::path>& reports, const MergeOptions& options) {
  if (reports.empty()) throw InputError("there is no report to merge");
  if (options.json && options.json == options.html)
    throw InputError(fmt::format("{} cannot hold both the JSON and the page", options.json->string()));
  std::vector<heron::NamedReport> parts;
  parts.reserve(reports.size());
  for (const std::filesystem::path& path : reports) {
    heron::require_no_output(path, options);
    parts.push_back(heron::read_report(path));
  }
  const heron::Report report = heron::merge(std::move(parts));
  CommitGroup both;
  both.gather([&] { heron::ReportFiles(options.json, options.html).commit(report); });
  both.commit();
  return heron::public_form(report, reports.size());
}
