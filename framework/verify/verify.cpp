// Runs each variant of a system beside the system as written, frame by frame, so that nothing has to be stored.
#include <fmt/format.h>

#include <sluice/verify.hpp>

#include "framework/verify/difference.hpp"
#include "framework/verify/probed_system.hpp"
#include "libraries/support/scratch_folder.hpp"

namespace sluice::verifying {
namespace {

using Variant = Verification::Variant;
using Verdict = Verification::Verdict;

/// A kernel's own limit on a work-group can be far below its device's, so each size has a smaller one to stand in.
struct WorkSize {
  std::string_view wanted, smaller;
};

/// Unequal in size and shape, and dividing little.
constexpr std::array<WorkSize, 2> other_work_sizes{
    {{"{ local = [13, 3] }", "{ local = [3, 3] }"},
     {"{ global = [128, 32], local = [16, 8] }", "{ global = [128, 32], local = [8, 2] }"}}};

std::vector<Variant> variants_for(const DeviceSurvey& survey, const Plan::Device& own, const VerifyOptions& options) {
  std::vector<Variant> variants;
  for (std::size_t index = 0; index < survey.devices.size(); ++index) {
    const DeviceInfo& device = survey.devices[index];
    const bool is_usable = device.opencl >= 12 && survey.obstacles[index].empty();
    const bool is_own = device.name == own.info.name && device.platform == own.info.platform;
    if (!is_usable || (options.only_own_device && !is_own)) continue;
    for (const std::string& memory : memory_modes(device)) {
      if (options.only_own_memory && memory != own.memory) continue;
      variants.push_back({index, device.name, memory});
      for (const WorkSize& size : other_work_sizes)
        variants.push_back({index, device.name, memory, std::string(size.wanted)});
    }
  }
  return variants;
}

/// Gives variants their verdicts.
class Judge {
 public:
  Judge(const ProbedSystem& system, const VerifyOptions& options) : system_(system), options_(options) {}

  bool was_stopped() const { return stopped_; }

  void judge(Variant& variant) {
    const ScratchFolder scratch;
    std::optional<Pipeline> reference, tried;
    note_failure(variant, [&] {
      reference = system_.as_written(scratch.path() / "reference");
      tried = build_within_limits(variant, scratch.path() / "tried");
    });
    if (options_.on_variant) options_.on_variant(variant);
    if (reference && tried) {
      note_failure(variant, [&] {
        variant.detail = difference(std::move(*reference), std::move(*tried));
        variant.verdict = variant.detail.empty() ? Verdict::same : Verdict::different;
      });
    }
    if (!variant.detail.empty() && system_.unfuses(variant))
      variant.detail += " (with fuse = false and loops = \"pixels\")";
    if (should_stop()) {
      variant.verdict = Verdict::unfinished;
      variant.detail.clear();
    }
    if (options_.on_verdict) options_.on_verdict(variant);
  }

 private:
  static void note_failure(Variant& variant, const std::function<void()>& step) {
    try {
      step();
    } catch (const Error& error) {
      variant.verdict = Verdict::failed;
      variant.detail = error.what();
    }
  }

  bool should_stop() {
    stopped_ = stopped_ || (options_.should_stop && options_.should_stop());
    return stopped_;
  }

  /// Changes the variant's work sizes if a kernel refuses them.
  Pipeline build_within_limits(Variant& variant, const std::filesystem::path& out) const {
    const auto size = std::ranges::find(other_work_sizes, variant.work, &WorkSize::wanted);
    try {
      return system_.varied(variant, out);
    } catch (const InputError&) {
      if (size == other_work_sizes.end()) throw;
    }
    variant.work = size->smaller;
    return system_.varied(variant, out);
  }

  /// Empty if both give the same.
  std::string difference(Pipeline reference, Pipeline tried) {
    while (!should_stop()) {
      const std::optional<Result> expected = reference.pull(ProbedSystem::probe);
      const std::optional<Result> found = tried.pull(ProbedSystem::probe);
      if (!expected) return found ? "it has more frames" : "";
      if (!found) return "it has fewer frames";
      for (const std::string& port : system_.ports()) {
        const auto where =
            first_difference(expected->ports.at(port), found->ports.at(port), options_.ulps, found->frame.first_index);
        if (where) return fmt::format("{}, frame {}: {}", port, found->frame.index, *where);
      }
    }
    return "";
  }

  const ProbedSystem& system_;
  const VerifyOptions& options_;
  bool stopped_ = false;
};

}  // namespace
}  // namespace sluice::verifying

sluice::Verification sluice::verify(const System& system, const VerifyOptions& options) {
  const verifying::ProbedSystem probed(system, options);
  Verification result;
  result.reference = probed.plan().devices[0];
  result.ports = probed.ports();
  result.survey = survey_devices();
  result.variants = verifying::variants_for(result.survey, result.reference, options);
  if (options.on_start) options.on_start(result);

  verifying::Judge judge(probed, options);
  for (Verification::Variant& variant : result.variants) {
    if (!judge.was_stopped()) judge.judge(variant);
  }
  result.interrupted = judge.was_stopped();
  return result;
}
