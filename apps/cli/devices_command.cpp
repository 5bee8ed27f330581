#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "apps/cli/json.hpp"

namespace sluice::cli {

int devices_command(const DevicesFlags& flags) {
  const DeviceSurvey survey = survey_devices();
  warn_of_unusable_devices(survey);
  const std::vector<DeviceInfo>& devices = survey.devices;
  std::vector<std::vector<std::string>> rows{{"index", "name", "platform", "OpenCL", "memory", "modes"}};
  for (const DeviceInfo& device : devices) {
    rows.push_back({std::to_string(rows.size() - 1), device.name, device.platform, opencl_version(device),
                    bytes_text(device.memory_bytes), fmt::format("{}", fmt::join(memory_modes(device), " "))});
  }
  print(flags.json ? json_of(devices) : columns(rows));
  return done;
}

}  // namespace sluice::cli
