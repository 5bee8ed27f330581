#pragma once

#include <atomic>

#include "framework/flow/frame.hpp"
#include "framework/run/cell.hpp"
#include "framework/run/job.hpp"

namespace sluice {

/// What one step did on its device, in one frame.
struct Activity {
  Enqueued enqueued;
  std::atomic<bool> settled = true;  ///< Its commands are known to have ended well
};

/// The memory and the events of every frame. The flow says who may use which, so nothing here is locked.
class Pool {
 public:
  explicit Pool(const Job& job);

  /// Allocates as far as the plan knows shapes. Errors name the output.
  void reserve();

  Cell& cell(const Frame& frame, std::size_t route) {
    return cells_[route][frame.shelf_slots[job_.schedule.storage.stores[route].shelf]];
  }
  Activity& activity(const Frame& frame, std::size_t step) { return activities_[frame.slot][step]; }
  /// The commands of any frame that may not have ended.
  std::vector<const Enqueued*> unsettled() const;

 private:
  const Job& job_;
  std::vector<std::vector<Cell>> cells_;           ///< By route, and by slot on its shelf
  std::vector<std::vector<Activity>> activities_;  ///< By frame, and by step
};

}  // namespace sluice
