#include "framework/run/pool.hpp"

#include "libraries/support/errors.hpp"

namespace sluice {

Pool::Pool(const Job& job) : job_(job) {
  const Schedule& schedule = job.schedule;
  const Storage& storage = schedule.storage;
  for (std::size_t slot = 0; slot <= storage.pool_size; ++slot) activities_.emplace_back(schedule.steps.all.size());
  std::vector<std::shared_ptr<DeviceMemory>> blocks(storage.blocks.size());
  for (auto& block : blocks) block = std::make_shared<DeviceMemory>();
  for (std::size_t route = 0; route < storage.stores.size(); ++route) {
    const Store& store = storage.stores[route];
    std::vector<Cell>& cells = cells_.emplace_back();
    for (std::size_t slot = 0; slot <= storage.shelves[store.shelf].slots; ++slot)
      cells.emplace_back(schedule.routes.all[route], store, job.devices, store.block ? blocks[*store.block] : nullptr);
  }
}

void Pool::reserve() {
  const Storage& storage = job_.schedule.storage;
  for (std::size_t index = 0; index < storage.stores.size(); ++index) {
    const Store& store = storage.stores[index];
    const Route& route = job_.schedule.routes.all[index];
    const Graph::Node& node = job_.graph.nodes[route.node];
    for (std::size_t slot = 0; slot <= storage.shelves[store.shelf].reserved; ++slot) {
      if (store.constant != (slot == Frame::slot_of_constants) || !store.expected.known()) continue;
      at(node.name + "." + node.outputs[route.port].name, [&] { cells_[index][slot].reserve(store.expected); });
    }
  }
}

std::vector<const Enqueued*> Pool::unsettled() const {
  std::vector<const Enqueued*> found;
  for (const std::vector<Activity>& frame : activities_) {
    for (const Activity& activity : frame) {
      if (!activity.settled) found.push_back(&activity.enqueued);
    }
  }
  return found;
}

}  // namespace sluice
