// The memory of the frames: how many there are, and what each holds.
#pragma once

#include "framework/plan/sharing.hpp"

namespace sluice {

/// How one route is stored.
struct Store {
  std::size_t element_bytes = 0;
  Shape expected{};       ///< Unknown if only the frames will tell
  bool constant = false;  ///< Kept once, and not in each frame
  /// The device that pins the host's copy, which is one whose memory is apart.
  std::optional<std::size_t> pinned_by{};
  std::size_t shelf = 0;
  std::optional<std::size_t> block{};  ///< If all its cells have that block's buffer
};

/// The cells of the routes that are kept equally long. A frame has one slot on each shelf.
struct Shelf {
  unsigned history = 0;      ///< For how many frames after its own a slot stays taken
  std::size_t slots = 0;     ///< For the frames in flight, the history, and what dropping needs
  std::size_t reserved = 0;  ///< How many of those get their memory before the run
};

struct Storage {
  std::vector<Store> stores;  ///< By route
  std::vector<Shelf> shelves;
  std::vector<Block> blocks;
  std::size_t in_flight = 0;
  unsigned max_delay = 0;     ///< How far back any step looks
  std::size_t pool_size = 0;  ///< Frames, which hold slots and events
  std::uint64_t device_bytes = 0, host_bytes = 0;
};

/// `frames` is the run's length, if that is known. Throws InputError if the buffers cannot fit.
Storage plan_storage(const Graph& graph, const Routes& routes, std::vector<Block> blocks,
                     std::optional<std::uint64_t> frames);

}  // namespace sluice
