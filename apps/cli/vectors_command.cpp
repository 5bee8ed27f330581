#include <fmt/format.h>

#include <sluice/files.hpp>
#include <sluice/vectors.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

std::string summary_of(const std::string& operation, const WrittenVectors& written) {
  const std::uint64_t all = written.summary.rows;
  std::vector<std::vector<std::string>> rows;
  std::vector<std::string> missing;
  for (const auto& [name, count] : written.classes) {
    if (count == 0) {
      missing.push_back(name);
    } else {
      const double percent = 100.0 * static_cast<double>(count) / static_cast<double>(all);
      rows.push_back({name, fmt::format("{:{}}", count, std::to_string(all).size()), fmt::format("{:5.1f}%", percent)});
    }
  }
  return fmt::format("{} vectors of {}\n{}{}", all, operation, columns(rows, "  "),
                     missing.empty() ? "" : fmt::format("Never came: {}\n", fmt::join(missing, ", ")));
}

}  // namespace

int vectors_command(const VectorsFlags& flags) {
  if (flags.print_classes) {
    write_file(flags.options.output, vector_classes(flags.operation));
    return done;
  }
  VectorOptions options = flags.options;
  options.monitor = terminal_monitor();
  const WrittenVectors written = write_vectors(flags.operation, options);
  if (written.summary.interrupted && !is_stream(options.output)) {
    fmt::print(stderr, "sluice: interrupted, so {} was not written\n", options.output.string());
  } else if (is_stream(options.output)) {
    fmt::print(stderr, "{}", summary_of(flags.operation, written));
  } else {
    print(summary_of(flags.operation, written));
  }
  return exit_status(written.summary);
}

}  // namespace sluice::cli
