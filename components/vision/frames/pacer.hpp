#pragma once

#include <algorithm>
#include <chrono>
#include <condition_variable>
#include <mutex>

namespace sluice::vision {

/// Holds a source to a frame rate, as a live camera would. Time lost to a slow reader is not made up in a burst.
class Pacer {
 public:
  /// Returns true when the next frame is due, or false if the wait was cancelled. A rate of 0 never waits.
  bool wait(double fps) {
    constexpr double kLongestWait = 86400;
    if (fps <= 0) return true;
    std::unique_lock lock(mutex_);
    due_ = std::max(due_, Clock::now());
    if (changed_.wait_until(lock, due_, [this] { return cancelled_; })) return false;
    due_ += std::chrono::duration_cast<Clock::duration>(std::chrono::duration<double>(std::min(kLongestWait, 1 / fps)));
    return true;
  }

  /// From any thread.
  void cancel() {
    const std::scoped_lock lock(mutex_);
    cancelled_ = true;
    changed_.notify_all();
  }

 private:
  using Clock = std::chrono::steady_clock;
  std::mutex mutex_;
  std::condition_variable changed_;
  Clock::time_point due_;
  bool cancelled_ = false;
};

}  // namespace sluice::vision
