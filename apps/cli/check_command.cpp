#include <fmt/format.h>

#include <sluice/vectors.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {

int check_command(const CheckFlags& flags) {
  const CheckedVectors checked = check_vectors(flags.operation, flags.file, flags.options);
  for (const CheckedVectors::Mismatch& wrong : checked.first_mismatches) {
    const std::string classes = wrong.classes.empty() ? "" : fmt::format("  ({})", fmt::join(wrong.classes, ", "));
    print(fmt::format("line {}: {} gave {}, not {}{}\n", wrong.line, wrong.operands, wrong.found, wrong.expected,
                      classes));
  }
  print(fmt::format("{} vectors of {}, rounding {}: {} wrong\n", checked.count, flags.operation,
                    flags.options.mode.rounding, checked.mismatches));
  std::vector<std::vector<std::string>> rows;
  rows.reserve(checked.mismatches_by_class.size());
  for (const auto& [name, count] : checked.mismatches_by_class) rows.push_back({name, std::to_string(count)});
  print(columns(rows, "  "));
  return checked.mismatches == 0 ? done : differences;
}

}  // namespace sluice::cli
