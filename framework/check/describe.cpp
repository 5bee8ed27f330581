#include "framework/check/describe.hpp"

#include <fmt/format.h>

#include "framework/check/configure.hpp"
#include "framework/check/connect.hpp"
#include "framework/check/create.hpp"
#include "framework/check/lists.hpp"
#include "framework/check/paths.hpp"
#include "framework/check/rates.hpp"
#include "framework/component/app_ports.hpp"
#include "framework/component/ports.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

/// Brings a Status to the host, and checks it there.
class StatusCheck : public HostComponent {
 public:
  explicit StatusCheck(const Status& status) : check_(check_of(status)) {}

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
  const Graph::Device& device = graph.devices[0];
  RunInfo info{system.path, system.arguments, {}, device.info.name, mode_name(device.mode), options.shard, {}, {}};
  for (const Member& member : members)
    info.components.emplace_back(member.info).input_files = member.declared().input_files;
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

/// Any other sink would write only the later rows, in place of all.
void skip_rows_done(Members& members, const RunInfo& run, Graph& graph) {
  const Member* resumable = nullptr;
  for (const Member& member : members) {
    const bool has_delay = std::ranges::any_of(
        member.node.inputs, [](const Graph::Input& input) { return input.from && input.from->delay != 0; });
    if (has_delay || member.node.every != 1)
      throw InputError(member.place() + ": it depends on earlier frames, so the run cannot be resumed");
    const bool has_results = !member.info.output_paths.empty() || member.instance.as<AppSink>() != nullptr;
    if (has_results && (resumable != nullptr || !member.declared().rows_done))
      throw InputError(
          member.place() +
          ": it would get only the remaining rows; a resumed campaign writes one report, and nothing else");
    if (member.declared().rows_done) resumable = &member;
  }
  if (resumable == nullptr || !graph.rows) throw InputError("only a campaign of rows, with a report, can be resumed");
  const std::uint64_t done = at(resumable->place(), [&] { return resumable->declared().rows_done(run); });
  graph.rows->shard = {graph.rows->shard.first + done, graph.rows->shard.count - done};
  for (Member& member : members) {
    if (member.info.gives_rows) member.node.frames = graph.rows->frames();
  }
}

/// Copies what a component has declared of its kernels into its node.
void describe_kernels(Member& member) {
  for (const detail::KernelState* kernel : member.declared().defined_kernels())
    member.node.kernels.push_back(kernel->code);
  member.node.launch = member.declared().launch;
  member.node.function = member.declared().function;
}

void add_status_checks(Description& described) {
  std::vector<Graph::Node>& nodes = described.graph.nodes;
  const std::size_t visible = nodes.size();
  for (std::size_t node = 0; node < visible; ++node) {
    const Declaration& declared = described.instances[node].declaration();
    for (std::size_t i = 0; i < declared.statuses.size(); ++i) {
      described.instances.emplace_back(std::make_unique<StatusCheck>(*declared.statuses[i]));
      nodes.push_back({.name = nodes[node].name,
                       .type = "",
                       .inputs = {{"status", Graph::Edge{node, declared.outputs.size() + i}}},
                       .constant = nodes[node].constant,
                       .hidden = true,
                       .every = nodes[node].every});
    }
  }
}

}  // namespace

void add_set_flag(RunInfo& info, const std::string& component, const std::string& key, const Value& value) {
  info.arguments.insert(info.arguments.end(), {"--set", fmt::format("{}.{}={}", component, key, value.to_toml())});
}

Description describe_system(const System& system, const RunOptions& options, Machine& machine, const Warn& warn) {
  const System flat = system.flattened();
  Platform platform(flat.platform, options.device_turn, machine, warn);
  Members members = create_members(flat, options, platform, machine, warn);
  connect_members(members);
  require_constants_are_sources(members);

  Description described;
  Graph& graph = described.graph;
  graph.rows = configure_members(members, options);
  graph.devices = platform.devices();
  graph.fuse = platform.fuses();
  graph.in_flight = platform.in_flight();
  graph.drop = drops_frames(members, graph.rows.has_value());
  settle_rates(members, graph.drop);
  graph.frame_limit = options.frames;
  if (!options.frames && has_only_constant_sources(members)) graph.frame_limit = 1;
  described.info = describe_run(system, options, members, graph);
  check_paths(described.info, in_shard(options.trace, options.shard));
  if (platform.resumes()) skip_rows_done(members, described.info, graph);

  for (Member& member : members) {
    describe_kernels(member);
    graph.nodes.push_back(std::move(member.node));
    described.instances.push_back(std::move(member.instance));
  }
  add_length_inputs(graph);
  add_status_checks(described);
  return described;
}

}  // namespace sluice
