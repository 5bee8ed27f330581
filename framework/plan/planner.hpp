#pragma once

#include "framework/plan/queues.hpp"
#include "framework/plan/storage.hpp"

namespace sluice {

/// All that the executor follows.
struct Schedule {
  Groups groups;
  Routes routes;
  Steps steps;
  Queues queues;
  Storage storage;
  Plan plan;  ///< What users see of it
  PlanDetails details;
};

/// Needs no device. Throws InputError if the buffers cannot fit.
Schedule plan_schedule(const Graph& graph, Timing timing = Timing::none);

}  // namespace sluice
