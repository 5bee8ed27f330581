// The memory of the frames: how many there are, and what each holds.
#pragma once

#include "framework/plan/routes.hpp"

namespace sluice {

/// How one route is stored in a frame.
struct Store {
  std::size_t element_bytes = 0;
  Shape expected{};       ///< Unknown if only the frames will tell
  bool constant = false;  ///< Kept once, and not in each frame
  /// The device that pins the host's copy, which is one whose memory is apart.
  std::optional<std::size_t> pinned_by{};
};

struct Storage {
  std::vector<Store> stores;  ///< By route
  std::size_t in_flight = 0;
  unsigned max_delay = 0;
  std::size_t pool_size = 0;  ///< The frames in flight, those that delays keep, and those that dropping needs
  std::size_t reserved = 0;   ///< How many of those get their memory before the run
  std::uint64_t device_bytes = 0, host_bytes = 0;
};

/// `frames` is the run's length, if that is known. Throws InputError if the buffers cannot fit.
Storage plan_storage(const Graph& graph, const Routes& routes, std::optional<std::uint64_t> frames);

}  // namespace sluice
