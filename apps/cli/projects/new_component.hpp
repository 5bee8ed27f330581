#pragma once

#include <filesystem>
#include <string>

namespace sluice::cli {

struct NewComponent {
  std::filesystem::path source;
  std::string commands;  ///< Those that build, run and test it in its folder, a line each
};

/// Writes a working component, named after its folder, with a system and a test. Replaces no file.
NewComponent write_new_component(const std::string& kind_name, const std::filesystem::path& folder);

}  // namespace sluice::cli
