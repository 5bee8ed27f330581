#pragma once

#include <vector>

#include "adapters/events.hpp"

namespace sluice {

/// What a component or an adapter has enqueued for one frame.
struct Enqueued {
  std::vector<EventHandle> events{};
  cl_command_queue queue = nullptr;
  bool profiled = false;
  std::size_t untimed = 0;  ///< The first events, which only prepare for the work
  cl_ulong earlier_ns = 0;  ///< The time of commands whose events were let go
  bool bracketed = false;   ///< Commands with no event lie between the first event and the last
};

/// Puts a frame's commands on one in-order queue. The first of them waits for the frame's inputs.
class Commands {
 public:
  Commands() = default;
  Commands(cl_command_queue queue, bool profiled) : queue_(queue), profiled_(profiled) {}

  cl_command_queue queue() const { return queue_; }
  /// Between frames. If the queue is another, this waits for the old one, so that the frames stay in order.
  void move_to(cl_command_queue queue, bool profiled);
  void wait_for(cl_event event) { wait_for_.push_back(event); }

  /// `call` takes the last three arguments of any clEnqueue function, and throws if it fails.
  template <class Call>
  void enqueue(Call call) {
    if (skips_event()) return call(0U, static_cast<const cl_event*>(nullptr), static_cast<cl_event*>(nullptr));
    cl_event done = nullptr;
    call(static_cast<cl_uint>(wait_for_.size()), wait_for_.empty() ? nullptr : wait_for_.data(), &done);
    add(EventHandle(done));
  }
  /// While this is set, most commands get no event, which on a GPU costs as much as a brief kernel. The frame is then
  /// timed from its first command to its last, which has to come after this is unset.
  void spare_events(bool spare) { spares_events_ = spare; }
  /// These two take buffers, or else whole images.
  void clear(void* buffer, std::size_t bytes);
  void copy(void* to, void* from, std::size_t bytes);
  /// Orders, and times, commands that are put on the queue from outside: one before them, one after.
  void barrier();
  /// Leaves the frame's commands so far out of its time.
  void restart_timing() { enqueued_.untimed = enqueued_.events.size(); }
  /// Waits for all that was enqueued here.
  void finish() const { wait_for_all(enqueued_.events); }

  /// Ends the frame. What `into` held is released.
  void hand_over(Enqueued& into);

 private:
  void add(EventHandle done);
  bool skips_event();

  cl_command_queue queue_ = nullptr;
  bool profiled_ = false, spares_events_ = false;
  std::size_t spared_ = 0;
  std::vector<cl_event> wait_for_;
  Enqueued enqueued_;
};

}  // namespace sluice
