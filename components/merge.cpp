// merge(): from report files to one report.
#include <fmt/format.h>

#include <sluice/commit_group.hpp>
#include <sluice/files.hpp>
#include <sluice/merge.hpp>

#include "components/accuracy/report.hpp"
#include "components/campaigns/report.hpp"
#include "components/heron/report.hpp"

namespace sluice {
namespace {

void require_no_output(const std::string& path, const MergeOptions& options) {
  for (const auto& output : {options.json, options.html}) {
    std::error_code absent;
    if (output && std::filesystem::equivalent(path, *output, absent)) {
      throw InputError(fmt::format("{} is both an input and an output; write the merged report to a new file", path));
    }
  }
}

template <std::size_t N>
std::map<std::string, std::uint64_t> by_name(const std::array<const char*, N>& names,
                                             const std::array<std::uint64_t, N>& counts) {
  std::map<std::string, std::uint64_t> named;
  for (std::size_t i = 0; i < N; ++i) named[names[i]] = counts[i];
  return named;
}

void name_counts(const heron::Report& report, MergedReport& merged) {
  merged.shapes = by_name(heron::shape_names, report.shapes);
  merged.verdicts = by_name(heron::verdict_names, report.verdicts);
}

void name_counts(const accuracy::Report& report, MergedReport& merged) {
  merged.shapes = by_name(accuracy::class_names, report.classes);
  merged.verdicts = by_name(accuracy::verdict_names, report.verdicts);
}

template <class Report>
MergedReport public_form(const Report& report, std::size_t part_count) {
  const std::string missing = report.describe_missing();
  MergedReport merged{.json = to_json(report),
                      .html = to_html(report),
                      .samples = report.samples(),
                      .missing = report.missing(),
                      .passed = missing.empty() && report.describe_faults().empty(),
                      .conclusion = report.describe_verdicts()};
  name_counts(report, merged);
  if (!missing.empty()) merged.warnings.push_back("the merged report is incomplete: " + missing);
  if (part_count > 1 && !report.campaign.records_a_source()) {
    merged.warnings.emplace_back(
        "these reports do not record the settings of their source, so nothing shows that they share a seed");
  }
  return merged;
}

struct ReportText {
  std::string path, text;
};

template <class Report>
MergedReport merge_as(const std::vector<ReportText>& files, const MergeOptions& options) {
  std::vector<campaigns::Named<Report>> parts;
  parts.reserve(files.size());
  for (const auto& [path, text] : files) parts.push_back(campaigns::parse_report<Report>(path, text));
  const Report report = campaigns::merge(parts);
  CommitGroup both;
  both.gather([&] { campaigns::ReportFiles(options.json, options.html).commit(report); });
  both.commit();
  return public_form(report, files.size());
}

}  // namespace

MergedReport merge(const std::vector<std::filesystem::path>& reports, const MergeOptions& options) {
  if (reports.empty()) throw InputError("there is no report to merge");
  if (options.json && options.json == options.html)
    throw InputError(fmt::format("{} cannot hold both the JSON and the page", options.json->string()));
  std::vector<ReportText> files;
  files.reserve(reports.size());
  for (const std::filesystem::path& path : reports) {
    require_no_output(path, options);
    files.push_back({path, campaigns::read_report_text(path)});
  }
  if (accuracy::Report::is_claimed_by(files[0].text)) return merge_as<accuracy::Report>(files, options);
  return merge_as<heron::Report>(files, options);
}

}  // namespace sluice
