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

  Cell& cell(const Frame& frame, std::size_t route) { return slots_[frame.slot].cells[route]; }
  Activity& activity(const Frame& frame, std::size_t step) { return slots_[frame.slot].activities[step]; }
  /// The commands of any frame that may not have ended.
  std::vector<const Enqueued*> unsettled() const;

 private:
  struct Slot {
    std::vector<Cell> cells;           ///< By route
    std::vector<Activity> activities;  ///< By step
  };

  const Job& job_;
  std::vector<Slot> slots_;
};

}  // namespace sluice
