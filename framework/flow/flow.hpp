// Which step may run on which frame, and on which thread. Nothing here touches a device or a component.
#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>
#include <queue>
#include <sluice/pipeline.hpp>

#include "framework/flow/frame.hpp"
#include "framework/plan/planner.hpp"
#include "libraries/support/waiting.hpp"

namespace sluice {

/// A frame is read by all the sources, then admitted or dropped, then worked on by all other steps, then retired.
/// Each step takes the frames in order. All methods are safe from any thread.
class Flow {
 public:
  struct Turn {
    std::size_t step;
    Frame* frame;
    std::uint64_t index;  ///< For a source, the frame's; else how many were admitted before it
  };
  struct Outcome {
    bool ended = false;
    Stamp stamp{};  ///< A source's; it counts if it has a time
    bool skipped = false;
    std::optional<Clock::time_point> captured_at{};  ///< If a source had the frame before its turn
  };
  struct Totals {
    std::uint64_t frames = 0, dropped = 0;
    bool interrupted = false;
    std::optional<Clock::time_point> began{};
    std::vector<std::string> outlasting{};  ///< The sources that had more frames than the shortest
  };

  Flow(const Graph& graph, const Schedule& schedule);
  void start();
  /// The frame of the steps that are performed once.
  const Frame& constants() const { return frames_[Frame::slot_of_constants]; }

  /// Waits for a worker's next turn. Returns nothing once the flow is closed or has failed.
  std::optional<Turn> take(std::size_t worker);
  /// Likewise, but also returns nothing if the worker has no turn yet.
  std::optional<Turn> try_take(std::size_t worker);
  /// As take(), for a fed step, until its stream is over.
  std::optional<Turn> take_fed(std::size_t step, const Meanwhile& meanwhile = {});
  /// Returns false if a source's frame came too late to be used.
  bool complete(const Turn& turn, const Outcome& outcome);
  /// Ends a fed step's stream after the frames that it has.
  void end_fed(std::size_t step);

  /// Waits until every step has been performed on the oldest frame. Returns null after the last, or a failure.
  const Frame* oldest_performed();
  void retire_oldest();

  /// Takes in no frames beyond those that every source has begun.
  void stop();
  /// Lets the workers go when they have nothing left to do, and waits for the fed steps that are running.
  void close();
  /// The first failure wins. For a step, this stands in for complete().
  void fail(std::exception_ptr error, std::optional<std::size_t> step = {});
  std::exception_ptr failure() const;

  void change(const Changes& changes);
  Totals totals() const;

 private:
  static constexpr std::uint64_t never = -1;

  struct StepState {
    std::uint64_t next = 0;        ///< How many frames it is done with
    std::uint64_t length = never;  ///< A source's, once known
    bool claimed = false;          ///< Waiting at its worker, or running
    bool running = false;
    std::vector<std::size_t> followers{};
  };
  struct Worker {
    std::condition_variable woken;
    /// Frame number and step, the oldest on top.
    using Entry = std::pair<std::uint64_t, std::size_t>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> ready;
  };
  /// Holds the mutex, and wakes the threads that were due once it has let go. Waking one takes microseconds.
  struct Waking {
    explicit Waking(Flow& owner) : flow(owner), lock(owner.mutex_) {}
    ~Waking();
    Flow& flow;
    std::unique_lock<std::mutex> lock;
  };

  bool source_is_over(std::size_t step) const;
  bool takes_latest(std::size_t step) const { return graph_.nodes[steps_[step].node].offer == Graph::Offer::latest; }
  bool source_is_ready(std::size_t step) const;
  bool is_ready(std::size_t step) const;
  void offer(std::size_t step);
  Turn begin(std::size_t step);
  std::optional<Turn> begin_next(Worker& worker);
  bool has_room() const;
  void begin_frame();
  void give_back_slot(const Frame& frame, std::size_t shelf) { free_slots_[shelf].push_back(frame.shelf_slots[shelf]); }
  void note_reading(const Turn& turn, const Outcome& outcome);
  void drop(Frame* frame);
  void pass_on_read_frame();
  void admit(Frame* frame);
  void advance();
  void end_source(std::size_t step);
  void miss_constant(std::size_t step);
  bool is_over() const;
  void wake_all();

  const Graph& graph_;
  const Schedule& schedule_;
  const std::vector<Step>& steps_;
  std::vector<std::size_t> sources_, roots_;  ///< Roots need no step of the same frame but sources
  std::size_t steps_a_frame_ = 0;

  mutable std::mutex mutex_;
  std::vector<StepState> states_;
  std::vector<Worker> workers_;
  std::condition_variable feeders_woken_, retirer_woken_;
  std::vector<std::condition_variable*> due_;  ///< For the Waking that holds the mutex

  std::vector<Frame> frames_;  ///< By slot
  std::vector<Frame*> free_;
  std::vector<std::vector<std::size_t>> free_slots_;  ///< By shelf
  std::deque<Frame*> reading_;
  Frame* waiting_ = nullptr;  ///< Read, and dropped if a newer one is read before there is room
  std::deque<Frame*> active_;
  std::deque<Frame*> held_;      ///< Retired, and still within a delay's reach
  std::uint64_t read_ = 0;       ///< The index of the first frame in `reading_`
  std::uint64_t end_ = never;    ///< The shortest source's length
  std::uint64_t limit_ = never;  ///< As the options or stop() set it
  std::shared_ptr<const Changes> changes_;
  Totals totals_;
  bool started_ = false, stopped_ = false, closed_ = false;
  std::exception_ptr failure_;
};

}  // namespace sluice
