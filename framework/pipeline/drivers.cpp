#include "framework/pipeline/drivers.hpp"

namespace sluice {

const std::vector<Device>& Drivers::devices() {
  if (devices_.empty()) devices_ = context_ != nullptr ? devices_of(context_) : find_devices(warn_);
  return devices_;
}

OpenDevice& Drivers::open(const Graph::Device& device) {
  return opened_.try_emplace(device.listed_at, devices()[device.listed_at], device.mode, context_).first->second;
}

}  // namespace sluice
