#pragma once

#include "framework/check/create.hpp"

namespace sluice {

/// A system that may run. `components` are in the order of the graph's nodes.
struct Checked {
  Graph graph;
  std::vector<std::unique_ptr<Component>> components;
  RunInfo info;
};

/// Checks a system whole and builds its kernels, opening the devices that it names. Writes no output.
Checked check_system(const System& system, const RunOptions& options, OpenDevices& devices, const Warn& warn);

/// Adds the flag that would give a key this value to `info.arguments`.
void add_set_flag(RunInfo& info, const std::string& component, const std::string& key, const Value& value);

}  // namespace sluice
