// Host work on all cores, with its results in order.
#pragma once

#include <sluice/export.h>

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <future>
#include <mutex>
#include <thread>
#include <utility>
#include <vector>

namespace sluice {

/// How many cores this process may use, by its affinity and its container's quota. At least 1.
SLUICE_API unsigned usable_cores();

/// Tasks that run on worker threads, and whose results are taken in the order in which they were added. They also start
/// in that order, so one may wait for an earlier one. One thread at a time may call the methods.
template <class Result>
class InOrder {
 public:
  /// What has_room() lets the tasks hold together.
  static constexpr std::size_t max_bytes = std::size_t{256} << 20;

  /// 0 is a thread for each usable core. With 1 there is no worker and room for one task, which runs in take().
  explicit InOrder(unsigned threads = 0) : threads_(threads > 0 ? threads : usable_cores()) {}
  InOrder(const InOrder&) = delete;
  InOrder& operator=(const InOrder&) = delete;

  /// Finishes every task first, so declare it after what the tasks use.
  ~InOrder() {
    drain();
    {
      const std::lock_guard lock(mutex_);
      is_closing_ = true;
    }
    changed_.notify_all();
    for (std::thread& worker : workers_) worker.join();
  }

  /// Whether every result has been taken.
  bool empty() const { return results_.empty(); }

  /// Whether to add another task before taking a result, if each holds about `bytes`. There is always room for one.
  bool has_room(std::size_t bytes = 0) const {
    const std::size_t tasks = results_.size() + 1;
    return empty() || (threads_ > 1 && tasks <= std::size_t{2} * threads_ && bytes <= max_bytes / tasks);
  }

  /// Whether the oldest task has ended, so that take() would not wait.
  bool is_ready() const {
    return !empty() && results_.front().wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  }

  /// Never waits. `task` takes no arguments and returns a Result.
  template <class Task>
  void add(Task task) {
    if (threads_ > 1 && workers_.size() < threads_ && workers_.size() <= results_.size()) {
      workers_.emplace_back([this] { work(); });
    }
    std::packaged_task<Result()> packaged(std::move(task));
    results_.push_back(packaged.get_future());
    {
      const std::lock_guard lock(mutex_);
      waiting_.push_back(std::move(packaged));
    }
    changed_.notify_one();
  }

  /// Waits for the oldest task, and returns its result or throws its exception. There must be one.
  Result take() { return finish_oldest().get(); }

  /// Finishes every task, and drops their results and exceptions.
  void drain() {
    while (!empty()) finish_oldest();
  }

 private:
  std::future<Result> finish_oldest() {
    std::unique_lock lock(mutex_);
    const bool has_started = waiting_.size() < results_.size();
    if (!has_started) run_next(lock);
    lock.unlock();
    std::future<Result> oldest = std::move(results_.front());
    results_.pop_front();
    oldest.wait();
    return oldest;
  }

  void work() {
    std::unique_lock lock(mutex_);
    for (;;) {
      changed_.wait(lock, [this] { return is_closing_ || !waiting_.empty(); });
      if (is_closing_) return;
      run_next(lock);
    }
  }

  void run_next(std::unique_lock<std::mutex>& lock) {
    std::packaged_task<Result()> task = std::move(waiting_.front());
    waiting_.pop_front();
    lock.unlock();
    task();
    task = {};
    lock.lock();
  }

  unsigned threads_;
  std::deque<std::future<Result>> results_;
  std::vector<std::thread> workers_;

  std::mutex mutex_;  ///< Guards what follows
  std::condition_variable changed_;
  std::deque<std::packaged_task<Result()>> waiting_;
  bool is_closing_ = false;
};

}  // namespace sluice
