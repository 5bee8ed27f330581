#include "adapters/quirks.hpp"

#include "adapters/pocl_cache.hpp"

namespace sluice::quirks {

std::string build_options(const DeviceInfo& device) {
  // Oclgrind's optimiser and inliner make LLVM intrinsics that its interpreter then refuses.
  return device.platform == "Oclgrind" ? " -cl-opt-disable -Dalways_inline=" : "";
}

std::string hidden_build_failure(const DeviceInfo& device) { return pocl_cache_obstacle(device.platform); }

bool names_whole_source(std::string_view name_in_log) {
  constexpr std::string_view nvidia = "<kernel>", oclgrind = "input.cl";
  return name_in_log == nvidia || name_in_log == oclgrind;
}

}  // namespace sluice::quirks
