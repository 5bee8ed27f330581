#pragma once

#include <sluice/export.h>

#include <sluice/device_facts.hpp>
#include <string>
#include <vector>

namespace sluice {

/// Every device of every platform, in the order that an index selects from. Throws Error if there is no driver.
SLUICE_API std::vector<DeviceInfo> list_devices();

/// The devices, with what list_devices() cannot say.
struct DeviceSurvey {
  std::vector<DeviceInfo> devices;
  /// For each device, why it cannot run a system, as in "is not available"; empty if it can.
  std::vector<std::string> obstacles;
  /// One for each platform or device that is left out because its driver failed.
  std::vector<std::string> warnings;
};
SLUICE_API DeviceSurvey survey_devices();

/// The names of the memory modes that a device offers: "das", "svm", "sm".
SLUICE_API std::vector<std::string> memory_modes(const DeviceInfo& device);

}  // namespace sluice
