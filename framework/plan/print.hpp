#pragma once

#include "framework/plan/planner.hpp"

namespace sluice {

/// Where each component runs, the crossings, and the frames' memory, a line each.
std::string print_plan(const Plan& plan);
/// Each step's thread, queue and waits, a line each.
std::string print_steps(const Schedule& schedule);

}  // namespace sluice
