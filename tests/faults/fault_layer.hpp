// An OpenCL layer for tests: it fails chosen calls, counts calls and live objects, and fakes a few answers. A test
// links this library and also lists it in OPENCL_LAYERS.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>

#pragma GCC visibility push(default)
namespace sluice::faults {

struct Fault {
  enum Kind {
    call,   ///< The call does nothing, and returns CL_OUT_OF_RESOURCES or null.
    event,  ///< The call succeeds, but its command ends in error, as do the commands that wait for it.
  };
  Kind kind;
  std::string function;
  long nth;              ///< Counts from 1.
  bool lasting = false;  ///< Every later call of the function fails too.
};

struct Script {
  std::optional<Fault> fault{};
  std::optional<std::uint64_t> svm_capabilities{};  ///< Until the first start(), $SLUICE_FAKE_SVM.
  bool svm_query_fails = false;
  std::optional<std::string> driver_version{}, device_version{};
  bool platforms_twice = false;
  /// The first `denials` askings of this cl_device_info get CL_FALSE.
  std::uint32_t denied_query = 0;
  std::size_t denials = 0;
};

/// Follows a new script, and counts calls from zero.
void start(const Script& script = {});
/// Whether the script's fault has happened.
bool struck();

using Counts = std::map<std::string, long>;
/// The calls since start(), by function.
Counts calls();
/// The references that the program holds, by kind of object. A kind with none is left out.
Counts live_objects();

}  // namespace sluice::faults
#pragma GCC visibility pop
