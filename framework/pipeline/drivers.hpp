#pragma once

#include <map>

#include "framework/check/machine.hpp"
#include "framework/kernel/open_device.hpp"

namespace sluice {

/// The real machine, as one pipeline uses it. A device is opened when it is first needed.
class Drivers : public Machine {
 public:
  explicit Drivers(Warn warn) : warn_(std::move(warn)) {}

  const std::vector<Device>& devices() override;
  std::vector<Signature> signatures(const Graph::Device& device, const std::string& source,
                                    const std::string& name) override;
  OpenDevice& open(const Graph::Device& device);

 private:
  Warn warn_;
  std::vector<Device> devices_;
  std::map<std::size_t, OpenDevice> opened_;  ///< By their index in `devices_`
};

}  // namespace sluice
