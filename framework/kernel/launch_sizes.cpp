#include "framework/kernel/launch_sizes.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adapters/quirks.hpp"

namespace sluice {
namespace {

std::size_t items(Sides sides) { return sides[0] * sides[1]; }

/// A budget with two sides binds each side of a 2-D launch. Otherwise only the number of items counts.
bool binds_sides(const Range& budget, int rank) { return rank == 2 && budget.rank == 2; }

Sides shrink_to(Sides sides, std::size_t most) {
  sides[0] = std::min(sides[0], most);
  sides[1] = std::min(sides[1], most / sides[0]);
  return sides;
}

}  // namespace

Sides choose_local(const Work& work, int rank, Sides preferred, std::size_t limit, const DeviceInfo& device) {
  limit = std::max<std::size_t>(1, std::min(limit, device.max_group_size));
  const Sides& most = device.max_group_sides;
  Sides local = work.local ? work.local->size : preferred;
  if (work.local && (items(local) > limit || local[0] > most[0] || local[1] > most[1])) {
    throw InputError(fmt::format("work: a local size of {}x{} is too large; on {} it may have {} items, within {}x{}",
                                 local[0], local[1], device.name, limit, most[0], most[1]));
  }
  if (rank == 1) local = {items(local), 1};
  local = shrink_to({std::min(local[0], most[0]), std::min(local[1], most[1])}, limit);
  if (!work.global) return local;
  const Sides& budget = work.global->size;
  if (binds_sides(*work.global, rank)) return {std::min(local[0], budget[0]), std::min(local[1], budget[1])};
  return shrink_to(local, items(budget));
}

Sides choose_tile(const Work& work, int rank, Sides whole, Sides local) {
  Sides groups{whole[0] / local[0], std::min(whole[1] / local[1], quirks::max_groups_high)};
  std::size_t most = quirks::max_launch_items;
  if (work.global) {
    const Sides& budget = work.global->size;
    most = std::min(most, items(budget));
    if (binds_sides(*work.global, rank)) {
      groups = {std::min(groups[0], budget[0] / local[0]), std::min(groups[1], budget[1] / local[1])};
    }
  }
  groups = shrink_to(groups, most / items(local));
  return {groups[0] * local[0], groups[1] * local[1]};
}

Sides round_up(Sides size, Sides local) {
  return {(size[0] + local[0] - 1) / local[0] * local[0], (size[1] + local[1] - 1) / local[1] * local[1]};
}

Sides dividing_group(Sides size, Sides local) {
  for (std::size_t side = 0; side < 2; ++side) {
    while (size[side] % local[side] != 0) --local[side];
  }
  return local;
}

Work with_room_for(Work work, Sides group) {
  if (!work.global) return work;
  const Sides& budget = work.global->size;
  const bool has_room =
      work.global->rank == 2 ? budget[0] >= group[0] && budget[1] >= group[1] : budget[0] >= items(group);
  if (!has_room) work.global.reset();
  return work;
}

LaunchSizes sizes_for_settings(const Work& work, const Shape& covered, const DeviceInfo& device) {
  // The component's kernels are unknown here, and 64 items suit any kernel on any device.
  const Sides preferred = covered.rank == 1 ? Sides{64, 1} : Sides{16, 4};
  const Sides local = choose_local(work, 2, preferred, device.max_group_size, device);
  if (!work.global) {
    return {round_up({std::max<std::size_t>(covered.width, 1), std::max<std::size_t>(covered.height, 1)}, local),
            local};
  }
  const Sides& budget = work.global->size;
  const std::size_t width = work.global->rank == 2 ? budget[0] : budget[0] / local[1];
  return {{width / local[0] * local[0], std::max(budget[1] / local[1] * local[1], local[1])}, local};
}

}  // namespace sluice
