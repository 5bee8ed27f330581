#pragma once

#include <atomic>
#include <sluice/pipeline.hpp>

#include "adapters/quirks.hpp"
#include "framework/kernel/commands.hpp"
#include "framework/run/trace.hpp"

namespace sluice {

/// Gathers a run's times in constant memory. A step's own thread reports its turns, and one thread reports the frames.
class Recorder {
 public:
  Recorder(const Graph& graph, const Schedule& schedule)
      : graph_(graph),
        steps_(schedule.steps.all),
        profiled_(schedule.queues.timing != Timing::none),
        totals_(steps_.size()) {}

  std::optional<Trace> trace;
  /// A moving mean over all steps on devices. From any thread.
  double recent_step_ns() const { return recent_step_ns_; }

  void add_turn(std::size_t step, std::uint64_t frame, Clock::time_point start, std::size_t bytes);
  /// For a step whose commands have ended. One that was not timed is counted at its recent mean.
  void add_commands(std::size_t step, std::uint64_t frame, const Enqueued& enqueued);
  void add_latency(Clock::duration latency);

  /// Once no thread reports any more.
  void fill(Summary& summary) const;

 private:
  /// Until steps have been timed, they count as long enough to be worth it.
  static constexpr double assumed_step_ns = 4 * quirks::profiled_enqueue_ns;

  struct Total {
    Clock::duration on_host{};
    double device_ns = 0, recent_ns = 0;
    double first_ns = 0, longest_later_ns = 0;  ///< Of the frames that were timed
    std::uint64_t bytes = 0;
  };
  double busy_seconds(std::size_t step) const;
  double latency_quantile(double share) const;

  const Graph& graph_;
  const std::vector<Step>& steps_;
  bool profiled_;
  std::vector<Total> totals_;
  std::atomic<double> recent_step_ns_ = assumed_step_ns;
  std::map<int, std::uint64_t> latencies_;  ///< By their logarithm
};

}  // namespace sluice
