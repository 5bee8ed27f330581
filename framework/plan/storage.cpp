#include "framework/plan/storage.hpp"

#include <fmt/format.h>

#include <numeric>

#include "adapters/images.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

constexpr std::uint64_t mebibyte = 1 << 20;

struct Bytes {
  std::vector<std::uint64_t> devices;
  std::uint64_t host = 0;

  std::uint64_t on_devices() const { return std::accumulate(devices.begin(), devices.end(), std::uint64_t{0}); }
};

/// Of one frame, beside its buffer. Throws InputError if the device cannot have the image.
std::uint64_t image_bytes(const Graph::Device& device, const Graph::Output& data, ImageUse use, bool has_buffer) {
  const ImageKind kind{data.type, use.normalized};
  check_image(kind, data.shape, device.info, device.limits);
  return has_buffer && can_lie_in_buffer(kind, data.shape, device.limits) ? 0
                                                                          : data.shape.count() * kind.stored_bytes();
}

/// An output's image is in every frame. One that is made for an input is its reader's, and is kept once.
void add_images(const Graph& graph, const Routes& routes, std::size_t frames, Bytes& bytes) {
  for (const Route& route : routes.all) {
    if (!route.image || !route.home) continue;
    const Graph::Node& node = graph.nodes[route.node];
    const Graph::Output& output = node.outputs[route.port];
    const Graph::Device& device = graph.devices[*route.home];
    const ImageUse use = *route.image;
    const auto size =
        at(node.name + "." + output.name, [&] { return image_bytes(device, output, use, route.has_buffer); });
    bytes.devices[*route.home] += size * (node.constant ? 1 : frames);
  }
  for (const Graph::Node& node : graph.nodes) {
    for (const Graph::Input& input : node.inputs) {
      if (!input.from || !input.image || !node.device) continue;
      if (routes.all[routes.index_of(*input.from)].passes_image_to(node, input)) continue;
      const Graph::Output& data = graph.nodes[input.from->node].outputs[input.from->port];
      const Graph::Device& device = graph.devices[*node.device];
      const ImageUse use = *input.image;
      bytes.devices[*node.device] +=
          at(node.name + "." + input.name, [&] { return image_bytes(device, data, use, true); });
    }
  }
}

Bytes bytes_for(const Graph& graph, const Routes& routes, std::size_t frames) {
  Bytes bytes{std::vector<std::uint64_t>(graph.devices.size())};
  add_images(graph, routes, frames, bytes);
  for (const Route& route : routes.all) {
    if (!route.has_buffer) continue;
    const Graph::Node& node = graph.nodes[route.node];
    const Graph::Output& output = node.outputs[route.port];
    const std::uint64_t size = output.shape.count() * output.type.bytes(), all = size * (node.constant ? 1 : frames);
    if (route.host == Passage::copy) bytes.host += all;
    for (const std::size_t device : route.devices) {
      const DeviceInfo& info = graph.devices[device].info;
      if (size > info.max_buffer_bytes) {
        throw InputError(fmt::format("{}.{} needs {} MiB a frame, over the limit of {} MiB for a buffer on {}",
                                     node.name, output.name, size / mebibyte, info.max_buffer_bytes / mebibyte,
                                     info.name));
      }
      bytes.devices[device] += all;
    }
  }
  return bytes;
}

/// Empty if they fit.
std::string why_not_fitting(const Graph& graph, const Bytes& bytes) {
  for (std::size_t i = 0; i < graph.devices.size(); ++i) {
    const DeviceInfo& info = graph.devices[i].info;
    const std::uint64_t needed = bytes.devices[i] + (info.unified_memory ? bytes.host : 0);
    if (needed <= info.memory_bytes) continue;
    return fmt::format("the system needs {} MiB, over the {} MiB of memory on {}; lower in_flight or the frames' size",
                       needed / mebibyte, info.memory_bytes / mebibyte, info.name);
  }
  return "";
}

Store store_for(const Graph& graph, const Route& route) {
  const Graph::Node& node = graph.nodes[route.node];
  const Graph::Output& output = node.outputs[route.port];
  Store store{output.type.bytes(), output.shape, node.constant};
  const auto apart = std::ranges::find_if(
      route.devices, [&](std::size_t device) { return !graph.devices[device].info.unified_memory; });
  if (route.host == Passage::copy && apart != route.devices.end()) store.pinned_by = *apart;
  return store;
}

unsigned longest_delay(const Graph& graph) {
  unsigned longest = 0;
  for (const Graph::Node& node : graph.nodes) {
    for (const Graph::Input& input : node.inputs) {
      if (input.from) longest = std::max(longest, input.from->delay);
    }
  }
  return longest;
}

/// Small frames cost more in waking threads than in work, so they go in longer runs. Dropping is for low latency.
std::size_t default_in_flight(const Graph& graph, const Routes& routes, const std::vector<Store>& stores) {
  if (graph.drop) return 2;
  const Bytes frame = bytes_for(graph, routes, 1);
  const bool all_known = std::ranges::all_of(stores, [](const Store& store) { return store.expected.known(); });
  return all_known && std::max(frame.on_devices(), frame.host) <= mebibyte ? 16 : 4;
}

}  // namespace

Storage plan_storage(const Graph& graph, const Routes& routes, std::optional<std::uint64_t> frames) {
  Storage storage;
  for (const Route& route : routes.all) storage.stores.push_back(store_for(graph, route));
  storage.max_delay = longest_delay(graph);
  storage.in_flight = graph.in_flight.value_or(default_in_flight(graph, routes, storage.stores));
  for (;; --storage.in_flight) {
    storage.pool_size = storage.in_flight + storage.max_delay + (graph.drop ? 2 : 0);
    storage.reserved = std::min<std::uint64_t>(storage.pool_size, frames.value_or(storage.pool_size));
    const Bytes bytes = bytes_for(graph, routes, storage.reserved);
    storage.device_bytes = bytes.on_devices();
    storage.host_bytes = bytes.host;
    const std::string trouble = why_not_fitting(graph, bytes);
    if (trouble.empty()) return storage;
    if (graph.in_flight || storage.in_flight == 1) throw InputError(trouble);
  }
}

}  // namespace sluice
