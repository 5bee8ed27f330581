// The components through which a program pushes frames into a pipeline and pulls results out.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <sluice/component.hpp>
#include <sluice/pipeline.hpp>

#include "libraries/support/waiting.hpp"

namespace sluice {

/// Runs on the thread that pushes, which writes straight into the pooled frame.
class AppSource : public HostComponent {
 public:
  using Writer = std::function<void(std::span<std::byte>)>;

  /// These two throw InputError for what cannot be one of this source's frames.
  static void check(const Shape& shape);
  Writer copier_for(const View& view) const;
  /// `write` has to last until run() has ended.
  void offer(const Shape& shape, const Writer& write, const Stamp& stamp);

 private:
  void declare() override;
  void run() override;

  OutputPort frame_{this, "frame"};
  Parameter<std::string> format_{this, "format", required, "The elements' type, such as rgb8, gray8 or f32"};
  Shape shape_;
  const Writer* write_ = nullptr;
  Stamp stamp_;
};

/// Holds the system back while it is full, but only while some thread is free to empty it.
class AppSink : public HostComponent {
 public:
  AppSink() { accept_any_inputs(); }

  std::optional<Result> pull(bool wait, const Meanwhile& meanwhile);
  /// Returns false after the last result.
  bool read(const std::function<void(const ResultView&)>& look, const Meanwhile& meanwhile);
  /// From now on, what read() has shown stays in memory.
  void keep_what_is_read();
  /// No more results will come.
  void close();
  /// Counts this thread as waiting on the pipeline, or no longer. If it is the one that pulls, nobody can make room.
  /// A wait that is `brief` does not count if that thread polls, and has pulled since the last.
  void set_waiting(bool waiting, bool brief);

 private:
  void run() override;
  void interrupt() override;
  void note_puller(bool in_place);
  bool has_free_puller() const { return !puller_.expired() && !puller_is_waiting_ && !interrupted_; }
  template <class Done>
  void wait_on_puller(std::unique_lock<std::mutex>& lock, Done done);

  Parameter<std::size_t> capacity_{this, "capacity", 16, "How many results may wait to be pulled", {.min = 1}};
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Result> results_, kept_;
  const ResultView* lent_ = nullptr;  ///< Comes after `results_`
  std::weak_ptr<const void> puller_;  ///< Expires when that thread ends
  bool reads_in_place_ = false, is_being_read_ = false, has_pulled_since_wait_ = false;
  bool polls_ = false;  ///< It has waited briefly before
  bool puller_is_waiting_ = false, interrupted_ = false, closed_ = false, keeps_what_is_read_ = false;
};

}  // namespace sluice
