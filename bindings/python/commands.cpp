// The commands that are functions: devices, verify and sample.
#include <nanobind/stl/optional.h>
#include <unistd.h>

#include <atomic>
#include <shared_mutex>
#include <sluice/sample.hpp>

#include "convert.hpp"
#include "host_function.hpp"
#include "parts.hpp"

namespace sluice::python {
namespace {

/// The long calls that are going on. At exit those of daemon threads have to end while Python still works, since
/// their pipelines may be calling it.
struct LongCalls {
  std::shared_mutex going_on;
  std::atomic<bool> are_ending = false;
  pid_t process = ::getpid();
} long_calls;

void end_long_calls() {
  if (::getpid() != long_calls.process) return;
  long_calls.are_ending = true;
  without_gil([] { const std::lock_guard after_all(long_calls.going_on); });
}

/// The caller's side of a long call. Ctrl-C asks the call to stop, and is raised once it has.
class Attendant {
 public:
  std::function<void(const std::string&)> on_warning() { return warnings_.handler(); }

  std::function<bool()> should_stop() {
    return [this] {
      try {
        if (!reason_to_stop_) attend_to_python(warnings_);
      } catch (const nb::python_error&) {
        reason_to_stop_ = std::current_exception();
      }
      return reason_to_stop_ != nullptr || is_overtaken_by_exit();
    };
  }

  void attend(const std::function<void()>& call) {
    without_gil([&] {
      std::shared_lock going_on(long_calls.going_on);
      call();
      going_on.unlock();
      // Half a result must not reach the program.
      while (is_overtaken_by_exit()) ::pause();
    });
    if (reason_to_stop_) std::rethrow_exception(reason_to_stop_);
    warnings_.issue();
  }

 private:
  bool is_overtaken_by_exit() const { return long_calls.are_ending && !began_during_exit_; }

  bool began_during_exit_ = long_calls.are_ending;
  WarningQueue warnings_;
  std::exception_ptr reason_to_stop_;
};

nb::list list_devices_and_warn() {
  DeviceSurvey survey;
  without_gil([&survey] { survey = survey_devices(); });
  WarningQueue warnings;
  nb::list devices;
  for (const std::string& warning : survey.warnings) warnings.handler()(warning);
  for (std::size_t i = 0; i < survey.devices.size(); ++i) {
    devices.append(to_python(survey.devices[i]));
    if (!survey.obstacles[i].empty()) warnings.handler()(survey.devices[i].name + " " + survey.obstacles[i]);
  }
  warnings.issue();
  return devices;
}

nb::dict verify_system(const System& system, const nb::list& runners, std::optional<std::uint64_t> frames,
                       std::uint64_t ulps, bool only_own_device, bool only_own_memory) {
  Attendant attendant;
  const VerifyOptions options{.frames = frames,
                              .ulps = ulps,
                              .only_own_device = only_own_device,
                              .only_own_memory = only_own_memory,
                              .registry = registry_with(runners),
                              .on_warning = attendant.on_warning(),
                              .should_stop = attendant.should_stop()};
  Verification verification;
  attendant.attend([&] { verification = verify(system, options); });
  return to_python(verification);
}

nb::list draw_samples(const nb::bytes& constraints, const nb::dict& keys, const nb::tuple& overrides) {
  Attendant attendant;
  SampleOptions options{.count = nb::cast<std::uint64_t>(keys["n"]),
                        .seed = nb::cast<std::uint64_t>(keys["seed"]),
                        .first = nb::cast<std::uint64_t>(keys["first"]),
                        .retries = nb::cast<std::uint64_t>(keys["retries"]),
                        .columns = strings_of(keys["columns"]),
                        .overrides = overrides_from(overrides),
                        .monitor = {.should_stop = attendant.should_stop()},
                        .on_warning = attendant.on_warning()};
  if (keys.contains("output")) options.output = string_of(keys["output"]);
  const ConstraintOptions reading{.ieee = nb::cast<bool>(keys["ieee"]),
                                  .class_name = string_of(keys["class"]),
                                  .defines = strings_of(keys["defines"]),
                                  .where = strings_of(keys["where"])};
  const std::filesystem::path file = string_of(constraints);
  Samples samples;
  attendant.attend([&] { samples = sample(file, options, reading); });
  if (!samples.summary.failed_checks.empty()) throw CheckFailure(samples.summary.failed_checks.front());

  nb::list columns;
  for (Samples::Column& column : samples.columns)
    columns.append(nb::make_tuple(text_of(column.name), column.is_array, pack(std::move(column.values))));
  return columns;
}

}  // namespace

void bind_commands(nb::module_& module) {
  using namespace nb::literals;
  nb::module_::import_("atexit").attr("register")(nb::cpp_function(end_long_calls));
  module.def("devices", list_devices_and_warn);
  module.def("verify", verify_system, "system"_a, "runners"_a, "frames"_a.none(), "ulps"_a, "only_own_device"_a,
             "only_own_memory"_a);
  module.def("sample", draw_samples);
}

}  // namespace sluice::python
