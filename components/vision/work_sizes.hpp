// How the vision kernels are spread over a frame.
#pragma once

#include <sluice/component.hpp>

namespace sluice::vision {

constexpr std::size_t divide_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

/// A CPU runs a group as one loop, best along a row. A GPU wants a few warps, and less idle at a narrow frame's edge.
inline void prefer_row_groups(Kernel& kernel, const DeviceInfo& device) {
  if (device.kind == DeviceInfo::Kind::cpu) {
    kernel.prefer_local(128, 1);
  } else {
    kernel.prefer_local(32, 4);
  }
}

}  // namespace sluice::vision
