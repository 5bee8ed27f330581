#pragma once

#include "adapters/devices.hpp"
#include "framework/graph/graph.hpp"
#include "framework/kernel/signature.hpp"

namespace sluice {

/// All that describing a system asks of the drivers. A test can make one up.
class Machine {
 public:
  virtual ~Machine() = default;

  /// Never empty: throws Error if there is no device.
  virtual const std::vector<Device>& devices() = 0;
  /// The kernels of a source, as that device's compiler reads them. `name` stands for the source in the log.
  virtual std::vector<Signature> signatures(const Graph::Device& device, const std::string& source,
                                            const std::string& name) = 0;
};

}  // namespace sluice
