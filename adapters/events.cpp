#include "adapters/events.hpp"

#include <vector>

namespace sluice {

CommandTimes times_of(cl_event event) {
  CommandTimes times;
  const cl_int code =
      clGetEventProfilingInfo(event, CL_PROFILING_COMMAND_START, sizeof times.start, &times.start, nullptr);
  if (code == CL_PROFILING_INFO_NOT_AVAILABLE) return {};
  check(code, "clGetEventProfilingInfo");
  times.end = SLUICE_QUERY(cl_ulong, clGetEventProfilingInfo, event, CL_PROFILING_COMMAND_END);
  return times.start <= times.end ? times : CommandTimes();
}

void check_statuses(std::span<const EventHandle> events) {
  for (const EventHandle& event : events) {
    const auto status = SLUICE_QUERY(cl_int, clGetEventInfo, event.get(), CL_EVENT_COMMAND_EXECUTION_STATUS);
    if (status < 0) fail_call(status, "a command on the device");
  }
}

void wait_for_all(std::span<const EventHandle> events) {
  if (events.empty()) return;
  std::vector<cl_event> raw;
  raw.reserve(events.size());
  for (const EventHandle& event : events) raw.push_back(event.get());
  const cl_int waited = clWaitForEvents(static_cast<cl_uint>(raw.size()), raw.data());
  check_statuses(events);
  check(waited, "clWaitForEvents");
}

}  // namespace sluice
