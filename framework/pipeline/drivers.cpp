#include "framework/pipeline/drivers.hpp"

namespace sluice {

const std::vector<Device>& Drivers::devices() {
  if (devices_.empty()) devices_ = find_devices(warn_);
  return devices_;
}

std::vector<Signature> Drivers::signatures(const Graph::Device& device, const std::string& source,
                                           const std::string& name) {
  return open(device).programs().signatures(source, name);
}

OpenDevice& Drivers::open(const Graph::Device& device) {
  return opened_.try_emplace(device.listed_at, devices()[device.listed_at], device.mode).first->second;
}

}  // namespace sluice
