// Finding devices, and picking one.
#pragma once

#include <sluice/opencl.h>

#include <functional>
#include <sluice/device_info.hpp>
#include <string_view>

#include "adapters/limits.hpp"

namespace sluice {

struct Device {
  cl_platform_id platform = nullptr;
  cl_device_id id = nullptr;
  DeviceInfo info{};
  std::string version{};   ///< CL_DEVICE_VERSION, whole
  std::string obstacle{};  ///< Why it cannot run a system, to follow its name; empty if it can
  DeviceLimits limits{};
};

using Warn = std::function<void(const std::string&)>;

/// Never empty: throws Error if there is no driver or no device. Warns of what it leaves out because its driver failed.
std::vector<Device> find_devices(const Warn& warn);

/// The devices of a context that a caller made.
std::vector<Device> devices_of(cl_context context);

/// `wanted` is "auto", "gpu", "cpu", an index, or part of a device's or platform's name. A match with an obstacle is
/// taken only if there is no other, and is otherwise passed over with a warning. Of several matches with the first
/// one's name and platform, `turn` picks one. Throws an InputError that lists the devices.
std::size_t select_device(const std::vector<Device>& devices, std::string_view wanted, const Warn& warn,
                          std::size_t turn = 0);

}  // namespace sluice
