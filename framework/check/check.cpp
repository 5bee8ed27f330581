#include "framework/check/check.hpp"

#include <fmt/format.h>

#include "framework/check/configure.hpp"
#include "framework/check/connect.hpp"
#include "framework/check/paths.hpp"
#include "framework/kernel/kernel_state.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

using detail::Access;

/// Brings a Status to the host, and checks it there.
class StatusCheck : public HostComponent {
 public:
  explicit StatusCheck(const Status& status) : check_(Access::check(status)) {}

 private:
  void run() override { check_({words_.data(), words_.count()}, frame_info()); }

  Input<std::uint32_t> words_{this, "status"};
  Status::Check check_;
};

/// Frames stay paired, so one source's "drop" holds for all.
bool drops_frames(const Members& members, bool has_rows) {
  std::optional<std::string> policy;
  for (const Member& member : members) {
    const Setting* setting = member.section->find("when_full");
    if (setting == nullptr) continue;
    at(member.place("when_full") + ".when_full", [&] {
      const std::string& given = setting->value.as_string();
      if (given != "wait" && given != "drop")
        throw InputError(fmt::format("cannot be \"{}\"{}", given, did_you_mean(given, {"wait", "drop"})));
      if (!member.node.is_source()) throw InputError("only a source waits or drops");
      if (given == "drop" && (member.node.device || member.node.constant || has_rows)) {
        throw InputError("only a live source on the host drops frames, and never in a system of rows");
      }
      if (policy.value_or(given) != given)
        throw InputError("sources keep their frames paired, so all wait or all drop");
      policy = given;
    });
  }
  return policy == "drop";
}

void require_constants_are_sources(const Members& members) {
  for (const Member& member : members) {
    if (member.node.constant && !member.node.is_source())
      throw InputError(member.place("constant") + ": only a source can be constant");
  }
}

bool has_only_constant_sources(const Members& members) {
  const auto is_live = [](const Member& member) { return member.node.is_source() && !member.node.constant; };
  return members[0].node.is_source() && std::ranges::none_of(members, is_live);
}

RunInfo describe_run(const System& system, const RunOptions& options, const Members& members, const Graph& graph) {
  RunInfo info{
      system.path, system.arguments, {}, graph.devices[0].info.name, graph.devices[0].memory, options.shard, {}, {}};
  for (const Member& member : members)
    info.components.emplace_back(member.info).input_files = member.state().input_files;
  // What a program has set in a system that came from a file.
  const bool was_loaded =
      std::ranges::any_of(system.components, [](const Section& one) { return !one.origin.empty(); });
  for (const Section& section : system.components) {
    for (const Setting& setting : section.settings) {
      if (was_loaded && setting.origin.empty()) add_set_flag(info, section.name, setting.key, setting.value);
    }
  }
  const auto first = std::ranges::find(info.components, true, &RunInfo::Member::gives_rows);
  if (graph.rows) {
    info.all_rows = first->rows;
    info.shard_rows = {first->rows.first + graph.rows->shard.first, graph.rows->shard.count};
  }
  return info;
}

void add_status_checks(Checked& checked) {
  const std::size_t visible = checked.components.size();
  for (std::size_t node = 0; node < visible; ++node) {
    const detail::ComponentState& state = Access::state(*checked.components[node]);
    for (std::size_t i = 0; i < state.statuses.size(); ++i) {
      checked.components.push_back(std::make_unique<StatusCheck>(*state.statuses[i]));
      checked.graph.nodes.push_back({.name = state.name,
                                     .type = "",
                                     .inputs = {{"status", Graph::Edge{node, state.outputs.size() + i}}},
                                     .constant = checked.graph.nodes[node].constant,
                                     .hidden = true});
    }
  }
}

}  // namespace

void add_set_flag(RunInfo& info, const std::string& component, const std::string& key, const Value& value) {
  info.arguments.insert(info.arguments.end(), {"--set", fmt::format("{}.{}={}", component, key, value.to_toml())});
}

Checked check_system(const System& system, const RunOptions& options, OpenDevices& devices, const Warn& warn) {
  Platform platform(system.platform, options.device_turn, devices, warn);
  Members members = create_members(system, options, platform, warn);
  connect_members(members);
  require_constants_are_sources(members);

  Checked checked;
  Graph& graph = checked.graph;
  graph.rows = configure_members(members, options);
  graph.devices = platform.describe();
  graph.in_flight = platform.in_flight();
  graph.drop = drops_frames(members, graph.rows.has_value());
  graph.frame_limit = options.frames;
  if (!options.frames && has_only_constant_sources(members)) graph.frame_limit = 1;
  checked.info = describe_run(system, options, members, graph);
  check_paths(checked.info, in_shard(options.trace, options.shard));

  for (Member& member : members) {
    for (detail::KernelState* kernel : member.state().kernels) at(member.place("work"), [&] { kernel->build(); });
    graph.nodes.push_back(std::move(member.node));
    checked.components.push_back(std::move(member.component));
  }
  add_status_checks(checked);
  return checked;
}

}  // namespace sluice
