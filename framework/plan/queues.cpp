#include "framework/plan/queues.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

#include "adapters/quirks.hpp"

namespace sluice {
namespace {

constexpr std::size_t max_compute_queues = 4;

class QueuePlanner {
 public:
  QueuePlanner(const Steps& steps, Timing timing) : queues{timing}, steps_(steps.all) {
    const bool profiled = timing != Timing::none;
    queues.of_step.resize(steps_.size());
    for (std::size_t i = 0; i < steps_.size(); ++i) {
      if (const auto& device = steps_[i].device)
        queues.of_step[i].usual = find_or_add({*device, usual_name(steps_[i], *device), profiled});
    }
    for (std::size_t i = 0; i < steps_.size() && timing == Timing::sampled; ++i) {
      const auto& device = steps_[i].device;
      if (device && !steps_[i].once)
        queues.of_step[i].brief = find_or_add({.device = *device, .name = "brief", .brief = true});
    }
  }

  Queues queues;

 private:
  std::size_t find_or_add(const Queues::Queue& wanted) {
    for (std::size_t i = 0; i < queues.all.size(); ++i) {
      if (queues.all[i].device == wanted.device && queues.all[i].name == wanted.name) return i;
    }
    queues.all.push_back(wanted);
    return queues.all.size() - 1;
  }

  std::string usual_name(const Step& step, std::size_t device) {
    if (step.crossing) return step.crossing->direction == Plan::Direction::to_host ? "download" : "upload";
    for (const Step::Need& need : step.needs) {
      const Step& before = steps_[need.step];
      const bool is_chained = need.delay == 0 && !before.crossing && before.device == device;
      if (is_chained && continued_.insert(need.step).second) return queues.all[queues.of_step[need.step].usual].name;
    }
    return fmt::format("compute {}", branches_[device]++ % max_compute_queues);
  }

  const std::vector<Step>& steps_;
  std::set<std::size_t> continued_;              ///< The steps whose queue a follower has taken
  std::map<std::size_t, std::size_t> branches_;  ///< By device
};

}  // namespace

std::size_t Queues::queue_for(std::size_t step, std::uint64_t frame, double recent_step_ns) const {
  constexpr std::uint64_t sample = 16, period = 2048;
  const Choice& choice = of_step[step];
  const bool is_timed = recent_step_ns > quirks::profiled_enqueue_ns || frame % period < sample;
  return is_timed ? choice.usual : choice.brief.value_or(choice.usual);
}

Queues plan_queues(const Steps& steps, Timing timing) { return QueuePlanner(steps, timing).queues; }

}  // namespace sluice
