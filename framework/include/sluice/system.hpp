#pragma once

#include <sluice/value.hpp>

#include <deque>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace sluice {

/// One key of a system, and where it came from.
struct Setting {
  std::string key;
  Value value;
  std::string origin{};            ///< "vision.toml:12" or "--set"; empty from C++
  std::filesystem::path folder{};  ///< What an input path is relative to; empty for the current folder
  std::string typed{};             ///< What --set was given, where that read as TOML other than a string
};

/// The `[platform]` table, or a component's.
struct SLUICE_API Section {
  std::string name;
  std::string origin{};
  std::vector<Setting> settings{};

  Section& set(const std::string& key, Value value);
  /// Connects `port` to "component.port", as that was `delay` frames before.
  Section& input(const std::string& port, const std::string& from, unsigned delay = 0);
  const Setting* find(std::string_view key) const;
};

/// A system as it was written, not yet checked. Whatever is applied later wins.
struct SLUICE_API System {
  static constexpr std::size_t max_components = 1000;

  std::filesystem::path path{};
  Section platform{"platform"};  ///< Its key "vars" holds the table `[vars]`
  std::deque<Section> components{};
  std::vector<std::string> arguments{};  ///< What overlay() and set() laid over the file, as flags

  /// Reads a system file, and lays $SLUICE_DEVICE and $SLUICE_MEMORY over it.
  static System load(const std::filesystem::path& file);
  /// As load(), for text that stands for `file`.
  static System parse(std::string_view text, const std::filesystem::path& file = "system.toml");

  /// As --with.
  void overlay(const std::filesystem::path& file);
  /// As --set: "NAME.KEY=VALUE". KEY may reach into a table, as in "merger.work.local=[8, 8]".
  void set(const std::string& assignment);

  Section& add(const std::string& name, const std::string& type);
  Section& add_kernel(const std::string& name, const std::filesystem::path& kernel_file);
  Section& add_function(const std::string& name, const std::filesystem::path& function_file);
  /// The same system, with `[vars]` filled in and each `system = "FILE"` replaced by that file's components, named
  /// "outer.inner". Throws InputError.
  System flattened() const;

  /// A component or "platform". Throws InputError if there is none of that name.
  Section& operator[](const std::string& name);
};

}  // namespace sluice
