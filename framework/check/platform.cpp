#include "framework/check/platform.hpp"

#include <fmt/format.h>

#include "adapters/quirks.hpp"
#include "libraries/log/log.hpp"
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

std::optional<Loops> read_loops(const std::string& name) {
  if (name == "auto") return {};
  if (name == "rows" || name == "pixels") return name == "rows" ? Loops::rows : Loops::pixels;
  throw InputError(fmt::format("cannot be \"{}\"{}", name, did_you_mean(name, {"auto", "rows", "pixels"})));
}

void require_usable(const Device& device) {
  const DeviceInfo& info = device.info;
  if (!device.obstacle.empty())
    throw InputError(fmt::format("{} {}, so it cannot run a system", info.name, device.obstacle));
  if (info.opencl < 12) {
    throw InputError(
        fmt::format("{} has OpenCL {}.{}, and a system needs 1.2; only the calls of <sluice/api.h> work on it",
                    info.name, info.opencl / 10, info.opencl % 10));
  }
}

}  // namespace

Platform::Platform(const Section& written, std::size_t device_turn, Machine& machine, Warn warn)
    : machine_(machine), turn_(device_turn), warn_(std::move(warn)) {
  const Section section = with_defaults(written);
  read_keys(section);
  const std::vector<Device>& listed = machine.devices();
  const Setting *wanted = section.find("device"), *memory = section.find("memory");
  const std::size_t own = at(wanted->origin, [&] { return select(wanted->value); });
  if (memory != nullptr) at(memory->origin, [&] { choose_mode(listed[own].info, memory_); });
  number_of(own);
}

void Platform::read_keys(const Section& section) {
  constexpr int max_in_flight = 1024;
  for (const Setting& setting : section.settings) {
    at(setting.origin, [&] {
      if (setting.key == "memory") {
        memory_ = at("memory", [&] { return setting.value.as_string(); });
      } else if (setting.key == "in_flight") {
        in_flight_ = at("in_flight", [&] { return setting.value.as_integer(1, max_in_flight); });
      } else if (setting.key == "fuse") {
        fuses_ = at("fuse", [&] { return setting.value.as_bool(); });
      } else if (setting.key == "resume") {
        resumes_ = at("resume", [&] { return setting.value.as_bool(); });
      } else if (setting.key == "loops") {
        loops_ = at("loops", [&] { return read_loops(setting.value.as_string()); });
      } else if (setting.key != "device") {
        throw InputError(fmt::format("unknown key '{}' in [platform]{}", setting.key,
                                     did_you_mean(setting.key, {"device", "memory", "in_flight", "fuse", "loops"})));
      }
    });
  }
}

std::size_t Platform::select(const Value& wanted) const {
  const std::string name =
      wanted.is<std::int64_t>() ? wanted.to_toml() : at("device", [&] { return wanted.as_string(); });
  return select_device(machine_.devices(), name, warn_, turn_);
}

std::size_t Platform::choose(const Value& wanted) { return number_of(select(wanted)); }

std::size_t Platform::number_of(std::size_t listed_at) {
  const std::vector<Device>& listed = machine_.devices();
  const Device& device = listed[listed_at];
  // A driver that is registered twice lists its devices twice.
  for (std::size_t number = 0; number < chosen_.size(); ++number) {
    if (listed[chosen_[number].listed_at].id == device.id) return number;
  }
  require_usable(device);
  const Mode mode = choose_mode(device.info, memory_);
  log_info(fmt::format("memory mode {} on {}, because {}", mode_name(mode), device.info.name,
                       reason_for_mode(device.info, memory_)));
  if (loops_ == Loops::rows && quirks::miscompiles_loops_along_rows(device.info))
    throw InputError(fmt::format(R"(loops = "rows" gives wrong results on {}; use "pixels")", device.info.platform));
  const Loops usual = quirks::prefers_loops_along_rows(device.info) ? Loops::rows : Loops::pixels;
  chosen_.push_back({device.info, mode, listed_at, device.limits, loops_.value_or(usual)});
  return chosen_.size() - 1;
}

}  // namespace sluice
