#pragma once

#include <sluice/opencl.h>

#include <array>
#include <sluice/device_info.hpp>

namespace sluice {

/// What a device reports beside its DeviceInfo.
struct DeviceLimits {
  std::size_t max_group_depth = 1;
  bool uneven_groups = false;  ///< From OpenCL C 2.0 on, a group need not divide its range
  std::uint64_t constant_bytes = 0;
  std::size_t constant_arguments = 0;
  std::array<std::size_t, 2> max_image_sides{};  ///< Zeros if it has no images
  /// An image can lie in a buffer if its width is a multiple of this; never if it is 0.
  std::size_t image_width_step = 0;
};

DeviceLimits read_limits(cl_device_id device, const DeviceInfo& info);

}  // namespace sluice
