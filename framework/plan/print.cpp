#include "framework/plan/print.hpp"

#include <fmt/format.h>

namespace sluice {
namespace {

std::string print_crossing(const Plan::Crossing& crossing) {
  return fmt::format("plan: {}, by {}\n", crossing.name, crossing.method == Plan::Method::copy ? "copy" : "map");
}

std::string print_needs(const char* verb, const std::vector<Step::Need>& needs, const std::vector<Step>& steps) {
  std::vector<std::string> names;
  names.reserve(needs.size());
  for (const auto& [step, delay] : needs)
    names.push_back(delay == 0 ? steps[step].name : fmt::format("{} (delay {})", steps[step].name, delay));
  return names.empty() ? "" : fmt::format("; {} {}", verb, fmt::join(names, ", "));
}

}  // namespace

std::string print_plan(const Plan& plan) {
  std::string text;
  for (const Plan::Component& component : plan.components) {
    const std::string place = component.device ? plan.devices[*component.device].info.name : "the host";
    text += fmt::format("plan: {} ({}) on {}\n", component.name, component.type, place);
  }
  for (const Plan::Crossing& crossing : plan.adapters) text += print_crossing(crossing);
  for (const Plan::Crossing& crossing : plan.maps) text += print_crossing(crossing);
  return text + fmt::format("plan: {} frames in flight, in {}{} bytes on devices and {} on the host\n", plan.in_flight,
                            plan.all_shapes_known ? "" : "at least ", plan.device_bytes, plan.host_bytes);
}

std::string print_steps(const Schedule& schedule) {
  const Steps& steps = schedule.steps;
  std::string text;
  for (std::size_t i = 0; i < steps.all.size(); ++i) {
    const Step& step = steps.all[i];
    text += fmt::format("step {}{}: ", step.name, step.hidden ? " (status)" : "");
    text += step.worker ? fmt::format("thread '{}'", steps.workers[*step.worker]) : "the thread that pushes";
    if (step.device) text += fmt::format(", queue '{}'", schedule.queues.all[schedule.queues.of_step[i].usual].name);
    text += print_needs("after", step.needs, steps.all) + print_needs("waits for", step.awaits, steps.all) + "\n";
  }
  return text;
}

}  // namespace sluice
