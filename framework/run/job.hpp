#pragma once

#include "framework/component/instance.hpp"
#include "framework/plan/planner.hpp"

namespace sluice {

/// A system that is described, planned and built: what an executor runs. All of it outlives the executor.
struct Job {
  const Graph& graph;
  const Schedule& schedule;
  const Instances& instances;
  const OpenDevices& devices;
  const RunOptions& options;
  RunInfo& info;
  std::filesystem::path trace;  ///< This shard's; empty for none
};

}  // namespace sluice
