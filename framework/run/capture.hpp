#pragma once

#include <condition_variable>
#include <deque>
#include <thread>

#include "framework/flow/flow.hpp"
#include "framework/run/job.hpp"
#include "framework/run/pool.hpp"

namespace sluice {

/// Runs the sources that keep their own time, each on a thread of its own or on its caller's, and holds each one's
/// newest frame until the system takes it. All methods are safe from any thread.
class Capture {
 public:
  explicit Capture(const Job& job);
  Capture(const Capture&) = delete;
  Capture& operator=(const Capture&) = delete;

  bool has(std::size_t node) const { return sources_.contains(node); }
  void start();
  /// Takes in no more. A source that waits for the outside world has to be interrupted too.
  void stop();
  void join();

  /// For an `app_source`: runs it on this thread, after `prepare`. Returns false if its stream is over.
  bool feed(std::size_t node, const std::function<void()>& prepare);
  void end_feed(std::size_t node);

  /// A source's turn: waits for a frame, and copies it into the pool. Throws what the source has thrown.
  Flow::Outcome deliver(std::size_t node, const Frame& frame, Pool& pool);
  /// How many frames the fastest source has lost, of those that the system waits for.
  std::uint64_t dropped() const;

 private:
  struct Shot {
    std::vector<Array> ports;
    Stamp stamp{};
    Clock::time_point captured_at{};
  };
  using SharedShot = std::shared_ptr<const Shot>;

  struct Source {
    bool is_waited_for = false;
    SharedShot newest{};
    std::deque<SharedShot> due{};  ///< Chosen for frames that its step has yet to read
    bool ended = false;
    std::exception_ptr failure{};
    std::uint64_t dropped = 0;
    std::thread thread{};

    std::mutex running{};            ///< Guards the component, and the next three
    std::vector<Array> abandoned{};  ///< What it was writing when it threw, which the writer may still point to
    std::uint64_t frames = 0;
    std::shared_ptr<const Changes> applied{};
  };

  bool read_next(std::size_t node, const std::function<void()>& prepare);
  SharedShot run_component(std::size_t node, Source& source);
  SharedShot take(Source& source);
  bool choose_together();

  const Job& job_;
  std::map<std::size_t, Source> sources_;  ///< By node
  mutable std::mutex mutex_;
  std::condition_variable changed_;
  std::shared_ptr<const Changes> changes_;
  bool stopped_ = false;
};

}  // namespace sluice
