#pragma once

#include <mutex>
#include <sluice/files.hpp>

#include "adapters/events.hpp"
#include "framework/flow/frame.hpp"
#include "framework/kernel/open_device.hpp"
#include "framework/plan/planner.hpp"

namespace sluice {

/// A timeline in Chrome's trace format, which Perfetto opens: a track for each thread and each queue.
/// It is written as the run goes, from any thread.
class Trace {
 public:
  Trace(const std::filesystem::path& path, const Schedule& schedule, const OpenDevices& devices);

  void add_host(std::size_t step, std::uint64_t frame, Clock::time_point start, Clock::time_point end);
  void add_device(std::size_t step, std::uint64_t frame, CommandTimes times);
  void commit();

 private:
  void name(const char* what, std::size_t process, std::size_t track, const std::string& text);
  void add(std::size_t step, std::size_t process, std::size_t track, std::uint64_t frame, std::int64_t start_ns,
           std::int64_t duration_ns);
  std::size_t host_track_of_worker(std::size_t worker) const;
  std::size_t host_track(std::size_t step) const;

  const Steps& steps_;
  const Queues& queues_;
  Clock::time_point origin_ = Clock::now();
  std::vector<cl_ulong> device_origins_;  ///< The same moment on each device's clock
  std::vector<std::string> quoted_names_;
  std::mutex mutex_;
  OutputFile file_;
  const char* separator_ = "";
};

}  // namespace sluice
