#include "adapters/limits.hpp"

#include "adapters/calls.hpp"

namespace sluice {
namespace {

// Later than OpenCL 1.2, whose header has no names for them.
constexpr cl_device_info image_pitch_alignment = 0x104A, non_uniform_work_group_support = 0x1065;

/// For a feature that a device lacks if the query fails.
cl_uint optional_number(cl_device_id device, cl_device_info what) {
  cl_uint number = 0;
  return clGetDeviceInfo(device, what, sizeof number, &number, nullptr) == CL_SUCCESS ? number : 0;
}

std::size_t max_group_depth(cl_device_id device) {
  const auto dimensions = SLUICE_QUERY(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS);
  std::vector<std::size_t> sides(std::max(3U, dimensions), 1);
  SLUICE_CALL(clGetDeviceInfo, device, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides.size() * sizeof sides[0], sides.data(),
              nullptr);
  return sides[2];
}

}  // namespace

DeviceLimits read_limits(cl_device_id device, const DeviceInfo& info) {
  const bool is_version_2 = info.opencl >= 20 && info.opencl < 30;
  DeviceLimits limits;
  limits.max_group_depth = max_group_depth(device);
  limits.uneven_groups =
      is_version_2 || (info.opencl >= 30 && optional_number(device, non_uniform_work_group_support) != 0);
  limits.constant_bytes = SLUICE_QUERY(cl_ulong, clGetDeviceInfo, device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  limits.constant_arguments = SLUICE_QUERY(cl_uint, clGetDeviceInfo, device, CL_DEVICE_MAX_CONSTANT_ARGS);
  if (SLUICE_QUERY(cl_bool, clGetDeviceInfo, device, CL_DEVICE_IMAGE_SUPPORT) == CL_FALSE) return limits;
  limits.max_image_sides = {SLUICE_QUERY(std::size_t, clGetDeviceInfo, device, CL_DEVICE_IMAGE2D_MAX_WIDTH),
                            SLUICE_QUERY(std::size_t, clGetDeviceInfo, device, CL_DEVICE_IMAGE2D_MAX_HEIGHT)};
  if (is_version_2 || info.extensions.find("cl_khr_image2d_from_buffer") != std::string::npos)
    limits.image_width_step = optional_number(device, image_pitch_alignment);
  return limits;
}

}  // namespace sluice
