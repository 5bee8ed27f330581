#include "framework/verify/probed_system.hpp"

#include <sluice/monitor.hpp>

#include "framework/system/keys.hpp"

namespace sluice::verifying {
namespace {

void erase_key(Section& section, std::string_view key) {
  std::erase_if(section.settings, [key](const Setting& setting) { return setting.key == key; });
}

}  // namespace

ProbedSystem::ProbedSystem(const System& system, const VerifyOptions& options)
    : system_(system.flattened()),
      options_{.divert_outputs = true,
               .frames = options.frames,
               .registry = options.registry,
               .on_warning = options.on_warning} {
  const Pipeline whole(system_, options_);
  options_.on_warning = [](const std::string&) {};
  plan_ = whole.plan();
  has_functions_ = !whole.plan_details().groups.empty();
  load_plugins(whole.run_info());
  require_no_app_source(plan_);
  // Another device would choose another batch, and the frames would not line up.
  if (plan_.batch != 0) options_.batch = plan_.batch;
  replace_sinks_with_probe();
}

/// A sink may be all that names a plugin.
void ProbedSystem::load_plugins(const RunInfo& run) {
  for (const RunInfo::Member& member : run.components) {
    if (member.input_paths.contains("plugin")) options_.registry.load_plugin(member.input_paths.at("plugin"));
  }
}

void ProbedSystem::replace_sinks_with_probe() {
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

bool ProbedSystem::unfuses(const Verification::Variant& variant) const {
  return has_functions_ && !variant.work.empty() &&
         find_entry(Value::parse(variant.work).as_table(), "global") != nullptr;
}

Pipeline ProbedSystem::as_written(const std::filesystem::path& out) const { return build(system_, out); }

Pipeline ProbedSystem::varied(const Verification::Variant& variant, const std::filesystem::path& out) const {
  System system = system_;
  system.platform.set("device", variant.device).set("memory", variant.memory);
  if (unfuses(variant)) system.platform.set("fuse", false).set("loops", "pixels");
  for (const Plan::Component& component : plan_.components) {
    if (!component.device || component.outputs.empty()) continue;
    Section& section = system[component.name];
    erase_key(section, "device");
    if (variant.work.empty() || is_launched_as_written(section)) continue;
    erase_key(section, "work");
    section.set("work", Value::parse(variant.work));
  }
  return build(system, out);
}

Pipeline ProbedSystem::build(const System& system, const std::filesystem::path& out) const {
  RunOptions options = options_;
  options.out = out;
  return Pipeline(system, options);
}

}  // namespace sluice::verifying
