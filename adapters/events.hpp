// Learning how and when commands ended.
#pragma once

#include <span>

#include "adapters/calls.hpp"

namespace sluice {

/// When a command ran, in nanoseconds on its device's clock. Both are 0 if the driver keeps no times for it.
struct CommandTimes {
  cl_ulong start = 0, end = 0;
};
CommandTimes times_of(cl_event event);

/// Throws if one of the commands has failed. Not every driver reports that in the result of a wait.
void check_statuses(std::span<const EventHandle> events);
/// Waits for events of one context, and throws if a command failed.
void wait_for_all(std::span<const EventHandle> events);

}  // namespace sluice
