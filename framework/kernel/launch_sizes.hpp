// From a system's `work` to the sizes of launches. Nothing here needs a device.
#pragma once

#include <sluice/device_info.hpp>

#include "framework/graph/work.hpp"

namespace sluice {

/// The one local size of a kernel's launches of this rank. `limit` is the most items that its groups can have.
/// Throws InputError if the system asks for more than that.
Sides choose_local(const Work& work, int rank, Sides preferred, std::size_t limit, const DeviceInfo& device);

/// The largest launch allowed, in whole groups, for a range that was rounded up to `whole`.
Sides choose_tile(const Work& work, int rank, Sides whole, Sides local);

Sides round_up(Sides size, Sides local);

/// The largest group within `local` that divides a range.
Sides dividing_group(Sides size, Sides local);

/// The same work, less a budget that cannot hold one such group.
Work with_room_for(Work work, Sides group);

struct LaunchSizes {
  Sides global, local;
};
/// For a component that launches for itself.
LaunchSizes sizes_for_settings(const Work& work, const Shape& covered, const DeviceInfo& device);

}  // namespace sluice
