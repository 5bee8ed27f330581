// Graphs made by hand, for devices that are not present.
#pragma once

#include "framework/graph/graph.hpp"

namespace sluice::test {

inline constexpr std::optional<std::size_t> host;

inline Graph::Device absent_device(bool unified, Mode mode) {
  const DeviceInfo info{
      .name = "absent", .memory_bytes = 64 << 20, .max_buffer_bytes = 16 << 20, .unified_memory = unified};
  return {info, mode};
}

/// A node has one output, unless it reads something on the host.
inline void add(Graph& graph, const std::string& name, std::optional<std::size_t> device,
                const std::vector<std::size_t>& producers) {
  Graph::Node& node = graph.nodes.emplace_back(Graph::Node{name, "test", device});
  for (const std::size_t producer : producers) node.inputs.push_back({"in", Graph::Edge{producer, 0}});
  if (device || producers.empty()) node.outputs.push_back({"out", element_type_of<gray8>, Shape::image(1024, 1024)});
}

inline Graph vision(std::vector<Graph::Device> devices) {
  Graph graph{std::move(devices)};
  add(graph, "left", host, {});
  add(graph, "right", host, {});
  add(graph, "merger", 0, {0, 1});
  add(graph, "filter", graph.devices.size() - 1, {2});
  add(graph, "manager", host, {3});
  add(graph, "logger", host, {3});
  return graph;
}

}  // namespace sluice::test
