// The components through which a program pushes frames into a pipeline and pulls results out.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <sluice/component.hpp>
#include <sluice/pipeline.hpp>
#include <thread>

namespace sluice {

/// Runs on the thread that pushes, and copies straight from the caller's memory into the pooled frame.
class AppSource : public HostComponent {
 public:
  /// Throws InputError if the view cannot be one of this source's frames.
  void check(const View& view) const;
  void offer(const View& view, const Stamp& stamp);

 private:
  void declare() override;
  void run() override;

  OutputPort frame_{this, "frame"};
  Parameter<std::string> format_{this, "format", required, "The elements' type, such as rgb8, gray8 or f32"};
  View view_;
  Stamp stamp_;
};

class AppSink : public HostComponent {
 public:
  AppSink() { accept_any_inputs(); }

  std::optional<Result> pull(bool wait);
  /// No more results will come.
  void close();
  /// Counts this thread as waiting on the pipeline, or no longer. If it is the one that pulls, nobody can make room.
  void set_waiting(bool waiting);

 private:
  void run() override;
  void interrupt() override;

  Parameter<std::size_t> capacity_{this, "capacity", 16, "How many results may wait to be pulled", {.min = 1}};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Result> results_;
  std::optional<std::thread::id> puller_;
  bool puller_is_waiting_ = false, interrupted_ = false, closed_ = false;
};

}  // namespace sluice
