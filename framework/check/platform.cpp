#include "framework/check/platform.hpp"

#include <fmt/format.h>

#include "libraries/support/errors.hpp"

namespace sluice {

namespace {

/// Loading a file lays the environment over it. In a system built in C++, the environment fills what is not set.
Section with_defaults(Section section) {
  const System environment = System::parse("");
  for (const Setting& setting : environment.platform.settings) {
    if (section.find(setting.key) == nullptr) section.settings.push_back(setting);
  }
  if (section.find("device") == nullptr) section.set("device", "auto");
  return section;
}

}  // namespace

Platform::Platform(const Section& written, std::size_t device_turn, OpenDevices& opened, Warn warn)
    : opened_(opened), turn_(device_turn), warn_(std::move(warn)) {
  constexpr int max_in_flight = 1024;
  const Section section = with_defaults(written);
  for (const Setting& setting : section.settings) {
    at(setting.origin, [&] {
      if (setting.key == "memory") {
        memory_ = at("memory", [&] { return setting.value.as_string(); });
      } else if (setting.key == "in_flight") {
        in_flight_ = at("in_flight", [&] { return setting.value.as_integer(1, max_in_flight); });
      } else if (setting.key != "device") {
        throw InputError(fmt::format("unknown key '{}' in [platform]{}", setting.key,
                                     did_you_mean(setting.key, {"device", "memory", "in_flight"})));
      }
    });
  }
  devices_ = find_devices(warn_);
  const Setting *wanted = section.find("device"), *memory = section.find("memory");
  const Device device = at(wanted->origin, [&] { return select(wanted->value); });
  if (memory != nullptr) at(memory->origin, [&] { choose_mode(device.info, memory_); });
  open(device);
}

const Device& Platform::select(const Value& wanted) const {
  const std::string name =
      wanted.is<std::int64_t>() ? wanted.to_toml() : at("device", [&] { return wanted.as_string(); });
  return devices_[select_device(devices_, name, warn_, turn_)];
}

std::size_t Platform::open(const Value& wanted) { return open(select(wanted)); }

std::size_t Platform::open(const Device& device) {
  for (std::size_t number = 0; number < opened_.size(); ++number) {
    if (opened_[number].context().device().id == device.id) return number;
  }
  const DeviceInfo& info = device.info;
  if (!device.obstacle.empty())
    throw InputError(fmt::format("{} {}, so it cannot run a system", info.name, device.obstacle));
  if (info.opencl < 12) {
    throw InputError(
        fmt::format("{} has OpenCL {}.{}, and a system needs 1.2; only the calls of <sluice/api.h> work on it",
                    info.name, info.opencl / 10, info.opencl % 10));
  }
  opened_.emplace_back(device, choose_mode(info, memory_));
  return opened_.size() - 1;
}

std::vector<Graph::Device> Platform::describe() const {
  std::vector<Graph::Device> described;
  for (const OpenDevice& device : opened_) {
    const Context& context = device.context();
    described.push_back({context.info(), mode_name(context.mode()), context.passages()});
  }
  return described;
}

}  // namespace sluice
