#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sluice/files.hpp>
#include <sluice/sample.hpp>
#include <sstream>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

/// Of lists such as "a,b" or "a, b".
std::vector<std::string> names_in(const std::vector<std::string>& lists) {
  std::string words = fmt::format("{}", fmt::join(lists, " "));
  std::ranges::replace(words, ',', ' ');
  std::istringstream stream(words);
  return {std::istream_iterator<std::string>(stream), {}};
}

}  // namespace

int sample_command(const SampleFlags& flags) {
  const Samples samples = sample(flags.file,
                                 {.count = flags.count,
                                  .seed = flags.seed,
                                  .first = flags.first,
                                  .retries = flags.retries,
                                  .columns = names_in(flags.columns),
                                  .output = flags.output,
                                  .overrides = flags.overrides,
                                  .monitor = terminal_monitor()},
                                 flags.reading, flags.report);
  // Release 1 printed nothing for a clean file, and scripts may count on that.
  for (const std::string& finding : samples.summary.findings)
    if (finding.ends_with("the standard's meaning")) fmt::print(stderr, "sluice: {}\n", finding);
  if (samples.summary.interrupted && !is_stream(flags.output)) {
    fmt::print(stderr, "sluice: interrupted, so {} was not written: {}\n", flags.output,
               fmt::join(samples.summary.findings, "; "));
  }
  return exit_status(samples.summary);
}

}  // namespace sluice::cli
