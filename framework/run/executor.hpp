#pragma once

#include <future>
#include <thread>

#include "framework/run/performer.hpp"

namespace sluice {

/// The threads of one run, and its order: start the components, run, let the devices finish, finish the components.
class Executor {
 public:
  /// `on_end` is called once no component runs any more, however the run ended.
  Executor(Job job, Warn warn, std::function<void()> on_end);
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;
  ~Executor() { shut_down(); }

  /// Only the first call does anything. A failure here is the run's, and is thrown too.
  void start();
  bool has_started() const { return started_; }
  void stop();
  /// Ends the run as a failure would.
  void cancel();
  /// Stops a run that was started, and waits for its threads.
  void shut_down();
  const std::shared_future<Summary>& result() const { return result_; }
  std::uint64_t frames_done() const { return frames_done_; }

  /// Performs a fed node's step on this thread, after `prepare`. Returns false if its stream is over.
  bool feed(std::size_t node, const std::function<void()>& prepare, const Meanwhile& meanwhile);
  void end_feed(std::size_t node);
  void change(const Changes& changes) { flow_.change(changes); }
  void throw_if_failed() const;
  /// Keeps the components from starting, which is when they fix their parameters. Holds nothing once they have.
  std::unique_lock<std::mutex> hold_start();

  /// Whether this thread belongs to any executor.
  static bool owns_this_thread();

 private:
  bool has_ended() const { return result_.wait_for(std::chrono::seconds(0)) == std::future_status::ready; }
  void work(std::size_t worker);
  bool take_turn(const Flow::Turn& turn);
  void retire_frames();
  void coordinate();
  void end_run();
  void interrupt(bool sources_only);
  void fail_later(std::exception_ptr failure);
  void wind_down_for_broken_pipe(std::size_t node);
  std::exception_ptr failure_at_end();
  Summary summarise();
  std::size_t step_of(std::size_t node) const;

  Job job_;
  Warn warn_;
  std::function<void()> on_end_;
  Flow flow_;
  Recorder recorder_;
  Pool pool_;
  Capture capture_;
  Performer performer_;

  std::mutex start_mutex_;
  std::atomic<bool> started_ = false;
  mutable std::mutex ending_mutex_;
  std::condition_variable stop_asked_;
  bool was_stopped_ = false;
  std::exception_ptr late_failure_, broken_pipe_;  ///< These let the frames in flight finish first
  std::vector<std::thread> workers_;
  std::thread coordinator_;
  std::atomic<std::uint64_t> frames_done_ = 0;
  Clock::time_point last_out_;
  std::promise<Summary> promise_;
  std::shared_future<Summary> result_ = promise_.get_future().share();
};

}  // namespace sluice
