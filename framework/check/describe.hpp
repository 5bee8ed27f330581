#pragma once

#include <sluice/system.hpp>

#include "framework/check/machine.hpp"
#include "framework/component/instance.hpp"

namespace sluice {

/// A system that has been checked whole.
struct Description {
  Graph graph;
  Instances instances;
  RunInfo info;
};

/// Makes, connects and configures the components. Opens no device, builds no kernel, and writes no output.
/// Throws InputError.
Description describe_system(const System& system, const RunOptions& options, Machine& machine, const Warn& warn);

/// Adds the flag that would give a key this value to `info.arguments`.
void add_set_flag(RunInfo& info, const std::string& component, const std::string& key, const Value& value);

}  // namespace sluice
