#pragma once

#include <chrono>
#include <map>
#include <memory>
#include <sluice/component.hpp>

namespace sluice {

using Clock = std::chrono::steady_clock;

/// Every parameter change so far, by node and by the parameter's index.
using Changes = std::map<std::size_t, std::map<std::size_t, Value>>;

/// One frame of the pool. Its memory is the executor's, which finds its events by `slot` and its cells by
/// `shelf_slots`.
struct Frame {
  static constexpr std::size_t slot_of_constants = 0;

  std::size_t slot = slot_of_constants;
  std::vector<std::size_t> shelf_slots{};  ///< By shelf
  FrameInfo info{};
  Clock::time_point read_at{};               ///< When the last source had it
  Clock::time_point captured_at{};           ///< When the first had
  std::shared_ptr<const Changes> changes{};  ///< Those that stood when it was first read
  std::vector<const Frame*> earlier{};       ///< The frames before it, the latest first, as far as delays reach

  // The flow's own.
  std::size_t steps_left = 0;
  bool is_skipped = false;
  std::optional<std::size_t> stamped_by{};

  /// Null if the run is not that old.
  const Frame* before(unsigned delay) const { return delay == 0 ? this : earlier[delay - 1]; }
};

}  // namespace sluice
