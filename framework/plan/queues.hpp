// Which queue each step's commands go on.
#pragma once

#include "framework/plan/steps.hpp"

namespace sluice {

/// Which frames' commands are timed on the device.
enum class Timing {
  none,
  sampled,  ///< All, unless the steps are so brief that timing them would cost more than they do
  every_frame
};

struct Queues {
  struct Queue {
    std::size_t device;
    std::string name;
    bool profiled = false;
    /// A device's one queue for frames that are not timed. Very brief commands gain nothing from overlapping.
    /// It is flushed only by whoever waits for it.
    bool brief = false;
  };
  struct Choice {
    std::size_t usual = 0;
    std::optional<std::size_t> brief{};
  };

  Timing timing = Timing::none;
  std::vector<Queue> all{};
  std::vector<Choice> of_step{};  ///< Means nothing for a step on the host

  /// For a step on a device. `recent_step_ns` is how long such steps have lately taken.
  std::size_t queue_for(std::size_t step, std::uint64_t frame, double recent_step_ns) const;
};

/// Transfers have a queue each way. A chain of components shares a queue, and each further branch opens another.
Queues plan_queues(const Steps& steps, Timing timing);

}  // namespace sluice
