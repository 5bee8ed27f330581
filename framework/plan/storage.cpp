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

std::size_t copies_of(const Storage& storage, std::size_t route) {
  const Store& store = storage.stores[route];
  return store.constant ? 1 : storage.shelves[store.shelf].reserved;
}

/// An output's image is in every frame. One that is made for an input is its reader's, and is kept once.
void add_images(const Graph& graph, const Routes& routes, const Storage& storage, Bytes& bytes) {
  for (const Route& route : routes.all) {
    if (!route.image || !route.home) continue;
    const Graph::Node& node = graph.nodes[route.node];
    const Graph::Output& output = node.outputs[route.port];
    const Graph::Device& device = graph.devices[*route.home];
    const ImageUse use = *route.image;
    const auto size =
        at(node.name + "." + output.name, [&] { return image_bytes(device, output, use, route.has_buffer); });
    bytes.devices[*route.home] += size * copies_of(storage, routes.index_of({route.node, route.port}));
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

Bytes bytes_for(const Graph& graph, const Routes& routes, const Storage& storage) {
  Bytes bytes{std::vector<std::uint64_t>(graph.devices.size())};
  add_images(graph, routes, storage, bytes);
  for (const Block& block : storage.blocks) {
    std::uint64_t largest = 0;
    for (const std::size_t route : block)
      largest = std::max<std::uint64_t>(largest,
                                        storage.stores[route].expected.count() * storage.stores[route].element_bytes);
    bytes.devices[routes.all[block[0]].devices[0]] += largest;
  }
  for (const Route& route : routes.all) {
    if (!route.has_buffer) continue;
    const Graph::Node& node = graph.nodes[route.node];
    const Graph::Output& output = node.outputs[route.port];
    const std::size_t index = routes.index_of({route.node, route.port});
    const std::uint64_t size = output.shape.count() * output.type.bytes();
    const std::uint64_t all = storage.stores[index].block ? 0 : size * copies_of(storage, index);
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

std::size_t shelf_for(unsigned history, std::vector<Shelf>& shelves) {
  const auto found = std::ranges::find(shelves, history, &Shelf::history);
  if (found != shelves.end()) return static_cast<std::size_t>(found - shelves.begin());
  shelves.push_back({history, 1, 1});
  return shelves.size() - 1;
}

/// Small frames cost more in waking threads than in work, so they go in longer runs. Dropping is for low latency.
std::size_t default_in_flight(const Graph& graph, const Bytes& frame, const std::vector<Store>& stores) {
  if (graph.drop) return 2;
  const bool all_known = std::ranges::all_of(stores, [](const Store& store) { return store.expected.known(); });
  return all_known && std::max(frame.on_devices(), frame.host) <= mebibyte ? 16 : 4;
}

}  // namespace

Storage plan_storage(const Graph& graph, const Routes& routes, std::vector<Block> blocks,
                     std::optional<std::uint64_t> frames) {
  Storage storage{.stores = {}, .shelves = {}, .blocks = std::move(blocks)};
  storage.max_delay = storage.blocks.empty() ? 0 : 1;
  for (const Route& route : routes.all) {
    storage.stores.emplace_back(store_for(graph, route)).shelf = shelf_for(route.history, storage.shelves);
    storage.max_delay = std::max(storage.max_delay, route.history);
  }
  for (std::size_t block = 0; block < storage.blocks.size(); ++block) {
    for (const std::size_t route : storage.blocks[block]) storage.stores[route].block = block;
  }
  storage.in_flight =
      graph.in_flight.value_or(default_in_flight(graph, bytes_for(graph, routes, storage), storage.stores));
  for (;; --storage.in_flight) {
    const std::size_t in_use = storage.in_flight + (graph.drop ? 2 : 0);
    storage.pool_size = in_use + storage.max_delay;
    for (Shelf& shelf : storage.shelves) {
      shelf.slots = in_use + shelf.history;
      shelf.reserved = std::min<std::uint64_t>(shelf.slots, frames.value_or(shelf.slots));
    }
    const Bytes bytes = bytes_for(graph, routes, storage);
    storage.device_bytes = bytes.on_devices();
    storage.host_bytes = bytes.host;
    const std::string trouble = why_not_fitting(graph, bytes);
    if (trouble.empty()) return storage;
    if (graph.in_flight || storage.in_flight == 1) throw InputError(trouble);
  }
}

}  // namespace sluice
