// Failed commands are acted out here, because drivers differ in how they pass an error on, and some never do. A failed
// command becomes a marker whose event is reported as failed. If the program asked for no event, the failure falls to
// the next command on that queue, or to clFinish. Once a command has failed to write its data, later kernels claim to
// succeed but do not run: they could crash on that data, and only a program that missed the failure needs them.
#include "fault_layer.hpp"

#include <CL/cl_layer.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstring>
#include <memory>
#include <mutex>
#include <set>
#include <string_view>
#include <tuple>

namespace sluice::faults {
namespace {

constexpr cl_int failure = CL_OUT_OF_RESOURCES;

cl_icd_dispatch below;

struct State {
  std::mutex mutex;
  Script script;
  bool struck = false;
  std::atomic<bool> data_lost = false;
  Counts calls;
  Counts live;
  std::set<cl_event> failed_events;
  std::set<cl_command_queue> failed_queues;
};
State& state = *new State;  // Never destroyed: the driver's threads may call in during exit.

template <class T>
constexpr const char* kind = nullptr;
template <>
constexpr const char* kind<cl_context> = "context";
template <>
constexpr const char* kind<cl_command_queue> = "queue";
template <>
constexpr const char* kind<cl_mem> = "buffer";
template <>
constexpr const char* kind<cl_program> = "program";
template <>
constexpr const char* kind<cl_kernel> = "kernel";
template <>
constexpr const char* kind<cl_event> = "event";

void hold(const char* object, long change) {
  const std::lock_guard lock(state.mutex);
  state.live[object] += change;
  if (state.live[object] == 0) state.live.erase(object);
}

/// Counts a call, and says how it is to fail, if at all.
std::optional<Fault::Kind> count(std::string_view function) {
  const std::lock_guard lock(state.mutex);
  const long nth = ++state.calls[std::string(function)];
  const std::optional<Fault>& fault = state.script.fault;
  if (!fault || fault->function != function || nth < fault->nth || (nth > fault->nth && !fault->lasting)) return {};
  state.struck = true;
  return fault->kind;
}

bool any_failed(cl_uint count, const cl_event* events) {
  const std::lock_guard lock(state.mutex);
  return events && std::any_of(events, events + count, [](cl_event e) { return state.failed_events.contains(e); });
}

template <class Handle>
bool set_failed(std::set<Handle>& failed, Handle handle, bool now) {
  const std::lock_guard lock(state.mutex);
  const bool before = failed.erase(handle);
  if (now) failed.insert(handle);
  return before;
}

template <class Result, class... Args>
Result refuse(cl_int error, [[maybe_unused]] Args... args) {
  if constexpr (std::is_same_v<Result, cl_int>) {
    return error;
  } else {
    const auto last = std::get<sizeof...(Args) - 1>(std::tuple(args...));
    if constexpr (std::is_same_v<decltype(last), cl_int* const>) {
      if (last) *last = error;
    }
    return Result();
  }
}

template <class Wanted, class... Args>
constexpr size_t position() {
  constexpr bool matches[] = {std::is_same_v<Wanted, Args>...};
  return std::find(std::begin(matches), std::end(matches), true) - std::begin(matches);
}

/// Whether an enqueueing call waits. The flag, where there is one, follows the queue or the buffer.
template <class Tuple>
bool blocks(std::string_view name, const Tuple& args) {
  if (name == "clEnqueueSVMMemcpy" || name == "clEnqueueSVMMap") return std::get<1>(args) != 0;
  using Second = std::tuple_element_t<1, Tuple>;
  if constexpr (std::is_same_v<Second, cl_mem> && std::is_same_v<std::tuple_element_t<2, Tuple>, cl_bool>) {
    return std::get<2>(args);
  }
  return false;
}

template <class Result, class... Args>
Result enqueue(std::string_view name, bool fails, Result (*function)(Args...), Args... args) {
  constexpr size_t at = position<const cl_event*, Args...>();
  const std::tuple all(args...);
  const auto [queue, wait_count, waits, done] =
      std::tuple(std::get<0>(all), std::get<at - 1>(all), std::get<at>(all), std::get<at + 1>(all));
  fails |= set_failed(state.failed_queues, queue, false) || any_failed(wait_count, waits);
  if (fails && blocks(name, all)) return refuse<Result>(CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST, args...);

  // Maps, unmaps and frees still run, so that the driver's own books balance.
  const bool moves_no_data = std::ranges::any_of(std::array{"Map", "Unmap", "Free", "Marker", "Barrier"},
                                                 [&](const char* part) { return name.find(part) != name.npos; });
  if (fails && !moves_no_data) state.data_lost = true;
  const bool runs = moves_no_data || !(fails || (state.data_lost && name == "clEnqueueNDRangeKernel"));
  Result result{};
  if constexpr (std::is_same_v<Result, cl_int>) {
    result = runs ? function(args...) : below.clEnqueueMarkerWithWaitList(queue, wait_count, waits, done);
    if (result != CL_SUCCESS) return result;
  } else {
    result = function(args...);
    if (!result) return result;
  }
  if (done) {
    hold("event", 1);
    set_failed(state.failed_events, *done, fails);
  } else if (fails) {
    set_failed(state.failed_queues, queue, true);
  }
  return result;
}

template <class Result, class... Args>
Result call(std::string_view name, Result (*function)(Args...), Args... args) {
  const std::optional<Fault::Kind> fault = count(name);
  using First = std::tuple_element_t<0, std::tuple<Args...>>;
  if constexpr (sizeof...(Args) == 1 && kind<First> != nullptr) {
    // A program can do nothing about a release that fails, so it only claims to.
    if (name.starts_with("clRelease") || (name.starts_with("clRetain") && !fault)) {
      hold(kind<First>, name.starts_with("clRetain") ? 1 : -1);
      const cl_int error = function(args...);
      return fault ? failure : error;
    }
  }
  if (fault == Fault::call) return refuse<Result>(failure, args...);
  if constexpr (position<cl_event*, Args...>() < sizeof...(Args)) {
    return enqueue(name, fault.has_value(), function, args...);
  } else {
    const Result result = function(args...);
    if constexpr (kind<Result> != nullptr) {
      if (result) hold(kind<Result>, 1);
    }
    if constexpr (std::is_same_v<Result, cl_event>) set_failed(state.failed_events, result, false);
    if constexpr (std::is_same_v<Result, cl_command_queue>) set_failed(state.failed_queues, result, false);
    return result;
  }
}

cl_int get_device_info(cl_device_id device, cl_device_info name, size_t capacity, void* value, size_t* size) {
  const auto reply = [&](const void* data, size_t bytes) {
    if (value && capacity < bytes) return CL_INVALID_VALUE;
    if (value) std::memcpy(value, data, bytes);
    if (size) *size = bytes;
    return CL_SUCCESS;
  };
  const std::lock_guard lock(state.mutex);
  Script& script = state.script;
  if (name == script.denied_query && script.denials > 0) {
    --script.denials;
    const cl_bool no = CL_FALSE;
    return reply(&no, sizeof no);
  }
  if (name == CL_DEVICE_SVM_CAPABILITIES && script.svm_query_fails) return CL_INVALID_VALUE;
  if (name == CL_DEVICE_SVM_CAPABILITIES && script.svm_capabilities) return reply(&*script.svm_capabilities, 8);
  const auto reply_text = [&](const std::string& text) { return reply(text.c_str(), text.size() + 1); };
  if (name == CL_DRIVER_VERSION && script.driver_version) return reply_text(*script.driver_version);
  if (name == CL_DEVICE_VERSION && script.device_version) return reply_text(*script.device_version);
  return below.clGetDeviceInfo(device, name, capacity, value, size);
}

cl_int get_platform_ids(cl_uint capacity, cl_platform_id* platforms, cl_uint* count) {
  cl_uint real = 0;
  const cl_int error = below.clGetPlatformIDs(capacity, platforms, &real);
  const std::lock_guard lock(state.mutex);
  const cl_uint listed = state.script.platforms_twice ? 2 * real : real;
  for (cl_uint i = real; i < std::min(listed, capacity); ++i) platforms[i] = platforms[i - real];
  if (count) *count = listed;
  return error;
}

cl_int get_event_info(cl_event event, cl_event_info name, size_t capacity, void* value, size_t* size) {
  const cl_int error = below.clGetEventInfo(event, name, capacity, value, size);
  if (!error && value && name == CL_EVENT_COMMAND_EXECUTION_STATUS && any_failed(1, &event)) {
    if (auto& status = *static_cast<cl_int*>(value); status == CL_COMPLETE) status = failure;
  }
  return error;
}

cl_int wait_for_events(cl_uint count, const cl_event* events) {
  const cl_int error = below.clWaitForEvents(count, events);
  return any_failed(count, events) ? CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST : error;
}

cl_int finish(cl_command_queue queue) {
  const cl_int error = below.clFinish(queue);
  return set_failed(state.failed_queues, queue, false) ? failure : error;
}

using EventCallback = void(CL_CALLBACK*)(cl_event, cl_int, void*);

cl_int set_event_callback(cl_event event, cl_int status, EventCallback callback, void* data) {
  if (!any_failed(1, &event)) return below.clSetEventCallback(event, status, callback, data);
  using Listener = std::pair<EventCallback, void*>;
  const auto tell = [](cl_event ended, cl_int, void* pointer) {
    const std::unique_ptr<Listener> listener(static_cast<Listener*>(pointer));
    listener->first(ended, failure, listener->second);
  };
  return below.clSetEventCallback(event, status, tell, new Listener(callback, data));
}

void* svm_alloc(cl_context context, cl_svm_mem_flags flags, size_t size, cl_uint alignment) {
  void* memory = below.clSVMAlloc(context, flags, size, alignment);
  if (memory) hold("SVM allocation", 1);
  return memory;
}

void svm_free(cl_context context, void* memory) {
  count("clSVMFree");
  below.clSVMFree(context, memory);
  if (memory) hold("SVM allocation", -1);
}

cl_int enqueue_svm_free(cl_command_queue queue, cl_uint count, void* pointers[],
                        void(CL_CALLBACK* callback)(cl_command_queue, cl_uint, void*[], void*), void* data,
                        cl_uint wait_count, const cl_event* waits, cl_event* done) {
  const cl_int error = below.clEnqueueSVMFree(queue, count, pointers, callback, data, wait_count, waits, done);
  if (!error && !callback) hold("SVM allocation", -static_cast<long>(count));
  return error;
}

// clang-format off
#define PLAIN_FUNCTIONS(X) \
  X(clGetPlatformInfo) X(clGetDeviceIDs) X(clGetExtensionFunctionAddressForPlatform) \
  X(clCreateContext) X(clCreateContextFromType) X(clRetainContext) X(clReleaseContext) X(clGetContextInfo) \
  X(clCreateCommandQueue) X(clCreateCommandQueueWithProperties) X(clRetainCommandQueue) X(clReleaseCommandQueue) \
  X(clGetCommandQueueInfo) X(clFlush) \
  X(clCreateBuffer) X(clCreateSubBuffer) X(clCreateImage) X(clRetainMemObject) X(clReleaseMemObject) \
  X(clGetMemObjectInfo) X(clSetMemObjectDestructorCallback) \
  X(clCreateProgramWithSource) X(clCreateProgramWithBinary) X(clBuildProgram) X(clCompileProgram) X(clLinkProgram) \
  X(clRetainProgram) X(clReleaseProgram) X(clGetProgramInfo) X(clGetProgramBuildInfo) \
  X(clCreateKernel) X(clRetainKernel) X(clReleaseKernel) X(clSetKernelArg) X(clGetKernelInfo) X(clGetKernelArgInfo) \
  X(clGetKernelWorkGroupInfo) X(clSetKernelArgSVMPointer) X(clSetKernelExecInfo) \
  X(clCreateUserEvent) X(clSetUserEventStatus) X(clRetainEvent) X(clReleaseEvent) X(clGetEventProfilingInfo) \
  X(clEnqueueNDRangeKernel) X(clEnqueueNativeKernel) X(clEnqueueMarkerWithWaitList) X(clEnqueueBarrierWithWaitList) \
  X(clEnqueueReadBuffer) X(clEnqueueWriteBuffer) X(clEnqueueCopyBuffer) X(clEnqueueFillBuffer) \
  X(clEnqueueReadBufferRect) X(clEnqueueWriteBufferRect) X(clEnqueueCopyBufferRect) X(clEnqueueMigrateMemObjects) \
  X(clEnqueueMapBuffer) X(clEnqueueUnmapMemObject) \
  X(clEnqueueSVMMemcpy) X(clEnqueueSVMMemFill) X(clEnqueueSVMMap) X(clEnqueueSVMUnmap)
// clang-format on

cl_int enqueue_marker(cl_command_queue queue, cl_event* done) {
  const auto marker = [](cl_command_queue on, cl_uint, const cl_event*, cl_event* event) {
    return below.clEnqueueMarker(on, event);
  };
  return call("clEnqueueMarker", +marker, queue, cl_uint{0}, static_cast<const cl_event*>(nullptr), done);
}

void intercept(cl_icd_dispatch& table) {
#define THROUGH(name, function) table.name = [](auto... args) { return call(#name, function, args...); };
#define PLAIN(name) THROUGH(name, below.name)
  PLAIN_FUNCTIONS(PLAIN)
  THROUGH(clGetPlatformIDs, get_platform_ids)
  THROUGH(clGetDeviceInfo, get_device_info)
  THROUGH(clGetEventInfo, get_event_info)
  THROUGH(clWaitForEvents, wait_for_events)
  THROUGH(clFinish, finish)
  THROUGH(clSetEventCallback, set_event_callback)
  THROUGH(clSVMAlloc, svm_alloc)
  THROUGH(clEnqueueSVMFree, enqueue_svm_free)
  table.clEnqueueMarker = enqueue_marker;
  table.clSVMFree = svm_free;
}

}  // namespace

void start(const Script& script) {
  const std::lock_guard lock(state.mutex);
  state.script = script;
  state.struck = state.data_lost = false;
  state.calls.clear();
}

bool struck() {
  const std::lock_guard lock(state.mutex);
  return state.struck;
}

Counts calls() {
  const std::lock_guard lock(state.mutex);
  return state.calls;
}

Counts live_objects() {
  const std::lock_guard lock(state.mutex);
  return state.live;
}

}  // namespace sluice::faults

[[gnu::visibility("default")]] cl_int clGetLayerInfo(cl_layer_info name, size_t, void* value, size_t* size) {
  if (name != CL_LAYER_API_VERSION) return CL_INVALID_VALUE;
  if (value) *static_cast<cl_layer_api_version*>(value) = CL_LAYER_API_VERSION_100;
  if (size) *size = sizeof(cl_layer_api_version);
  return CL_SUCCESS;
}

[[gnu::visibility("default")]] cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch* target, cl_uint* own_entries,
                                                  const cl_icd_dispatch** own_table) {
  using namespace sluice::faults;
  static cl_icd_dispatch table;
  *own_entries = std::min<cl_uint>(entries, sizeof table / sizeof(void*));
  std::memcpy(&below, target, *own_entries * sizeof(void*));
  table = below;
  intercept(table);
  *own_table = &table;
  if (const char* mask = std::getenv("SLUICE_FAKE_SVM")) start({.svm_capabilities = std::stoull(mask)});
  return CL_SUCCESS;
}
