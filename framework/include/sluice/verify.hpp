// Looking for results that depend on the device, the memory mode or the work sizes.
#pragma once

#include <algorithm>
#include <sluice/pipeline.hpp>

namespace sluice {

struct Verification {
  enum class Verdict {
    same,
    different,
    failed,     ///< It could not be run
    unfinished  ///< It is still to run, or was stopped
  };
  /// One way to run the system.
  struct Variant {
    std::size_t device = 0;  ///< Into `survey.devices`
    std::string device_name{}, memory{};
    std::string work{};  ///< Every device component's `work`, as TOML; empty for the system's own
    Verdict verdict = Verdict::unfinished;
    std::string detail{};  ///< The first port, frame and element that differ, or the error
  };

  Plan::Device reference{};          ///< Where the system runs as written
  std::vector<std::string> ports{};  ///< Those that are compared, as "component.port"
  DeviceSurvey survey{};             ///< It says why a device has no variants
  std::vector<Variant> variants{};
  bool interrupted = false;

  std::size_t count(Verdict verdict) const {
    return static_cast<std::size_t>(std::ranges::count(variants, verdict, &Variant::verdict));
  }
  bool all_same() const { return count(Verdict::same) == variants.size(); }
};

/// Any callback may be empty.
struct VerifyOptions {
  std::optional<std::uint64_t> frames{};  ///< Compare only so many
  /// Forgive floats that are at most so many values apart. Above 0, the two zeros are equal, and so are all NaNs.
  std::uint64_t ulps = 0;
  bool only_own_device = false;  ///< Keep to devices with the name and platform of the system's own
  bool only_own_memory = false;  ///< Keep to the system's own memory mode
  Registry registry = builtin_components();

  /// Takes the warnings about the system as written, in place of the log on standard error.
  std::function<void(const std::string&)> on_warning{};
  /// When the variants are known, before the first.
  std::function<void(const Verification&)> on_start{};
  /// Before a variant's kernels run. On a CPU driver, one that writes out of bounds can end the process.
  std::function<void(const Verification::Variant&)> on_variant{};
  /// After each on_variant().
  std::function<void(const Verification::Variant&)> on_verdict{};
  /// Asked between frames, until it says yes.
  std::function<bool()> should_stop{};
};

/// Runs each variant beside the system as written, and compares every output port. Sinks are left out and no file is
/// written. Throws if the system as written cannot be built; a variant's error is its verdict.
SLUICE_API Verification verify(const System& system, const VerifyOptions& options = {});

}  // namespace sluice
