#include "framework/run/pool.hpp"

#include "libraries/support/errors.hpp"

namespace sluice {

Pool::Pool(const Job& job) : job_(job), slots_(1 + job.schedule.storage.pool_size) {
  const Schedule& schedule = job.schedule;
  for (Slot& slot : slots_) {
    slot.activities = std::vector<Activity>(schedule.steps.all.size());
    for (std::size_t route = 0; route < schedule.routes.all.size(); ++route)
      slot.cells.emplace_back(schedule.routes.all[route], schedule.storage.stores[route], job.devices);
  }
}

void Pool::reserve() {
  const Storage& storage = job_.schedule.storage;
  for (std::size_t slot = 0; slot <= storage.reserved; ++slot) {
    for (std::size_t index = 0; index < storage.stores.size(); ++index) {
      const Store& store = storage.stores[index];
      if (store.constant != (slot == Frame::slot_of_constants) || !store.expected.known()) continue;
      const Route& route = job_.schedule.routes.all[index];
      const Graph::Node& node = job_.graph.nodes[route.node];
      at(node.name + "." + node.outputs[route.port].name, [&] { slots_[slot].cells[index].reserve(store.expected); });
    }
  }
}

std::vector<const Enqueued*> Pool::unsettled() const {
  std::vector<const Enqueued*> found;
  for (const Slot& slot : slots_) {
    for (const Activity& activity : slot.activities) {
      if (!activity.settled) found.push_back(&activity.enqueued);
    }
  }
  return found;
}

}  // namespace sluice
