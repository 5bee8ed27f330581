// Each trial gives all device components one local size, and their own times pick the best for each.
// The choice is kept only if the whole system then runs faster with it.
#include <algorithm>
#include <sluice/tune.hpp>

#include "framework/system/keys.hpp"
#include "libraries/support/scratch_folder.hpp"

namespace sluice {
namespace {

using Local = std::array<int, 2>;
using Choice = Tuning::LocalSizes;

constexpr std::array<Local, 11> candidates{
    {{8, 1}, {32, 1}, {64, 1}, {128, 1}, {256, 1}, {1024, 1}, {8, 8}, {16, 16}, {32, 4}, {64, 4}, {128, 4}}};
constexpr double trial_seconds = 0.25, least_gain = 1.03;
constexpr int confirming_rounds = 5;

/// Unwinds from any trial to tune().
struct Interrupted {};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

class Tuner {
 public:
  Tuner(const System& system, const TuneOptions& options) : system_(system.flattened()), options_(options) {
    for (Section& section : system_.components) {
      if (section.find("when_full") != nullptr) section.set("when_full", "wait");
    }
    // The first run compiles, and the second shows how many frames a trial can afford.
    run({}, 1);
    const Summary sample = run({}, 8);
    if (sample.frames == 0) throw InputError("the system has no frames to tune with");
    frames_ =
        options.frames.value_or(std::max(8.0, trial_seconds * static_cast<double>(sample.frames) / sample.seconds));
    device_ = sample.device;
  }

  const std::string& device() const { return device_; }

  Choice best_for_each_component() const {
    std::map<std::string, double> to_beat;
    for (const auto& [name, seconds] : device_times({})) to_beat[name] = seconds / least_gain;
    if (to_beat.empty()) return {};
    Choice best;
    for (const Local& local : candidates) {
      Choice trial;
      for (const auto& component : to_beat) trial[component.first] = local;
      try {
        for (const auto& [name, seconds] : device_times(trial)) {
          if (seconds >= to_beat[name]) continue;
          to_beat[name] = seconds;
          best[name] = local;
        }
      } catch (const Error&) {
        // Too large for the device or for one of the kernels. A C component finds that out only when it launches.
      }
    }
    return best;
  }

  /// How many times faster the whole system runs with the choice, from alternating runs.
  double gain_of(const Choice& choice) const {
    std::vector<double> gains(confirming_rounds);
    for (double& gain : gains) gain = run({}, frames_).seconds / run(choice, frames_).seconds;
    return median(gains);
  }

 private:
  Summary run(const Choice& choice, std::uint64_t frames) const {
    System system = system_;
    Tuning{.local_sizes = choice}.apply_to(system);
    const ScratchFolder scratch;
    Pipeline pipeline(system, {.out = scratch.path(),
                               .divert_outputs = true,
                               .frames = frames,
                               .registry = options_.registry,
                               .on_warning = [](const std::string&) {}});
    // A run may end before it is asked to stop, or after, with all its frames.
    bool stopped = false;
    Monitor monitor = options_.monitor;
    monitor.should_stop = [&] {
      stopped = stopped || (options_.monitor.should_stop && options_.monitor.should_stop());
      return stopped;
    };
    Summary summary = run_monitored(pipeline, monitor);
    if (monitor.should_stop()) throw Interrupted();
    return summary;
  }

  std::map<std::string, double> device_times(const Choice& choice) const {
    run(choice, 1);
    std::map<std::string, double> times;
    for (const Summary::Step& step : run(choice, frames_).components) {
      const auto section = std::ranges::find(system_.components, step.name, &Section::name);
      if (step.on_device && !is_launched_as_written(*section)) times[step.name] = step.seconds;
    }
    return times;
  }

  System system_;
  const TuneOptions& options_;
  std::uint64_t frames_ = 0;
  std::string device_;
};

}  // namespace

Tuning tune(const System& system, const TuneOptions& options) {
  try {
    const Tuner tuner(system, options);
    const Choice choice = tuner.best_for_each_component();
    const double gain = choice.empty() ? 1 : tuner.gain_of(choice);
    if (gain < least_gain) return {.device = tuner.device()};
    return {.device = tuner.device(), .local_sizes = choice, .gain = gain};
  } catch (const Interrupted&) {
    return {.interrupted = true};
  }
}

}  // namespace sluice
