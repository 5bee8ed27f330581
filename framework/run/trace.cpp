#include "framework/run/trace.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "framework/api/buffers.hpp"
#include "framework/kernel/commands.hpp"

namespace sluice {
namespace {

constexpr std::size_t host_process = 1, first_device_process = 2;

std::string json_string(const std::string& text) {
  return nlohmann::json(text).dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

std::int64_t nanoseconds(Clock::duration duration) { return std::chrono::nanoseconds(duration).count(); }

/// OpenCL 1.2 cannot read a device's clock, but a command ends before the host sees it end. The closest try wins.
cl_ulong device_time_at(Clock::time_point moment, OpenDevice& device) {
  Commands commands(device.add_queue(true), true);
  const BufferHandle word = make_buffer(device.context().get(), 4);
  std::int64_t latest = std::numeric_limits<std::int64_t>::min();
  for (int attempt = 0; attempt < 8; ++attempt) {
    commands.clear(word.get(), 4);
    commands.finish();
    const std::int64_t passed = nanoseconds(Clock::now() - moment);
    Enqueued enqueued;
    commands.hand_over(enqueued);
    latest = std::max(latest, static_cast<std::int64_t>(times_of(enqueued.events[0].get()).end) - passed);
  }
  return static_cast<cl_ulong>(latest);
}

}  // namespace

Trace::Trace(const std::filesystem::path& path, const Schedule& schedule, const OpenDevices& devices)
    : steps_(schedule.steps), queues_(schedule.queues), file_(path) {
  file_.write(R"({"displayTimeUnit":"ns","traceEvents":[)");
  name("process_name", host_process, 0, "host");
  for (std::size_t i = 0; i < devices.size(); ++i) {
    device_origins_.push_back(device_time_at(origin_, *devices[i]));
    name("process_name", first_device_process + i, 0, devices[i]->context().info().name);
  }
  for (std::size_t i = 0; i < queues_.all.size(); ++i) {
    name("thread_name", first_device_process + queues_.all[i].device, 1 + i, queues_.all[i].name);
  }
  for (std::size_t i = 0; i < steps_.workers.size(); ++i)
    name("thread_name", host_process, host_track_of_worker(i), steps_.workers[i]);
  for (std::size_t i = 0; i < steps_.all.size(); ++i) {
    quoted_names_.push_back(json_string(steps_.all[i].name));
    if (!steps_.all[i].worker) name("thread_name", host_process, host_track(i), steps_.all[i].name + " push");
  }
}

// Perfetto wants a track's number to be unique across processes.
std::size_t Trace::host_track_of_worker(std::size_t worker) const { return 1 + queues_.all.size() + worker; }

std::size_t Trace::host_track(std::size_t step) const {
  return host_track_of_worker(steps_.all[step].worker.value_or(steps_.workers.size() + step));
}

void Trace::name(const char* what, std::size_t process, std::size_t track, const std::string& text) {
  file_.write(fmt::format(R"({}{{"ph":"M","name":"{}","pid":{},"tid":{},"args":{{"name":{}}}}})",
                          std::exchange(separator_, ",\n"), what, process, track, json_string(text)));
}

void Trace::add(std::size_t step, std::size_t process, std::size_t track, std::uint64_t frame, std::int64_t start_ns,
                std::int64_t duration_ns) {
  const std::string event =
      fmt::format(R"({}{{"ph":"X","name":{},"pid":{},"tid":{},"ts":{:.3f},"dur":{:.3f},"args":{{"frame":{}}}}})",
                  separator_, quoted_names_[step], process, track, start_ns / 1e3, duration_ns / 1e3, frame);
  const std::lock_guard lock(mutex_);
  file_.write(event);
}

void Trace::add_host(std::size_t step, std::uint64_t frame, Clock::time_point start, Clock::time_point end) {
  add(step, host_process, host_track(step), frame, nanoseconds(start - origin_), nanoseconds(end - start));
}

void Trace::add_device(std::size_t step, std::uint64_t frame, CommandTimes times) {
  const std::size_t queue = queues_.of_step[step].usual, device = queues_.all[queue].device;
  add(step, first_device_process + device, 1 + queue, frame,
      static_cast<std::int64_t>(times.start - device_origins_[device]),
      static_cast<std::int64_t>(times.end - times.start));
}

void Trace::commit() {
  file_.write("]}\n");
  file_.commit();
}

}  // namespace sluice
