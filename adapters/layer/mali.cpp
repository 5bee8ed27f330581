// SLUICE_LAYER=mali: an OpenCL 1.2 device, whose only way to SVM is the Arm extension below this stage.
#include <algorithm>
#include <array>
#include <span>
#include <string_view>

#include "stage.h"

namespace sluice::layer::mali {
namespace {

cl_icd_dispatch below;

// A Mali-G72 also has no `double`, and no correctly rounded divide.
constexpr size_t work_group_limit = 256;
constexpr cl_ulong local_memory_limit = 32 << 10, constant_memory_limit = 64 << 10;

std::string without_double(std::string extensions) {
  constexpr std::string_view name = "cl_khr_fp64";
  if (const size_t at = extensions.find(name); at != extensions.npos) extensions.erase(at, name.size());
  return extensions;
}

void limit_number(cl_device_info name, cl_ulong& value) {
  if (name == CL_DEVICE_LOCAL_MEM_SIZE) value = std::min(value, local_memory_limit);
  if (name == CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE) value = std::min(value, constant_memory_limit);
  if (name == CL_DEVICE_SINGLE_FP_CONFIG) value &= ~cl_ulong{CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT};
  if (name == CL_DEVICE_DOUBLE_FP_CONFIG) value = 0;
}

std::string at_most_1_2(const std::string& version) {
  return major_version(version) < 2 ? version : "OpenCL 1.2 (Sluice layer: mali)";
}

void limit_sizes(void* value, size_t bytes) {
  for (size_t& size : std::span(static_cast<size_t*>(value), bytes / sizeof(size_t))) {
    size = std::min(size, work_group_limit);
  }
}

cl_int get_platform_info(cl_platform_id platform, cl_platform_info name, size_t capacity, void* value, size_t* size) {
  if (name >= CL_PLATFORM_HOST_TIMER_RESOLUTION && name <= CL_PLATFORM_EXTENSIONS_WITH_VERSION) return CL_INVALID_VALUE;
  if (name == CL_PLATFORM_VERSION) {
    const std::string version = ask_text(below.clGetPlatformInfo, platform, name);
    if (!version.empty()) return Reply{capacity, value, size}.text(at_most_1_2(version));
  }
  return below.clGetPlatformInfo(platform, name, capacity, value, size);
}

cl_int get_device_info(cl_device_id device, cl_device_info name, size_t capacity, void* value, size_t* size) {
  if (name >= CL_DEVICE_MAX_READ_WRITE_IMAGE_ARGS && name <= CL_DEVICE_LATEST_CONFORMANCE_VERSION_PASSED) {
    return CL_INVALID_VALUE;  // The queries of OpenCL 2.0 and later, CL_DEVICE_SVM_CAPABILITIES among them.
  }
  if (name == CL_DEVICE_VERSION || name == CL_DEVICE_OPENCL_C_VERSION) {
    const std::string version = ask_text(below.clGetDeviceInfo, device, CL_DEVICE_VERSION);
    if (major_version(version) >= 2) {
      return Reply{capacity, value, size}.text(name == CL_DEVICE_VERSION ? at_most_1_2(version) : "OpenCL C 1.2 ");
    }
  }
  if (name == CL_DEVICE_EXTENSIONS)
    return Reply{capacity, value, size}.text(without_double(ask_text(below.clGetDeviceInfo, device, name)));
  size_t written = 0;
  if (cl_int error = below.clGetDeviceInfo(device, name, capacity, value, &written)) return error;
  if (value && (name == CL_DEVICE_MAX_WORK_GROUP_SIZE || name == CL_DEVICE_MAX_WORK_ITEM_SIZES)) {
    limit_sizes(value, written);
  }
  if (value && written == sizeof(cl_ulong)) limit_number(name, *static_cast<cl_ulong*>(value));
  if (size) *size = written;
  return CL_SUCCESS;
}

cl_int get_kernel_work_group_info(cl_kernel kernel, cl_device_id device, cl_kernel_work_group_info name,
                                  size_t capacity, void* value, size_t* size) {
  const cl_int error = below.clGetKernelWorkGroupInfo(kernel, device, name, capacity, value, size);
  if (!error && value && name == CL_KERNEL_WORK_GROUP_SIZE) limit_sizes(value, sizeof(size_t));
  return error;
}

/// A local size within the limit that divides the range. The driver's own choice could pass the limit.
std::array<size_t, 3> choose_local_size(cl_command_queue queue, cl_kernel kernel, std::span<const size_t> global) {
  auto* device = ask<cl_device_id>(below.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
  auto local =
      ask<std::array<size_t, 3>>(get_kernel_work_group_info, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (local[0]) return local;
  size_t room = std::max<size_t>(1, ask<size_t>(get_kernel_work_group_info, kernel, device, CL_KERNEL_WORK_GROUP_SIZE));
  for (size_t d = 0; d < global.size(); d++) {
    local[d] = room;
    while (global[d] % local[d]) local[d]--;
    room /= local[d];
  }
  return local;
}

cl_int enqueue_kernel(cl_command_queue queue, cl_kernel kernel, cl_uint dimensions, const size_t* offset,
                      const size_t* global, const size_t* local, cl_uint wait_count, const cl_event* waits,
                      cl_event* done) {
  auto* device = ask<cl_device_id>(below.clGetCommandQueueInfo, queue, CL_QUEUE_DEVICE);
  if (ask<cl_ulong>(below.clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE) > local_memory_limit)
    return CL_OUT_OF_RESOURCES;
  std::array<size_t, 3> chosen{};
  if (global && dimensions <= chosen.size()) {
    if (!local) {
      chosen = choose_local_size(queue, kernel, {global, dimensions});
      local = chosen.data();
    }
    size_t items = 1;
    for (cl_uint d = 0; d < dimensions; d++) {
      items *= std::min(local[d], work_group_limit + 1);
      if (items == 0 || items > work_group_limit || global[d] % local[d]) return CL_INVALID_WORK_GROUP_SIZE;
    }
  }
  return below.clEnqueueNDRangeKernel(queue, kernel, dimensions, offset, global, local, wait_count, waits, done);
}

cl_command_type arm_command(cl_command_type type) {
  static_assert(CL_COMMAND_SVM_UNMAP - CL_COMMAND_SVM_FREE == CL_COMMAND_SVM_UNMAP_ARM - CL_COMMAND_SVM_FREE_ARM);
  const bool is_svm = type >= CL_COMMAND_SVM_FREE && type <= CL_COMMAND_SVM_UNMAP;
  return is_svm ? type - CL_COMMAND_SVM_FREE + CL_COMMAND_SVM_FREE_ARM : type;
}

/// The extension gives Arm's command types below OpenCL 2.0 only, which is why this is part of the disguise.
cl_int get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value, size_t* size) {
  const cl_int error = below.clGetEventInfo(event, name, capacity, value, size);
  if (!error && value && name == CL_EVENT_COMMAND_TYPE) {
    auto& type = *static_cast<cl_command_type*>(value);
    type = arm_command(type);
  }
  return error;
}

cl_int get_mem_object_info(cl_mem memory, cl_mem_info name, size_t capacity, void* value, size_t* size) {
  if (name == CL_MEM_USES_SVM_POINTER) return CL_INVALID_VALUE;
  return below.clGetMemObjectInfo(memory, name, capacity, value, size);
}

bool asks_for_too_much(const char* options) {
  const std::string_view text = options ? options : "";
  return text.find("-cl-std=CL2") != text.npos || text.find("-cl-std=CL3") != text.npos ||
         text.find("-cl-fp32-correctly-rounded-divide-sqrt") != text.npos;
}

template <class... Rest>
cl_int build_program(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                     Rest... rest) {
  if (asks_for_too_much(options)) return CL_INVALID_BUILD_OPTIONS;
  return below.clBuildProgram(program, count, devices, options, rest...);
}

template <class... Rest>
cl_int compile_program(cl_program program, cl_uint count, const cl_device_id* devices, const char* options,
                       Rest... rest) {
  if (asks_for_too_much(options)) return CL_INVALID_COMPILER_OPTIONS;
  return below.clCompileProgram(program, count, devices, options, rest...);
}

}  // namespace

void add_stage(cl_icd_dispatch& table) {
  below = table;
  table.clGetPlatformInfo = get_platform_info;
  table.clGetDeviceInfo = get_device_info;
  table.clGetKernelWorkGroupInfo = get_kernel_work_group_info;
  table.clEnqueueNDRangeKernel = enqueue_kernel;
  table.clGetEventInfo = get_event_info;
  table.clGetMemObjectInfo = get_mem_object_info;
  table.clBuildProgram = build_program;
  table.clCompileProgram = compile_program;

  const auto refuse = [](auto...) -> cl_int { return CL_INVALID_OPERATION; };
  table.clSVMAlloc = [](auto...) -> void* { return nullptr; };
  table.clSVMFree = [](auto...) {};
  table.clEnqueueSVMFree = refuse;
  table.clEnqueueSVMMemcpy = refuse;
  table.clEnqueueSVMMemFill = refuse;
  table.clEnqueueSVMMap = refuse;
  table.clEnqueueSVMUnmap = refuse;
  table.clEnqueueSVMMigrateMem = refuse;
  table.clSetKernelArgSVMPointer = refuse;
  table.clSetKernelExecInfo = refuse;
}

}  // namespace sluice::layer::mali
