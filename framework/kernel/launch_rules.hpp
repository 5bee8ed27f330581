#pragma once

#include "adapters/limits.hpp"
#include "framework/kernel/source.hpp"

namespace sluice {

/// What one kernel's launches may be on one device. It calls no driver. Each check throws InputError.
class LaunchRules {
 public:
  LaunchRules(Signature kernel, const std::string& options, DeviceInfo device, const DeviceLimits& limits);

  /// With the group that the kernel requires, if the range has none.
  NDRange checked(NDRange range) const;
  void check_group(const std::vector<std::size_t>& local) const;
  /// `argument_bytes` is what all its `local` arguments take.
  void check_local_memory(std::uint64_t argument_bytes) const;
  void check_constant_memory(std::uint64_t bytes) const;

 private:
  Signature kernel_;
  DeviceInfo device_;
  DeviceLimits limits_;
  bool allows_uneven_groups_;
};

}  // namespace sluice
