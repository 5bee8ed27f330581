#include <fmt/format.h>

#include <sluice/merge.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {

int merge_command(const MergeFlags& flags) {
  if (flags.output == flags.html) throw InputError("-o and --html have to name different files");
  if (flags.output.ends_with(".html")) throw InputError("-o names the JSON report; ask for the page with --html");
  MergeOptions options{.json = flags.output};
  if (!flags.html.empty()) options.html = flags.html;
  const MergedReport report = merge({flags.reports.begin(), flags.reports.end()}, options);
  for (const std::string& warning : report.warnings) warn(warning);
  fmt::print(stderr, "{}\n", report.conclusion);
  return flags.strict && !report.passed ? differences : done;
}

}  // namespace sluice::cli
