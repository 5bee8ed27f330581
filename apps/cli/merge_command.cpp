#include <fmt/format.h>

#include <sluice/files.hpp>

#include "apps/cli/commands.hpp"
#include "components/heron/report.hpp"

namespace sluice::cli {
namespace {

constexpr std::size_t max_report_bytes = 4 << 20;

heron::NamedReport read_report(const std::string& path, const MergeFlags& flags) {
  for (const std::string& output : {flags.output, flags.html}) {
    std::error_code absent;
    if (std::filesystem::equivalent(path, output, absent)) {
      throw InputError(fmt::format("{} is both an input and an output; write the merged report to a new file", path));
    }
  }
  const std::string text = read_text_file(path, max_report_bytes);
  try {
    return {path, heron::from_json(text)};
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", path, error.what()));
  }
}

}  // namespace

int merge_command(const MergeFlags& flags) {
  if (flags.output == flags.html) throw InputError("-o and --html have to name different files");
  if (flags.output.ends_with(".html")) throw InputError("-o names the JSON report; ask for the page with --html");
  std::vector<heron::NamedReport> parts;
  parts.reserve(flags.reports.size());
  for (const std::string& path : flags.reports) parts.push_back(read_report(path, flags));
  const heron::Report report = heron::merge(std::move(parts));
  heron::ReportFiles(flags.output, flags.html).commit(report);

  const std::string missing = report.describe_missing(), faults = report.describe_faults();
  if (!missing.empty()) warn("the merged report is incomplete: " + missing);
  if (flags.reports.size() > 1 && !report.campaign.records_a_source())
    warn("these reports do not record the settings of their source, so nothing shows that they share a seed");
  fmt::print(stderr, "{}\n", report.describe_verdicts());
  return flags.strict && !(missing.empty() && faults.empty()) ? differences : done;
}

}  // namespace sluice::cli
