#include "adapters/quirks.hpp"

#include "adapters/pocl_cache.hpp"

namespace sluice::quirks {
namespace {

bool is_pocl(const DeviceInfo& device) { return device.platform == "Portable Computing Language"; }
bool is_oclgrind(const DeviceInfo& device) { return device.platform == "Oclgrind"; }

}  // namespace

std::string build_options(const DeviceInfo& device) {
  // Oclgrind's optimiser and inliner make LLVM intrinsics that its interpreter then refuses.
  return is_oclgrind(device) ? " -cl-opt-disable -Dalways_inline=" : "";
}

std::string options_for_images(const DeviceInfo& device) { return is_pocl(device) ? " -D__opencl_c_images=1" : ""; }

bool understates_kernel_group_limit(const DeviceInfo& device) { return device.platform == "NVIDIA CUDA"; }

bool compiles_all_kernels_for_binary(const DeviceInfo& device) { return is_pocl(device); }

std::string name_as_written(const std::string& reported) {
  constexpr std::string_view prefix = "_cl_";
  return reported.starts_with(prefix) ? reported.substr(prefix.size()) : reported;
}

bool prefers_loops_along_rows(const DeviceInfo& device) {
  return is_pocl(device) && device.kind == DeviceInfo::Kind::cpu;
}

std::optional<std::size_t> loop_limit(const DeviceInfo& device) {
  return device.platform == "rusticl" ? std::optional<std::size_t>(65535) : std::nullopt;
}

bool interprets_kernels(const DeviceInfo& device) { return is_oclgrind(device); }

bool miscompiles_loops_along_rows(const DeviceInfo& device) { return device.platform == "rusticl"; }

bool compiles_at_launch(const DeviceInfo& device) { return is_pocl(device); }

std::string hidden_build_failure(const DeviceInfo& device) { return pocl_cache_obstacle(device.platform); }

bool names_whole_source(std::string_view name_in_log) {
  constexpr std::string_view nvidia = "<kernel>", oclgrind = "input.cl";
  return name_in_log == nvidia || name_in_log == oclgrind;
}

}  // namespace sluice::quirks
