#include "adapters/devices.hpp"

#include <CL/cl_ext.h>
#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <cstdio>
#include <functional>
#include <mutex>
#include <span>

#include "adapters/calls.hpp"
#include "adapters/pocl_cache.hpp"
#include "adapters/svm_functions.hpp"
#include "libraries/log/log.hpp"

namespace sluice {
namespace {

template <class T>
T ask(cl_device_id device, cl_device_info what) {
  return SLUICE_QUERY(T, clGetDeviceInfo, device, what);
}

void read_arithmetic(cl_device_id id, DeviceInfo& info) {
  const auto single = ask<cl_device_fp_config>(id, CL_DEVICE_SINGLE_FP_CONFIG);
  constexpr cl_device_fp_config ieee = CL_FP_DENORM | CL_FP_INF_NAN | CL_FP_ROUND_TO_NEAREST;
  info.ieee_float = (single & ieee) == ieee;
  info.ieee_float_divide = info.ieee_float && (single & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  info.ieee_float_fma = info.ieee_float && (single & CL_FP_FMA) != 0;
  info.ieee_double = info.extensions.find("cl_khr_fp64") != std::string::npos;
}

std::string obstacle_of(cl_device_id id) {
  if (ask<cl_bool>(id, CL_DEVICE_AVAILABLE) == CL_FALSE) return "is not available";
  return ask<cl_bool>(id, CL_DEVICE_COMPILER_AVAILABLE) == CL_FALSE ? "has no compiler" : "";
}

Device describe(cl_platform_id platform, cl_device_id id) {
  const auto version = ask<std::string>(id, CL_DEVICE_VERSION);
  DeviceInfo info;
  info.name = ask<std::string>(id, CL_DEVICE_NAME);
  info.platform = SLUICE_QUERY(std::string, clGetPlatformInfo, platform, CL_PLATFORM_NAME);
  info.driver = ask<std::string>(id, CL_DRIVER_VERSION);
  int major = 1, minor = 0;
  std::sscanf(version.c_str(), "OpenCL %d.%d", &major, &minor);
  info.opencl = 10 * major + minor;
  const auto type = ask<cl_device_type>(id, CL_DEVICE_TYPE);
  // A simulator claims every type, and should not pass for a GPU.
  info.kind = (type & CL_DEVICE_TYPE_CPU) != 0   ? DeviceInfo::Kind::cpu
              : (type & CL_DEVICE_TYPE_GPU) != 0 ? DeviceInfo::Kind::gpu
                                                 : DeviceInfo::Kind::other;
  info.extensions = ask<std::string>(id, CL_DEVICE_EXTENSIONS);
  info.compute_units = ask<cl_uint>(id, CL_DEVICE_MAX_COMPUTE_UNITS);
  info.max_group_size = ask<std::size_t>(id, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  std::vector<std::size_t> sides(std::max(3U, ask<cl_uint>(id, CL_DEVICE_MAX_WORK_ITEM_DIMENSIONS)));
  SLUICE_CALL(clGetDeviceInfo, id, CL_DEVICE_MAX_WORK_ITEM_SIZES, sides.size() * sizeof sides[0], sides.data(),
              nullptr);
  info.max_group_sides = {sides[0], sides[1]};
  info.memory_bytes = ask<cl_ulong>(id, CL_DEVICE_GLOBAL_MEM_SIZE);
  info.max_buffer_bytes = ask<cl_ulong>(id, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  info.local_memory_bytes = ask<cl_ulong>(id, CL_DEVICE_LOCAL_MEM_SIZE);
  info.unified_memory = ask<cl_bool>(id, CL_DEVICE_HOST_UNIFIED_MEMORY) != CL_FALSE;
  read_arithmetic(id, info);
  read_svm_support(platform, id, info);
  return {platform, id, info, version, obstacle_of(id), read_limits(id, info)};
}

std::vector<cl_platform_id> find_platforms() {
  cl_uint count = 0;
  const cl_int code = clGetPlatformIDs(0, nullptr, &count);
  if (code != CL_PLATFORM_NOT_FOUND_KHR) check(code, "clGetPlatformIDs");
  if (count == 0) {
    throw DriverError(CL_DEVICE_NOT_FOUND,
                      "no OpenCL driver was found; install your GPU's, or PoCL to run on the CPU (pocl-opencl-icd)");
  }
  std::vector<cl_platform_id> platforms(count);
  SLUICE_CALL(clGetPlatformIDs, count, platforms.data(), nullptr);
  return platforms;
}

std::vector<cl_device_id> find_ids(cl_platform_id platform) {
  cl_uint count = 0;
  const cl_int found = clGetDeviceIDs(platform, CL_DEVICE_TYPE_ALL, 0, nullptr, &count);
  if (found == CL_DEVICE_NOT_FOUND || (found == CL_SUCCESS && count == 0)) return {};
  check(found, "clGetDeviceIDs");
  std::vector<cl_device_id> ids(count);
  SLUICE_CALL(clGetDeviceIDs, platform, CL_DEVICE_TYPE_ALL, count, ids.data(), nullptr);
  return ids;
}

/// Adds the devices that answer, and says in `failures` why any other is left out.
void search_platform(cl_platform_id platform, std::vector<Device>& devices, std::vector<std::string>& failures) {
  std::string name = "an OpenCL platform";
  std::vector<cl_device_id> ids;
  try {
    name = SLUICE_QUERY(std::string, clGetPlatformInfo, platform, CL_PLATFORM_NAME);
    ids = find_ids(platform);
  } catch (const DriverError& error) {
    failures.push_back(fmt::format("{} is left out: {}; check your rights to its device file", name, error.what()));
  }
  if (const std::string cause = ids.empty() ? pocl_cache_obstacle(name) : ""; !cause.empty()) failures.push_back(cause);
  for (cl_device_id id : ids) {
    try {
      devices.push_back(describe(platform, id));
    } catch (const DriverError& error) {
      failures.push_back(fmt::format("a device of {} is left out: {}", name, error.what()));
    }
  }
}

std::string lower(std::string_view text) {
  std::string result(text);
  for (char& c : result) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return result;
}

/// One thing that a wanted device's name may mean.
struct Meaning {
  const char* reason;  ///< Why a device that matches is taken, for the log
  std::function<bool(const DeviceInfo&, std::size_t index)> matches;
};

/// What `wanted` may mean, best first.
std::vector<Meaning> meanings(const std::string& wanted) {
  const auto of_kind = [](DeviceInfo::Kind kind) {
    return [kind](const DeviceInfo& device, std::size_t) { return device.kind == kind; };
  };
  if (wanted == "gpu") return {{"it is the first GPU", of_kind(DeviceInfo::Kind::gpu)}};
  if (wanted == "cpu") return {{"it is the first CPU", of_kind(DeviceInfo::Kind::cpu)}};
  if (wanted == "auto") {
    const auto runs_systems = [](const DeviceInfo& device, std::size_t) { return device.opencl >= 12; };
    const auto is_such_a_gpu = [runs_systems](const DeviceInfo& device, std::size_t index) {
      return device.kind == DeviceInfo::Kind::gpu && runs_systems(device, index);
    };
    return {{"it is the first GPU with OpenCL 1.2", is_such_a_gpu},
            {"it is the first device with OpenCL 1.2, which no usable GPU has", runs_systems},
            {"it is the first device, and no usable one has OpenCL 1.2",
             [](const DeviceInfo&, std::size_t) { return true; }}};
  }
  // Longer numbers are model numbers, as in "4090".
  if (wanted.size() <= 2 && wanted.find_first_not_of("0123456789") == std::string::npos) {
    return {{"it has that index",
             [wanted](const DeviceInfo&, std::size_t index) { return std::to_string(index) == wanted; }}};
  }
  const auto in_name = [wanted](const DeviceInfo& device, std::size_t) {
    return lower(device.name).find(wanted) != wanted.npos;
  };
  const auto in_platform = [wanted](const DeviceInfo& device, std::size_t) {
    const std::string platform = lower(device.platform);
    return platform.find(wanted) != wanted.npos || (wanted == "pocl" && platform.starts_with("portable comp"));
  };
  return {{"its name matches", in_name}, {"its platform's name matches", in_platform}};
}

struct Matches {
  std::vector<std::size_t> equals{};
  const char* reason = "";
};

/// The first match and its equals, among the devices that have no obstacle or else among all.
Matches best_matches(const std::vector<Device>& devices, const std::string& wanted, bool only_usable) {
  for (const auto& [reason, matches] : meanings(wanted)) {
    std::vector<std::size_t> equals;
    for (std::size_t i = 0; i < devices.size(); ++i) {
      const DeviceInfo &device = devices[i].info, &first = devices[equals.empty() ? i : equals[0]].info;
      if (only_usable && !devices[i].obstacle.empty()) continue;
      if (matches(device, i) && device.name == first.name && device.platform == first.platform) equals.push_back(i);
    }
    if (!equals.empty()) return {equals, reason};
  }
  return {};
}

[[noreturn]] void refuse_unmatched(const std::vector<Device>& devices, std::string_view wanted) {
  std::string message = fmt::format("no device matches '{}'; give auto, or an index or part of a name from:", wanted);
  for (std::size_t i = 0; i < devices.size(); ++i) {
    message += fmt::format("\n  {}: {} ({})", i, devices[i].info.name, devices[i].info.platform);
  }
  throw InputError(message);
}

}  // namespace

std::vector<Device> find_devices(const Warn& warn) {
  // Drivers set themselves up at the first query, and PoCL crashes if two threads make it at once.
  static std::mutex first_query;
  std::unique_lock lock(first_query);
  std::vector<Device> devices;
  std::vector<std::string> failures;
  for (cl_platform_id platform : find_platforms()) search_platform(platform, devices, failures);
  lock.unlock();

  if (devices.empty()) {
    if (failures.empty()) failures.emplace_back("PoCL runs on the CPU (pocl-opencl-icd)");
    throw DriverError(CL_DEVICE_NOT_FOUND, fmt::format("no OpenCL driver has a device; {}", fmt::join(failures, "; ")));
  }
  for (const std::string& failure : failures) warn(failure);
  return devices;
}

std::vector<Device> devices_of(cl_context context) {
  std::vector<cl_device_id> ids(SLUICE_QUERY(cl_uint, clGetContextInfo, context, CL_CONTEXT_NUM_DEVICES));
  SLUICE_CALL(clGetContextInfo, context, CL_CONTEXT_DEVICES, std::span(ids).size_bytes(), ids.data(), nullptr);
  std::vector<Device> devices;
  devices.reserve(ids.size());
  for (cl_device_id id : ids) devices.push_back(describe(ask<cl_platform_id>(id, CL_DEVICE_PLATFORM), id));
  return devices;
}

DeviceSurvey survey_devices() {
  DeviceSurvey survey;
  for (const Device& device : find_devices([&](const std::string& text) { survey.warnings.push_back(text); })) {
    survey.devices.push_back(device.info);
    survey.obstacles.push_back(device.obstacle);
  }
  return survey;
}

std::vector<DeviceInfo> list_devices() { return survey_devices().devices; }

std::size_t select_device(const std::vector<Device>& devices, std::string_view wanted, const Warn& warn,
                          std::size_t turn) {
  const Matches usable = best_matches(devices, lower(wanted), true), any = best_matches(devices, lower(wanted), false);
  if (any.equals.empty()) refuse_unmatched(devices, wanted);
  if (const Device& best = devices[any.equals[0]]; !usable.equals.empty() && !best.obstacle.empty())
    warn(fmt::format("{} {}, and is passed over", best.info.name, best.obstacle));

  const auto& [equals, reason] = usable.equals.empty() ? any : usable;
  const std::size_t place = turn % equals.size();
  const DeviceInfo& chosen = devices[equals[place]].info;
  const std::string among = equals.size() == 1 ? "" : fmt::format("; number {} of {} alike", place, equals.size());
  log_info(fmt::format("device '{}' is {} ({}, driver {}): {}{}", wanted, chosen.name, chosen.platform, chosen.driver,
                       reason, among));
  return equals[place];
}

}  // namespace sluice
