#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>

namespace sluice {

/// What a device reports about itself, as plain data.
struct DeviceInfo {
  enum class Kind { cpu, gpu, other };

  std::string name{};
  std::string platform{};
  std::string driver{};  ///< The driver's version
  int opencl = 12;       ///< Ten times the OpenCL version
  Kind kind = Kind::other;
  std::string extensions{};
  unsigned compute_units = 1;
  std::size_t max_group_size = 1;
  std::array<std::size_t, 2> max_group_sides{1, 1};
  std::uint64_t memory_bytes = 0;
  std::uint64_t max_buffer_bytes = 0;
  std::uint64_t local_memory_bytes = 0;
  bool unified_memory = false;
  std::uint64_t svm = 0;  ///< CL_DEVICE_SVM_CAPABILITIES or Arm's equal of it; 0 for none
  bool arm_svm = false;   ///< SVM is reached through Arm's extension

  /// `float` adds and multiplies as IEEE 754 says, subnormals included.
  bool ieee_float = false;
  /// `float` divide and root are correctly rounded too. Sluice then builds every kernel with the option for it.
  bool ieee_float_divide = false;
  bool ieee_float_fma = false;
  /// `double` is present, and so is exact in all five operations and `fma`.
  bool ieee_double = false;
};

}  // namespace sluice
