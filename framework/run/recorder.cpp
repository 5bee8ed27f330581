#include "framework/run/recorder.hpp"

#include <cmath>

namespace sluice {
namespace {

constexpr double latency_ratio = 1.01;

double seconds(Clock::duration duration) { return std::chrono::duration<double>(duration).count(); }

}  // namespace

void Recorder::add_turn(std::size_t step, std::uint64_t frame, Clock::time_point start, std::size_t bytes) {
  const Clock::time_point end = Clock::now();
  totals_[step].on_host += end - start;
  totals_[step].bytes += bytes;
  if (trace) trace->add_host(step, frame, start, end);
}

void Recorder::add_commands(std::size_t step, std::uint64_t frame, const Enqueued& enqueued) {
  if (!profiled_ || enqueued.events.empty()) return;
  Total& total = totals_[step];
  if (!enqueued.profiled) {
    total.device_ns += total.recent_ns;
    return;
  }
  CommandTimes whole;
  cl_ulong busy = 0;
  for (const EventHandle& event : std::span(enqueued.events).subspan(enqueued.untimed)) {
    const CommandTimes times = times_of(event.get());
    if (times.end == 0) continue;
    busy += times.end - times.start;
    whole = {whole.end == 0 ? times.start : whole.start, std::max(whole.end, times.end)};
  }
  const auto time = static_cast<double>(enqueued.earlier_ns + (enqueued.bracketed ? whole.end - whole.start : busy));
  if (total.device_ns == 0) {
    total.first_ns = time;
  } else {
    total.longest_later_ns = std::max(total.longest_later_ns, time);
  }
  total.device_ns += time;
  total.recent_ns += (time - total.recent_ns) / 8;
  recent_step_ns_ = recent_step_ns_ + (time - recent_step_ns_) / 64;
  if (trace && whole.end != 0) trace->add_device(step, frame, whole);
}

void Recorder::add_latency(Clock::duration latency) {
  ++latencies_[static_cast<int>(std::lround(std::log(std::max(seconds(latency), 1e-9)) / std::log(latency_ratio)))];
}

double Recorder::latency_quantile(double share) const {
  std::uint64_t count = 0, seen = 0;
  for (const auto& bucket : latencies_) count += bucket.second;
  for (const auto& [logarithm, frames] : latencies_) {
    seen += frames;
    if (static_cast<double>(seen) >= share * static_cast<double>(count)) return std::pow(latency_ratio, logarithm);
  }
  return 0;
}

// A first launch that the driver compiles for counts as no longer than any later one.
double Recorder::busy_seconds(std::size_t step) const {
  const Total& total = totals_[step];
  const std::optional<std::size_t>& device = steps_[step].device;
  if (!device || !profiled_) return seconds(total.on_host);
  const bool may_have_compiled =
      quirks::compiles_at_launch(graph_.devices[*device].info) && total.longest_later_ns != 0;
  return (total.device_ns - (may_have_compiled ? std::max(total.first_ns - total.longest_later_ns, 0.0) : 0)) / 1e9;
}

void Recorder::fill(Summary& summary) const {
  double longest = -1;
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    if (step.hidden) continue;
    const double busy = busy_seconds(i);
    if (step.crossing)
      (step.crossing->is_read_map() ? summary.maps : summary.adapters)
          .push_back({step.name, true, busy, totals_[i].bytes});
    for (const std::size_t node : step.nodes)
      summary.components.push_back(
          {graph_.nodes[node].name, step.device.has_value(), busy / static_cast<double>(step.nodes.size())});
    if (busy <= longest) continue;
    longest = busy;
    summary.bottleneck = step.name;
  }
  summary.median_latency_seconds = latency_quantile(0.5);
  summary.p99_latency_seconds = latency_quantile(0.99);
}

}  // namespace sluice
