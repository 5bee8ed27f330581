#include <fmt/format.h>

#include <sluice/text.hpp>

#include "apps/cli/commands.hpp"
#include "apps/cli/projects/new_component.hpp"

namespace sluice::cli {

int new_command(const NewFlags& flags) {
  const NewComponent component = write_new_component(flags.kind, flags.folder);
  print(fmt::format("Wrote {}, with a system and a test. Next:\n\ncd {}\n{}", component.source.string(),
                    shell_word(flags.folder), component.commands));
  return done;
}

}  // namespace sluice::cli
