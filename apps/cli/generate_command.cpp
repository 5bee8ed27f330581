#include <fmt/format.h>

#include <sluice/text.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/projects/program.hpp"

namespace sluice::cli {
namespace {

std::string effort_table(std::vector<Effort> efforts) {
  Effort total{"Total"};
  for (const Effort& effort : efforts) total.add(effort);
  efforts.push_back(total);
  std::vector<std::vector<std::string>> rows{{"Characters", "  By hand", " Template", "Generated", " Adapters"}};
  for (const auto& [part, by_hand, from_template, generated, adapters] : efforts) {
    rows.push_back({part});
    for (const std::size_t n : {by_hand, from_template, generated, adapters}) {
      rows.back().push_back(fmt::format("{:9}", n));
    }
  }
  const std::size_t all = total.by_hand + total.from_template + total.generated;
  return columns(rows) + fmt::format("{:.0f}% was written by hand.\n", 100.0 * total.by_hand / all);
}

}  // namespace

int generate_command(const GenerateFlags& flags) {
  if (flags.output.empty()) throw InputError("-o takes the folder to write the project into");
  const WrittenProgram program = write_program(flags.system.load(), flags.system.overrides.with, flags.output);
  for (const std::string& kept : program.kept) fmt::print(stderr, "sluice: kept your edited {}\n", kept);
  print(
      fmt::format("Planned for {}, memory mode {}\n\n{}\nNext:\n\ncd {}\ncmake -B build && cmake --build build\n"
                  "build/bin/{} --out out\n",
                  program.device.info.name, program.device.memory, effort_table(program.efforts),
                  shell_word(flags.output), program.name));
  return done;
}

}  // namespace sluice::cli
