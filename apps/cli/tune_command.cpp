#include <fmt/format.h>

#include <sluice/files.hpp>
#include <sluice/tune.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

namespace fs = std::filesystem;

fs::path output_of(const TuneFlags& flags) {
  fs::path output = flags.output.empty() ? fs::path(flags.system.file).stem().string() + ".tuned.toml" : flags.output;
  std::vector<std::string> inputs = flags.system.overrides.with;
  inputs.push_back(flags.system.file);
  std::error_code ignored;
  for (const std::string& input : inputs) {
    if (fs::equivalent(output, input, ignored))
      throw InputError(fmt::format("{} is an input; give another file with -o", input));
  }
  return output;
}

}  // namespace

int tune_command(const TuneFlags& flags) {
  const System system = flags.system.load();
  const fs::path output = output_of(flags);
  OutputFile file(output);
  const Tuning tuning = tune(system, {.frames = flags.frames, .monitor = terminal_monitor()});
  if (tuning.interrupted) return interrupted;
  const std::string text = tuning.to_toml();
  file.write(text);
  file.commit();
  if (output != "-") print(fmt::format("{}\nSaved; use it with --with {}\n", text, output.string()));
  return done;
}

}  // namespace sluice::cli
