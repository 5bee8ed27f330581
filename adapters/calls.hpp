// Checked OpenCL calls, and owned handles.
#pragma once

#include <sluice/opencl.h>

#include <memory>
#include <sluice/error.hpp>
#include <string>

namespace sluice {

class DriverError : public Error {
 public:
  DriverError(cl_int code, const std::string& message) : Error(message), code_(code) {}
  cl_int code() const { return code_; }

 private:
  cl_int code_;
};

/// "CL_OUT_OF_RESOURCES (-5)".
std::string error_name(cl_int code);
[[noreturn]] void fail_call(cl_int code, std::string_view call);

inline void check(cl_int code, std::string_view call) {
  if (code != CL_SUCCESS) fail_call(code, call);
}

template <auto release>
struct Releaser {
  template <class T>
  void operator()(T* handle) const {
    release(handle);
  }
};
template <class Raw, auto release>
using Handle = std::unique_ptr<std::remove_pointer_t<Raw>, Releaser<release>>;

using ContextHandle = Handle<cl_context, clReleaseContext>;
using QueueHandle = Handle<cl_command_queue, clReleaseCommandQueue>;
using MemHandle = Handle<cl_mem, clReleaseMemObject>;
using ProgramHandle = Handle<cl_program, clReleaseProgram>;
using KernelHandle = Handle<cl_kernel, clReleaseKernel>;
using SamplerHandle = Handle<cl_sampler, clReleaseSampler>;
using EventHandle = Handle<cl_event, clReleaseEvent>;

/// Calls a function whose last argument takes its error.
template <class Function, class... Arguments>
auto create(std::string_view call, Function function, Arguments... arguments) {
  cl_int code = CL_SUCCESS;
  auto result = function(arguments..., &code);
  check(code, call);
  return result;
}

/// Calls one of the clGet...Info functions.
template <class T, class Function, class... Arguments>
T query(std::string_view call, Function function, Arguments... arguments) {
  T value{};
  if constexpr (std::is_same_v<T, std::string>) {
    std::size_t size = 0;
    check(function(arguments..., 0, nullptr, &size), call);
    value.resize(size + 1);
    check(function(arguments..., size, value.data(), nullptr), call);
    value.resize(value.find('\0'));
  } else {
    check(function(arguments..., sizeof value, &value, nullptr), call);  // NOLINT(bugprone-sizeof-expression)
  }
  return value;
}

}  // namespace sluice

#define SLUICE_CALL(function, ...) ::sluice::check(function(__VA_ARGS__), #function)
#define SLUICE_CREATE(function, ...) ::sluice::create(#function, function, __VA_ARGS__)
#define SLUICE_QUERY(type, function, ...) ::sluice::query<type>(#function, function, __VA_ARGS__)
