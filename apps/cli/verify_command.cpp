#include <fmt/format.h>

#include <sluice/verify.hpp>

#include "apps/cli/commands.hpp"

namespace sluice::cli {
namespace {

using Verdict = Verification::Verdict;

void print_heading(const Verification& verification) {
  warn_of_unusable_devices(verification.survey);
  print(fmt::format("Comparing {} ports with the system as written, on {} in {}\n", verification.ports.size(),
                    verification.reference.info.name, verification.reference.memory));
}

/// A stray write can end the process on a CPU driver, and the last line then says which variant made it.
void print_variant(const Verification::Variant& variant) {
  print(fmt::format("  {}, {}, work {}: ", variant.device_name, variant.memory,
                    variant.work.empty() ? "as written" : variant.work));
}

void print_verdict(const Verification::Variant& variant) {
  static const std::map<Verdict, std::string> words{{Verdict::same, "same"},
                                                    {Verdict::different, "DIFFERS at "},
                                                    {Verdict::failed, "FAILED: "},
                                                    {Verdict::unfinished, "interrupted"}};
  print(words.at(variant.verdict) + variant.detail + "\n");
}

}  // namespace

int verify_command(const VerifyFlags& flags) {
  const auto start = [](const Verification& verification) {
    print_heading(verification);
    catch_interrupts();
  };
  const Verification result = verify(flags.system.load(), {.frames = flags.frames,
                                                           .ulps = flags.ulps,
                                                           .only_own_device = !flags.system.overrides.device.empty(),
                                                           .only_own_memory = !flags.system.overrides.memory.empty(),
                                                           .on_start = start,
                                                           .on_variant = print_variant,
                                                           .on_verdict = print_verdict,
                                                           .should_stop = was_interrupted});
  if (result.interrupted) return interrupted;
  const std::size_t different = result.count(Verdict::different), unable = result.count(Verdict::failed);
  print(fmt::format("{} variants: {} the same, {} different, {} failed\n", result.variants.size(),
                    result.count(Verdict::same), different, unable));
  return different != 0 ? differences : unable != 0 ? failed : done;
}

}  // namespace sluice::cli
