#include "framework/plan/routes.hpp"

#include <fmt/format.h>

#include "adapters/images.hpp"

namespace sluice {
namespace {

std::optional<Passage> host_passage(const Graph& graph, const Route& route, bool read_on_host) {
  if (route.devices.size() != 1) return Passage::copy;
  const Graph::Device& device = graph.devices[route.devices[0]];
  const Passages passages = passages_of(device.info, device.mode);
  if (route.home) return read_on_host ? std::optional(passages.to_host) : std::nullopt;
  // A write map ends with the upload, and host readers would lose the data with it.
  return passages.to_device == Passage::map && read_on_host ? Passage::copy : passages.to_device;
}

/// The inputs that read a route, on the devices that `on` accepts.
template <class Accept>
std::vector<std::string> readers(const Graph& graph, const Route& route, Accept on) {
  std::vector<std::string> names;
  for (const Graph::Node& node : graph.nodes) {
    for (const auto& [name, from, image] : node.inputs) {
      if (from && from->node == route.node && from->port == route.port && on(node.device)) {
        names.push_back(node.name + "." + name);
      }
    }
  }
  return names;
}

void note_readers(const Graph& graph, Routes& routes) {
  std::vector<std::size_t> readers(routes.all.size());
  for (const Graph::Node& reader : graph.nodes) {
    for (const Graph::Input& input : reader.inputs) {
      if (!input.from) continue;
      const std::size_t index = routes.index_of(*input.from);
      Route& route = routes.all[index];
      route.has_buffer = route.has_buffer || !route.passes_image_to(reader, input);
      route.history = std::max(route.history, input.from->delay);
      route.has_sole_reader = ++readers[index] == 1 && input.from->delay == 0 && !graph.nodes[route.node].constant;
    }
  }
}

}  // namespace

Routes plan_routes(const Graph& graph, const Groups& groups) {
  Routes routes;
  for (std::size_t n = 0; n < graph.nodes.size(); ++n) {
    const Graph::Node& node = graph.nodes[n];
    routes.first_of_node.push_back(routes.all.size());
    for (std::size_t port = 0; port < node.outputs.size(); ++port) {
      const std::optional<ImageUse>& image = node.outputs[port].image;
      routes.all.push_back({.node = n, .port = port, .home = node.device, .image = image, .has_buffer = !image});
      if (node.device) routes.all.back().devices.push_back(*node.device);
    }
  }
  std::vector<bool> read_on_host(routes.all.size());
  for (const Graph::Node& reader : graph.nodes) {
    for (const Graph::Input& input : reader.inputs) {
      if (!input.from) continue;
      const std::size_t index = routes.index_of(*input.from);
      std::vector<std::size_t>& devices = routes.all[index].devices;
      if (!reader.device) read_on_host[index] = true;
      if (reader.device && std::ranges::count(devices, *reader.device) == 0) devices.push_back(*reader.device);
    }
  }
  for (std::size_t i = 0; i < routes.all.size(); ++i)
    routes.all[i].host = host_passage(graph, routes.all[i], read_on_host[i]);
  note_readers(graph, routes);
  for (Route& route : routes.all) route.has_buffer = route.has_buffer && !groups.keeps_inside(route.node, route.port);
  return routes;
}

std::vector<PlanDetails::Conversion> conversions_of(const Graph& graph, const Routes& routes) {
  std::vector<PlanDetails::Conversion> conversions;
  for (std::size_t n = 0; n < graph.nodes.size(); ++n) {
    const Graph::Node& node = graph.nodes[n];
    if (!node.device) continue;
    const auto copies = [&limits = graph.devices[*node.device].limits](const Graph::Output& data) {
      return !can_lie_in_buffer({data.type}, data.shape, limits);
    };
    for (const Graph::Input& input : node.inputs) {
      if (!input.from || !input.image || routes.all[routes.index_of(*input.from)].passes_image_to(node, input))
        continue;
      conversions.push_back(
          {node.name + "." + input.name, true, copies(graph.nodes[input.from->node].outputs[input.from->port])});
    }
    for (std::size_t port = 0; port < node.outputs.size(); ++port) {
      const Graph::Output& output = node.outputs[port];
      if (output.image && routes.all[routes.index_of({n, port})].has_buffer)
        conversions.push_back({node.name + "." + output.name, false, copies(output)});
    }
  }
  return conversions;
}

std::vector<Plan::Crossing> crossings_of(const Graph& graph, const Route& route) {
  std::vector<Plan::Crossing> crossings;
  if (!route.host || route.host == Passage::direct) return crossings;
  const Graph::Node& node = graph.nodes[route.node];
  const std::string from = node.name + "." + node.outputs[route.port].name;
  const auto method = route.host == Passage::map ? Plan::Method::map : Plan::Method::copy;
  for (const std::size_t device : route.devices) {
    if (device == route.home) {
      crossings.push_back({from + " to-host", from, readers(graph, route, [&](auto on) { return on != device; }),
                           Plan::Direction::to_host, method, device});
    } else {
      crossings.push_back({fmt::format("{} to-device{}", from, device == 0 ? "" : fmt::format(" {}", device)), from,
                           readers(graph, route, [&](auto on) { return on == device; }), Plan::Direction::to_device,
                           method, device});
    }
  }
  return crossings;
}

}  // namespace sluice
