#pragma once

#include "adapters/devices.hpp"
#include "framework/graph/graph.hpp"
#include "framework/kernel/compiler.hpp"

namespace sluice {

/// All that describing a system asks of the drivers. A test can make one up.
class Machine {
 public:
  virtual ~Machine() = default;

  /// Never empty: throws Error if there is no device.
  virtual const std::vector<Device>& devices() = 0;
  virtual Compiler& compiler(const Graph::Device& device) = 0;
};

}  // namespace sluice
