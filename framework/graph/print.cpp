#include "framework/graph/print.hpp"

#include <fmt/format.h>

namespace sluice {
namespace {

const std::string& port_name(const Graph::Node& node, const PortRef& port) {
  return port.side == PortRef::Side::input ? node.inputs[port.index].name : node.outputs[port.index].name;
}

std::string print_port(const Launch& launch, const Launch::Argument& argument) {
  std::string text = !argument.output ? "input" : argument.input ? "input, updated in place" : "output";
  if (argument.image) text += argument.image->normalized ? ", as a normalized image" : ", as an image";
  if (!argument.output) return argument.may_write ? text + ", on a copy if others read it" : text;
  if (launch.outputs[*argument.output].zeroing == Launch::Zeroing::each_frame) text += ", zeroed each frame";
  return text;
}

std::string print_binding(const Graph::Node& node, const Launch& launch, const Launch::Argument& argument) {
  using Kind = Launch::Argument::Kind;
  const auto measured = [&] { return port_name(node, argument.measured.value_or(launch.range)); };
  switch (argument.kind) {
    case Kind::port:
      return print_port(launch, argument);
    case Kind::width:
      return "width of " + measured();
    case Kind::height:
      return "height of " + measured();
    case Kind::count:
      return "count of " + measured();
    case Kind::frame_index:
      return "index of the frame";
    case Kind::first_index:
      return "index of the first row";
    case Kind::values:
      return fmt::format("{} values", argument.value.as_table()[0].second.as_list().size());
    default:
      return argument.value.to_toml();
  }
}

std::string print_sizes(const char* key, const Value::List& written, const std::vector<std::size_t>* expected) {
  if (expected == nullptr) return written.empty() ? "" : fmt::format(", {} {}", key, Value(written).to_toml());
  return expected->empty() ? "" : fmt::format(", {} {}", key, fmt::join(*expected, "x"));
}

std::string print_range(const Graph::Node& node, const Launch& launch) {
  if (!launch.exact) return "over " + port_name(node, launch.range);
  const Launch::Exact& exact = *launch.exact;
  const std::optional<NDRange>& expected = exact.expected;
  std::string text = "as written" + print_sizes("global", exact.global, expected ? &expected->global : nullptr) +
                     print_sizes("local", exact.local, expected ? &expected->local : nullptr) +
                     print_sizes("offset", exact.offset, expected ? &expected->offset : nullptr);
  if (const std::string repeat = exact.repeat.to_toml(); repeat != "1") text += fmt::format(", {} times", repeat);
  for (const auto& [input, output] : exact.swaps)
    text += fmt::format(", swapping {} and {}", launch.arguments[input].name, launch.arguments[output].name);
  return text;
}

std::string print_launch(const PlanDetails::Kernel& launch) {
  std::string text = fmt::format("  launch {}\n", launch.range);
  for (const auto& [name, type, binding] : launch.arguments)
    text += fmt::format("    {} {}: {}\n", type, name, binding);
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
  if (node.offer != Graph::Offer::in_step)
    traits.emplace_back(node.offer == Graph::Offer::newest ? "newest" : "latest");
  if (node.every != 1) traits.push_back(fmt::format("every {}", node.every));
  if (node.frames) traits.push_back(fmt::format("frames {}", *node.frames));
  return fmt::format("{}: {}\n", node.name, fmt::join(traits, ", "));
}

std::string print_node(const Graph& graph, const Graph::Node& node) {
  std::string text = print_title(node);
  for (const auto& [name, from, image] : node.inputs) {
    if (!from) continue;
    const Graph::Node& producer = graph.nodes[from->node];
    const std::string delay = from->delay == 0 ? "" : fmt::format(", delay {}", from->delay);
    text += fmt::format("  input {} from {}.{}{}\n", name, producer.name, producer.outputs[from->port].name, delay);
  }
  for (const Graph::Output& output : node.outputs)
    text += fmt::format("  output {}: {} {}\n", output.name, output.type.name(), output.shape.name());
  for (const KernelCode& kernel : node.kernels)
    text +=
        fmt::format("  kernel {}{}\n", kernel.entry, kernel.guarded || kernel.as_written ? "" : ", in whole groups");
  if (node.function) {
    for (const FunctionCode::Stage& stage : node.function->stages) text += fmt::format("  function {}\n", stage.entry);
  }
  text += print_work("global", node.work.global) + print_work("local", node.work.local);
  return node.launch ? text + print_launch(describe_launch(node, *node.launch)) : text;
}

}  // namespace

PlanDetails::Kernel describe_launch(const Graph::Node& node, const Launch& launch) {
  PlanDetails::Kernel kernel{node.name, node.kernels.at(0).entry, print_range(node, launch), {}};
  for (const Launch::Argument& argument : launch.arguments) {
    const std::string expected = argument.expected.empty() ? "" : ", which is " + argument.expected;
    kernel.arguments.push_back({argument.name, argument.type, print_binding(node, launch, argument) + expected});
  }
  return kernel;
}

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
