#pragma once

#include <map>

#include "framework/check/machine.hpp"
#include "framework/kernel/open_device.hpp"

namespace sluice {

/// The real machine, as one pipeline uses it. A device is opened when it is first needed.
class Drivers : public Machine {
 public:
  /// With a context, its devices are all that there is.
  explicit Drivers(Warn warn, cl_context context = nullptr) : warn_(std::move(warn)), context_(context) {}

  const std::vector<Device>& devices() override;
  Compiler& compiler(const Graph::Device& device) override { return open(device).programs(); }
  OpenDevice& open(const Graph::Device& device);

 private:
  Warn warn_;
  cl_context context_;
  std::vector<Device> devices_;
  std::map<std::size_t, OpenDevice> opened_;  ///< By their index in `devices_`
};

}  // namespace sluice
