#pragma once

#include <sluice/system.hpp>

namespace sluice {

/// What the command's flags of these names lay over a system. An empty one changes nothing.
struct Overrides {
  std::vector<std::string> with{};  ///< System files
  std::vector<std::string> set{};   ///< "NAME.KEY=VALUE"
  std::string device{}, memory{};

  /// In the order above, so the last wins.
  void apply_to(System& system) const {
    for (const std::string& overlay : with) system.overlay(overlay);
    for (const std::string& assignment : set) system.set(assignment);
    if (!device.empty()) system.platform.set("device", device);
    if (!memory.empty()) system.platform.set("memory", memory);
  }
};

}  // namespace sluice
