#include "framework/kernel/commands.hpp"

#include "framework/api/buffers.hpp"

namespace sluice {

void Commands::move_to(cl_command_queue queue, bool profiled) {
  if (queue != queue_) SLUICE_CALL(clFinish, queue_);
  queue_ = queue;
  profiled_ = profiled;
}

void Commands::clear(void* buffer, std::size_t bytes) {
  if (bytes == 0) return;
  if (const auto record = find_buffer(buffer); record->image) {
    const Shape shape = record->image->shape;
    return enqueue([&](auto... order) { clear_image({queue_, false, order...}, record->mem_object(), shape); });
  }
  static constexpr cl_uint zero = 0;
  enqueue([&](auto... order) {
    check_api(apiFillBuffer(queue_, buffer, &zero, bytes % sizeof zero == 0 ? sizeof zero : 1, bytes, order...));
  });
}

void Commands::copy(void* to, void* from, std::size_t bytes) {
  if (bytes == 0) return;
  if (const auto target = find_buffer(to); target->image) {
    const Shape shape = target->image->shape;
    cl_mem source = find_buffer(from)->mem_object();
    return enqueue([&](auto... order) { copy_image({queue_, false, order...}, target->mem_object(), source, shape); });
  }
  enqueue([&](auto... order) { check_api(apiTransferBuffer(queue_, to, from, bytes, CL_FALSE, order...)); });
}

void Commands::barrier() {
  enqueue([this](auto... order) { SLUICE_CALL(clEnqueueBarrierWithWaitList, queue_, order...); });
  enqueued_.bracketed = true;
}

// Now and then there is one after all, so that commands do not pile up in the driver without limit.
bool Commands::skips_event() {
  constexpr std::size_t longest_run = 64;
  if (!spares_events_ || enqueued_.events.size() <= enqueued_.untimed || ++spared_ % longest_run == 0) return false;
  enqueued_.bracketed = true;
  return true;
}

void Commands::add(EventHandle done) {
  if (!done) throw Error("the command gave no event");
  wait_for_.clear();
  std::vector<EventHandle>& events = enqueued_.events;
  events.push_back(std::move(done));

  // A small `global` cuts a frame into very many launches, which must not pile up in the driver.
  constexpr std::size_t batch = 256;
  if (events.size() < 2 * batch) return;
  const auto oldest = std::span(events).first(batch);
  wait_for_all(oldest);
  for (const EventHandle& event : oldest) {
    const CommandTimes times = profiled_ ? times_of(event.get()) : CommandTimes();
    enqueued_.earlier_ns += times.end - times.start;
  }
  events.erase(events.begin(), events.begin() + batch);
  enqueued_.untimed = 0;
}

void Commands::hand_over(Enqueued& into) {
  std::swap(into, enqueued_);
  into.queue = queue_;
  into.profiled = profiled_;
  enqueued_.events.clear();
  enqueued_.untimed = 0;
  enqueued_.earlier_ns = 0;
  enqueued_.bracketed = false;
  spares_events_ = false;
  wait_for_.clear();
}

}  // namespace sluice
