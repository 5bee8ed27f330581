// Runs each variant of a system beside the system as written, frame by frame, so that nothing has to be stored.
#include <fmt/format.h>

#include "apps/cli/commands.hpp"
#include "apps/cli/difference.hpp"

namespace sluice::cli {
namespace {

constexpr const char* probe = "sluice verify";

/// A kernel's own limit on a work-group can be far below its device's, so each size has a smaller one to stand in.
struct Work {
  std::string wanted, smaller;
};

/// Unequal in size and shape, and dividing little. The first keeps the system's own.
std::array<Work, 3> work_variants() {
  return {{{},
           {"{ local = [13, 3] }", "{ local = [3, 3] }"},
           {"{ global = [128, 32], local = [16, 8] }", "{ global = [128, 32], local = [8, 2] }"}}};
}

struct Variant {
  std::size_t device;
  std::string memory;
  Work work;
};

void erase_key(Section& section, std::string_view key) {
  std::erase_if(section.settings, [key](const Setting& setting) { return setting.key == key; });
}

class Verifier {
 public:
  Verifier(System system, const VerifyFlags& flags) : system_(std::move(system)), ulps_(flags.ulps) {
    options_.frames = flags.frames;
    options_.divert_outputs = true;
    const Pipeline as_written(system_, options_);
    options_.on_warning = [](const std::string&) {};
    plan_ = as_written.plan();
    // The sinks are left out below, and one of them may be all that names a plugin.
    for (const RunInfo::Member& member : as_written.run_info().components) {
      if (member.input_paths.contains("plugin")) options_.registry.load_plugin(member.input_paths.at("plugin"));
    }
    require_no_app_source(plan_);
    if (plan_.batch != 0) options_.batch = plan_.batch;
    Section sink{probe};
    sink.set("type", "app_sink").set("capacity", 1);
    for (const Plan::Component& component : plan_.components) {
      erase_key(system_[component.name], "when_full");
      if (component.outputs.empty())
        std::erase_if(system_.components, [&](const Section& section) { return section.name == component.name; });
      for (const Plan::Output& output : component.outputs) {
        const std::string& port = ports_.emplace_back(component.name + "." + output.name);
        sink.input(port, port);
      }
    }
    system_.components.push_back(sink);
  }

  const Plan& plan() const { return plan_; }
  std::size_t port_count() const { return ports_.size(); }

  /// Empty if the variant gives the same. `announce` gets the work sizes that are used, before any kernel runs.
  std::string difference(Variant variant, const std::function<void(const Work&)>& announce) const {
    const ScratchFolder scratch;
    Pipeline reference = prepare(system_, scratch.path() / "reference"),
             tried = prepare_within_limits(variant, scratch.path() / "tried");
    announce(variant.work);
    while (!was_interrupted()) {
      const std::optional<Result> expected = reference.pull(probe), found = tried.pull(probe);
      if (!expected || !found) return expected ? "it has fewer frames" : found ? "it has more frames" : "";
      for (const std::string& port : ports_) {
        const auto where =
            first_difference(expected->ports.at(port), found->ports.at(port), ulps_, found->frame.first_index);
        if (where) return fmt::format("{}, frame {}: {}", port, found->frame.index, *where);
      }
    }
    return "";
  }

 private:
  Pipeline prepare(const System& system, const std::filesystem::path& out) const {
    RunOptions options = options_;
    options.out = out;
    return Pipeline(system, options);
  }

  Pipeline prepare_within_limits(Variant& variant, const std::filesystem::path& out) const {
    try {
      return prepare(varied(variant), out);
    } catch (const InputError&) {
      if (variant.work.smaller.empty()) throw;
    }
    variant.work.wanted = variant.work.smaller;
    return prepare(varied(variant), out);
  }

  System varied(const Variant& variant) const {
    System system = system_;
    system.platform.set("device", variant.device).set("memory", variant.memory);
    for (const Plan::Component& component : plan_.components) {
      if (!component.device || component.outputs.empty()) continue;
      Section& section = system[component.name];
      erase_key(section, "device");
      if (variant.work.wanted.empty()) continue;
      erase_key(section, "work");
      section.set("work", Value::parse(variant.work.wanted));
    }
    return system;
  }

  System system_;
  std::uint64_t ulps_;
  RunOptions options_;
  Plan plan_;
  std::vector<std::string> ports_;
};

/// --device and --memory narrow the variants to their own.
std::vector<Variant> variants_for(const DeviceSurvey& survey, const Plan::Device& own, const SystemFlags& flags) {
  std::vector<Variant> variants;
  for (std::size_t index = 0; index < survey.devices.size(); ++index) {
    const DeviceInfo& device = survey.devices[index];
    if (device.opencl < 12 || !survey.obstacles[index].empty() ||
        (!flags.device.empty() && (device.name != own.info.name || device.platform != own.info.platform)))
      continue;
    for (const std::string& memory : memory_modes(device)) {
      if (!flags.memory.empty() && memory != own.memory) continue;
      for (const Work& work : work_variants()) variants.push_back({index, memory, work});
    }
  }
  return variants;
}

}  // namespace

int verify_command(const VerifyFlags& flags) {
  const Verifier verifier(flags.system.load(), flags);
  const Plan::Device& own = verifier.plan().devices[0];
  const DeviceSurvey survey = survey_with_warnings();
  const std::vector<Variant> variants = variants_for(survey, own, flags.system);
  print(fmt::format("Comparing {} ports with the system as written, on {} in {}\n", verifier.port_count(),
                    own.info.name, own.memory));
  catch_interrupts();
  std::size_t different = 0, unable = 0;
  for (const Variant& variant : variants) {
    // A stray write can end the process on a CPU driver, and the last line then says which variant made it.
    bool announced = false;
    const auto announce = [&](const Work& work) {
      if (std::exchange(announced, true)) return;
      print(fmt::format("  {}, {}, work {}: ", survey.devices[variant.device].name, variant.memory,
                        work.wanted.empty() ? "as written" : work.wanted));
    };
    std::string verdict;
    try {
      const std::string difference = verifier.difference(variant, announce);
      different += difference.empty() ? 0 : 1;
      verdict = difference.empty() ? "same" : "DIFFERS at " + difference;
    } catch (const Error& error) {
      ++unable;
      verdict = fmt::format("FAILED: {}", error.what());
    }
    announce(variant.work);
    print((was_interrupted() ? "interrupted" : verdict) + "\n");
    if (was_interrupted()) return interrupted;
  }
  print(fmt::format("{} variants: {} the same, {} different, {} failed\n", variants.size(),
                    variants.size() - different - unable, different, unable));
  return different != 0 ? differences : unable != 0 ? failed : done;
}

}  // namespace sluice::cli
