#pragma once

#include <sluice/verify.hpp>

namespace sluice::verifying {

/// A system with its sinks taken out, and one `app_sink` that takes every output port.
class ProbedSystem {
 public:
  static constexpr const char* probe = "sluice verify";

  /// Builds the system as written once, with its warnings. Later builds are silent.
  ProbedSystem(const System& system, const VerifyOptions& options);

  /// Of the system as written.
  const Plan& plan() const { return plan_; }
  /// The probe's inputs, named "component.port".
  const std::vector<std::string>& ports() const { return ports_; }

  /// Whether the variant gives each function a launch of its own, in the loop for pixels. Those with a budget do.
  bool unfuses(const Verification::Variant& variant) const;

  /// Whatever these two still write goes under `out`.
  Pipeline as_written(const std::filesystem::path& out) const;
  Pipeline varied(const Verification::Variant& variant, const std::filesystem::path& out) const;

 private:
  void load_plugins(const RunInfo& run);
  void replace_sinks_with_probe();
  Pipeline build(const System& system, const std::filesystem::path& out) const;

  System system_;
  RunOptions options_;
  Plan plan_;
  bool has_functions_ = false;
  std::vector<std::string> ports_;
};

}  // namespace sluice::verifying
