#include "framework/plan/planner.hpp"

#include "framework/graph/print.hpp"

namespace sluice {
namespace {

/// The length of the run, if the options or a source tell it.
std::optional<std::uint64_t> frames_of(const Graph& graph) {
  std::optional<std::uint64_t> frames = graph.frame_limit;
  for (const Graph::Node& node : graph.nodes) {
    if (node.frames) frames = std::min(*node.frames, frames.value_or(*node.frames));
  }
  return frames;
}

Plan::Component describe(const Graph& graph, const Graph::Node& node) {
  Plan::Component component{node.name, node.type, node.device, node.constant, {}, {}};
  for (const auto& [name, from, image] : node.inputs) {
    if (!from) continue;
    const Graph::Node& producer = graph.nodes[from->node];
    component.inputs.push_back({name, producer.name + "." + producer.outputs[from->port].name, from->delay});
  }
  for (const Graph::Output& output : node.outputs) {
    if (!output.hidden) component.outputs.push_back({output.name, output.type, output.shape});
  }
  return component;
}

Plan describe(const Graph& graph, const Steps& steps, const Storage& storage) {
  Plan plan;
  for (const Graph::Device& device : graph.devices) plan.devices.push_back({device.info, mode_name(device.mode)});
  for (const Graph::Node& node : graph.nodes) {
    if (node.hidden) continue;
    const Plan::Component& component = plan.components.emplace_back(describe(graph, node));
    for (const Plan::Output& output : component.outputs) plan.all_shapes_known &= output.shape.known();
  }
  for (const Step& step : steps.all) {
    if (!step.crossing || step.hidden) continue;
    (step.crossing->is_read_map() ? plan.maps : plan.adapters).push_back(*step.crossing);
  }
  plan.frames = frames_of(graph);
  if (graph.rows) {
    plan.rows = graph.rows->shard.count;
    plan.batch = graph.rows->batch;
  }
  plan.in_flight = storage.in_flight;
  plan.device_bytes = storage.device_bytes;
  plan.host_bytes = storage.host_bytes;
  return plan;
}

std::size_t launches_of(const Graph::Node& node) {
  if (!node.device || node.constant) return 0;
  return node.launch && node.launch->exact ? node.launch->exact->expected_launches
                                           : std::max<std::size_t>(node.kernels.size(), 1);
}

PlanDetails details_of(const Graph& graph, const Schedule& schedule) {
  PlanDetails details{.kernels = {}, .conversions = conversions_of(graph, schedule.routes), .groups = {}};
  for (const Step& step : schedule.steps.all) {
    if (step.crossing) continue;
    const Graph::Node& node = graph.nodes[step.node];
    const bool is_fused_each_frame = step.group && node.device && !node.constant;
    details.launches += is_fused_each_frame
                            ? passes_of(graph, schedule.groups.all[*step.group], graph.devices[*node.device])
                            : launches_of(node);
    if (node.launch) details.kernels.push_back(describe_launch(node, *node.launch));
    if (!step.group) continue;
    std::vector<std::string>& names = details.groups.emplace_back();
    for (const std::size_t member : step.nodes) names.push_back(graph.nodes[member].name);
  }
  return details;
}

}  // namespace

Schedule plan_schedule(const Graph& graph, Timing timing) {
  Schedule schedule;
  schedule.groups = plan_groups(graph);
  schedule.routes = plan_routes(graph, schedule.groups);
  schedule.steps = plan_steps(graph, schedule.groups, schedule.routes);
  schedule.queues = plan_queues(schedule.steps, timing);
  schedule.storage =
      plan_storage(graph, schedule.routes, plan_sharing(graph, schedule.routes, schedule.steps), frames_of(graph));
  schedule.plan = describe(graph, schedule.steps, schedule.storage);
  schedule.details = details_of(graph, schedule);
  return schedule;
}

}  // namespace sluice
