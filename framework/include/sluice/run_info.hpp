#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <sluice/rows.hpp>
#include <string>
#include <vector>

namespace sluice {

/// A parameter that no longer has the value in RunInfo.
struct ChangedParameter {
  std::string component, key;
  std::string value;  ///< As TOML
};

/// What a report needs in order to say which run it covers, and how to repeat it.
struct RunInfo {
  struct Member {
    std::string name, type;
    /// Every parameter but paths, as TOML, defaults too.
    std::map<std::string, std::string> parameters;
    /// By parameter. A kernel file is under "kernel" and a plugin under "plugin".
    std::map<std::string, std::filesystem::path> input_paths, output_paths;
    /// What those lead to: a kernel's includes, or a folder's frames.
    std::vector<std::filesystem::path> input_files;
    /// From port to "component.port".
    std::map<std::string, std::string> inputs;
    bool gives_rows = false;
    Rows rows{};  ///< All that it declared
  };

  std::filesystem::path system_path;   ///< Empty for a system built in C++
  std::vector<std::string> arguments;  ///< What was laid over that file, as --with and --set flags, a word each
  std::vector<Member> components;      ///< Producers first
  std::string device, memory;
  Shard shard;
  Rows all_rows;             ///< Of every shard, as the first source of rows numbers them
  Rows shard_rows;           ///< Those that this run sets out to cover
  bool interrupted = false;  ///< For finish(): stop() cut the run short
};

}  // namespace sluice
