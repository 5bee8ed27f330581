#include "framework/graph/print.hpp"

#include <fmt/format.h>

namespace sluice {
namespace {

const std::string& port_name(const Graph::Node& node, const PortRef& port) {
  return port.side == PortRef::Side::input ? node.inputs[port.index].name : node.outputs[port.index].name;
}

std::string print_argument(const Graph::Node& node, const PortRef& range, const Launch::Argument& argument) {
  using Kind = Launch::Argument::Kind;
  const std::string& port = port_name(node, argument.port.value_or(range));
  switch (argument.kind) {
    case Kind::port:
      return "port " + port;
    case Kind::width:
      return "width of " + port;
    case Kind::height:
      return "height of " + port;
    case Kind::count:
      return "count of " + port;
    case Kind::frame_index:
      return "index of the frame";
    case Kind::first_index:
      return "index of the first row";
    case Kind::parameter:
      break;
  }
  return "parameter";
}

std::string print_launch(const Graph::Node& node, const Launch& launch) {
  std::string text;
  for (const std::size_t output : launch.zeroed) text += fmt::format("  zero {}\n", node.outputs[output].name);
  text += fmt::format("  launch over {}\n", port_name(node, launch.range));
  for (const Launch::Argument& argument : launch.arguments) {
    text += fmt::format("    {}: {} = {}\n", argument.name, argument.type.name(),
                        print_argument(node, launch.range, argument));
  }
  return text;
}

std::string print_work(const char* key, const std::optional<Range>& sides) {
  if (!sides) return "";
  return fmt::format("  work {} {}\n", key, fmt::join(sides->size.begin(), sides->size.begin() + sides->rank, "x"));
}

std::string print_title(const Graph::Node& node) {
  std::vector<std::string> traits{node.hidden ? "status check" : node.type};
  traits.push_back(node.device ? fmt::format("on device {}", *node.device) : "on the host");
  if (node.constant) traits.emplace_back("constant");
  if (node.frames) traits.push_back(fmt::format("frames {}", *node.frames));
  return fmt::format("{}: {}\n", node.name, fmt::join(traits, ", "));
}

std::string print_node(const Graph& graph, const Graph::Node& node) {
  std::string text = print_title(node);
  for (const auto& [name, from] : node.inputs) {
    if (!from) continue;
    const Graph::Node& producer = graph.nodes[from->node];
    const std::string delay = from->delay == 0 ? "" : fmt::format(", delay {}", from->delay);
    text += fmt::format("  input {} from {}.{}{}\n", name, producer.name, producer.outputs[from->port].name, delay);
  }
  for (const Graph::Output& output : node.outputs)
    text += fmt::format("  output {}: {} {}\n", output.name, output.type.name(), output.shape.name());
  for (const KernelCode& kernel : node.kernels)
    text += fmt::format("  kernel {}{}\n", kernel.entry, kernel.guarded ? "" : ", in whole groups");
  text += print_work("global", node.work.global) + print_work("local", node.work.local);
  return node.launch ? text + print_launch(node, *node.launch) : text;
}

}  // namespace

std::string print_graph(const Graph& graph) {
  std::string text;
  for (std::size_t i = 0; i < graph.devices.size(); ++i)
    text += fmt::format("device {}: {}, {}\n", i, graph.devices[i].info.name, mode_name(graph.devices[i].mode));
  if (const std::optional<RowCut>& rows = graph.rows)
    text += fmt::format("rows: {} from {}, up to {} a frame\n", rows->shard.count, rows->shard.first, rows->batch);
  for (const Graph::Node& node : graph.nodes) text += print_node(graph, node);
  return text;
}

}  // namespace sluice
