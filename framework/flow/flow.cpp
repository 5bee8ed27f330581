#include "framework/flow/flow.hpp"

namespace sluice {

Flow::Flow(const Graph& graph, const Schedule& schedule)
    : graph_(graph),
      schedule_(schedule),
      steps_(schedule.steps.all),
      states_(steps_.size()),
      workers_(schedule.steps.workers.size()),
      frames_(1 + schedule.storage.pool_size),
      limit_(graph.frame_limit.value_or(never)) {
  // The lowest slots are taken first, because only they may have their memory beforehand.
  for (const Shelf& shelf : schedule.storage.shelves) {
    std::vector<std::size_t>& slots = free_slots_.emplace_back();
    for (std::size_t slot = shelf.slots; slot != Frame::slot_of_constants; --slot) slots.push_back(slot);
  }
  for (Frame& frame : frames_) frame.shelf_slots.assign(free_slots_.size(), Frame::slot_of_constants);
  for (std::size_t slot = frames_.size() - 1; slot != Frame::slot_of_constants; --slot) {
    frames_[slot].slot = slot;
    free_.push_back(&frames_[slot]);
  }
  for (std::size_t i = 0; i < steps_.size(); ++i) {
    const Step& step = steps_[i];
    for (const std::size_t node : step.nodes)
      states_[i].length = std::min(states_[i].length, graph.nodes[node].frames.value_or(never));
    end_ = std::min(end_, states_[i].length);
    bool is_root = true;
    for (const Step::Need& need : step.needs) {
      const Step& before = steps_[need.step];
      if (before.source) continue;
      states_[need.step].followers.push_back(i);
      is_root = is_root && (before.once || need.delay != 0);
    }
    if (step.source) {
      sources_.push_back(i);
    } else if (!step.once) {
      ++steps_a_frame_;
      if (is_root) roots_.push_back(i);
    }
  }
}

Flow::Waking::~Waking() {
  const auto due = std::exchange(flow.due_, {});
  lock.unlock();
  for (std::condition_variable* sleeper : due) sleeper->notify_one();
}

void Flow::start() {
  const Waking waking(*this);
  started_ = true;
  for (std::size_t step = 0; step < steps_.size(); ++step) offer(step);
  advance();
}

// A source of unknown length may try the one frame past the end, which shows whether it was the longer.
bool Flow::source_is_over(std::size_t step) const {
  const StepState& state = states_[step];
  if (steps_[step].once) return state.next != 0 || stopped_;
  const bool tries_past_end = state.length == never && steps_[step].worker;
  return state.next >= std::min(state.length, limit_) || (tries_past_end ? state.next > end_ : state.next >= end_);
}

bool Flow::has_room() const {
  if (std::ranges::any_of(free_slots_, [](const auto& slots) { return slots.empty(); })) return false;
  return !free_.empty() && (graph_.drop || reading_.size() + active_.size() < schedule_.storage.in_flight);
}

// A source's latest frame is taken last, when it is newest.
bool Flow::source_is_ready(std::size_t step) const {
  const std::uint64_t next = states_[step].next;
  const auto is_ahead = [&](std::size_t other) { return takes_latest(other) || states_[other].next > next; };
  if (source_is_over(step) || (takes_latest(step) && !std::ranges::all_of(sources_, is_ahead))) return false;
  return next < read_ + reading_.size() || has_room();
}

bool Flow::is_ready(std::size_t index) const {
  const Step& step = steps_[index];
  const std::uint64_t next = states_[index].next;
  if (step.source) return source_is_ready(index);
  if (step.once ? next != 0 : next >= totals_.frames + active_.size()) return false;
  return std::ranges::all_of(step.needs, [&](const Step::Need& need) {
    const Step& before = steps_[need.step];
    return before.source || states_[need.step].next + need.delay > (before.once ? 0 : next);
  });
}

void Flow::offer(std::size_t step) {
  StepState& state = states_[step];
  if (!started_ || state.claimed || !is_ready(step)) return;
  const std::optional<std::size_t>& worker = steps_[step].worker;
  if (!worker) return feeders_woken_.notify_all();
  state.claimed = true;
  workers_[*worker].ready.emplace(state.next, step);
  due_.push_back(&workers_[*worker].woken);
}

void Flow::begin_frame() {
  Frame* frame = reading_.emplace_back(free_.back());
  free_.pop_back();
  for (std::size_t shelf = 0; shelf < free_slots_.size(); ++shelf) {
    frame->shelf_slots[shelf] = free_slots_[shelf].back();
    free_slots_[shelf].pop_back();
  }
  frame->info = {read_ + reading_.size() - 1};
  frame->changes = changes_;
  frame->steps_left = sources_.size();
  frame->stamped_by.reset();
  frame->is_skipped = false;
  frame->captured_at = Clock::time_point::max();
  if (!totals_.began) totals_.began = Clock::now();
}

Flow::Turn Flow::begin(std::size_t step) {
  StepState& state = states_[step];
  state.claimed = state.running = true;
  if (steps_[step].once) return {step, &frames_[Frame::slot_of_constants], 0};
  if (!steps_[step].source) return {step, active_[state.next - totals_.frames], state.next};
  if (state.next == read_ + reading_.size()) begin_frame();
  return {step, reading_[state.next - read_], state.next};
}

// A source that was offered may since have lost its room, or its stream may have ended.
std::optional<Flow::Turn> Flow::begin_next(Worker& worker) {
  while (!failure_ && !worker.ready.empty()) {
    const std::size_t step = worker.ready.top().second;
    worker.ready.pop();
    states_[step].claimed = false;
    if (!steps_[step].source || is_ready(step)) return begin(step);
  }
  return {};
}

std::optional<Flow::Turn> Flow::take(std::size_t worker) {
  std::unique_lock lock(mutex_);
  while (true) {
    if (const std::optional<Turn> turn = begin_next(workers_[worker])) return turn;
    if (failure_ || closed_) return {};
    workers_[worker].woken.wait(lock);
  }
}

std::optional<Flow::Turn> Flow::try_take(std::size_t worker) {
  const std::lock_guard lock(mutex_);
  return begin_next(workers_[worker]);
}

std::optional<Flow::Turn> Flow::take_fed(std::size_t step, const Meanwhile& meanwhile) {
  std::unique_lock lock(mutex_);
  const auto over = [&] { return failure_ || closed_ || source_is_over(step); };
  wait_until(feeders_woken_, lock, meanwhile,
             [&] { return over() || (started_ && !states_[step].claimed && is_ready(step)); });
  return over() ? std::nullopt : std::optional(begin(step));
}

void Flow::end_source(std::size_t step) {
  StepState& state = states_[step];
  state.length = std::min(state.length, state.next);
  if (stopped_ && state.length < std::min(end_, limit_)) totals_.interrupted = true;
  end_ = std::min(end_, state.length);
  feeders_woken_.notify_all();
}

void Flow::note_reading(const Turn& turn, const Outcome& outcome) {
  Frame& frame = *turn.frame;
  frame.is_skipped = frame.is_skipped || outcome.skipped;
  if (takes_latest(turn.step)) return;
  frame.captured_at = std::min(frame.captured_at, outcome.captured_at ? *outcome.captured_at : Clock::now());
  if (outcome.stamp.timestamp_ns && turn.step < frame.stamped_by.value_or(never)) {
    frame.stamped_by = turn.step;
    frame.info.timestamp_ns = *outcome.stamp.timestamp_ns;
    frame.info.tag = outcome.stamp.tag;
  }
}

bool Flow::complete(const Turn& turn, const Outcome& outcome) {
  const Waking waking(*this);
  const Step& step = steps_[turn.step];
  StepState& state = states_[turn.step];
  Frame& frame = *turn.frame;
  state.claimed = state.running = false;
  if (!step.worker) feeders_woken_.notify_all();
  if (outcome.ended) {
    end_source(turn.step);
    advance();
    return false;
  }
  ++state.next;
  if (!step.once) --frame.steps_left;
  if (step.source) {
    note_reading(turn, outcome);
    advance();
    return turn.index < std::min(end_, limit_);
  }
  offer(turn.step);
  for (const std::size_t follower : state.followers) offer(follower);
  if (!step.once && frame.steps_left == 0) due_.push_back(&retirer_woken_);
  return true;
}

void Flow::end_fed(std::size_t step) {
  Waking waking(*this);
  feeders_woken_.wait(waking.lock, [&] { return !states_[step].running; });
  if (!steps_[step].once) {
    end_source(step);
  } else if (states_[step].next == 0) {
    miss_constant(step);
  }
  advance();
}

void Flow::miss_constant(std::size_t step) {
  limit_ = 0;
  if (read_ != 0 && !failure_)
    failure_ = std::make_exception_ptr(Error(steps_[step].name + ": this constant was never pushed"));
  wake_all();
}

void Flow::drop(Frame* frame) {
  free_.push_back(frame);
  for (std::size_t shelf = 0; shelf < free_slots_.size(); ++shelf) give_back_slot(*frame, shelf);
  ++totals_.dropped;
}

void Flow::pass_on_read_frame() {
  Frame* frame = reading_.front();
  reading_.pop_front();
  ++read_;
  if (frame->is_skipped) return drop(frame);
  frame->read_at = Clock::now();
  frame->captured_at = std::min(frame->captured_at, frame->read_at);
  if (!frame->stamped_by)
    frame->info.timestamp_ns = std::chrono::nanoseconds(frame->read_at.time_since_epoch()).count();
  if (waiting_ != nullptr) drop(waiting_);
  waiting_ = frame;
}

void Flow::admit(Frame* frame) {
  frame->earlier.assign(active_.rbegin(), active_.rend());
  frame->earlier.insert(frame->earlier.end(), held_.rbegin(), held_.rend());
  frame->earlier.resize(schedule_.storage.max_delay);
  frame->steps_left = steps_a_frame_;
  active_.push_back(frame);
  for (const std::size_t root : roots_) offer(root);
  if (steps_a_frame_ == 0) retirer_woken_.notify_one();
}

// Without dropping, has_room() keeps a place free for each frame that is being read, so none ever waits.
void Flow::advance() {
  while (started_) {
    if (waiting_ != nullptr && active_.size() < schedule_.storage.in_flight) admit(std::exchange(waiting_, nullptr));
    if (read_ >= std::min(end_, limit_)) break;
    if (sources_.empty() && has_room()) begin_frame();
    if (reading_.empty() || reading_.front()->steps_left != 0) break;
    pass_on_read_frame();
  }
  for (const std::size_t source : sources_) offer(source);
  if (is_over()) retirer_woken_.notify_one();
}

bool Flow::is_over() const { return read_ >= std::min(end_, limit_) && waiting_ == nullptr && active_.empty(); }

const Frame* Flow::oldest_performed() {
  std::unique_lock lock(mutex_);
  retirer_woken_.wait(lock,
                      [this] { return failure_ || is_over() || (!active_.empty() && active_[0]->steps_left == 0); });
  return failure_ || active_.empty() ? nullptr : active_[0];
}

void Flow::retire_oldest() {
  const Waking waking(*this);
  held_.push_back(active_.front());
  active_.pop_front();
  ++totals_.frames;
  for (std::size_t shelf = 0; shelf < free_slots_.size(); ++shelf) {
    const std::size_t history = schedule_.storage.shelves[shelf].history;
    if (held_.size() > history) give_back_slot(*held_[held_.size() - 1 - history], shelf);
  }
  if (held_.size() > schedule_.storage.max_delay) {
    free_.push_back(held_.front());
    held_.pop_front();
  }
  advance();
}

void Flow::stop() {
  const Waking waking(*this);
  std::uint64_t begun = sources_.empty() ? read_ : never;
  for (const std::size_t step : sources_) begun = std::min(begun, states_[step].next + (states_[step].running ? 1 : 0));
  totals_.interrupted = totals_.interrupted || begun < std::min(end_, limit_);
  limit_ = std::min(limit_, begun);
  stopped_ = true;
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    if (steps_[step].once && !steps_[step].worker && states_[step].next == 0 && !states_[step].running)
      miss_constant(step);
  }
  advance();
  wake_all();
}

void Flow::close() {
  std::unique_lock lock(mutex_);
  closed_ = true;
  wake_all();
  for (std::size_t step = 0; step < steps_.size(); ++step) {
    feeders_woken_.wait(lock, [&] { return steps_[step].worker || !states_[step].running; });
  }
}

void Flow::fail(std::exception_ptr error, std::optional<std::size_t> step) {
  const std::lock_guard lock(mutex_);
  if (step) states_[*step].running = false;
  if (!failure_) failure_ = std::move(error);
  wake_all();
}

void Flow::wake_all() {
  for (Worker& worker : workers_) worker.woken.notify_one();
  feeders_woken_.notify_all();
  retirer_woken_.notify_one();
}

std::exception_ptr Flow::failure() const {
  const std::lock_guard lock(mutex_);
  return failure_;
}

void Flow::change(const Changes& changes) {
  const std::lock_guard lock(mutex_);
  Changes all = changes_ ? *changes_ : Changes();
  for (const auto& [node, values] : changes) {
    for (const auto& [parameter, value] : values) all[node][parameter] = value;
  }
  changes_ = std::make_shared<const Changes>(std::move(all));
}

Flow::Totals Flow::totals() const {
  const std::lock_guard lock(mutex_);
  Totals totals = totals_;
  for (std::size_t i = 0; i < steps_.size() && !stopped_ && end_ < limit_; ++i) {
    const StepState& state = states_[i];
    if (graph_.nodes[steps_[i].node].offer != Graph::Offer::in_step) continue;
    if (state.length == never && steps_[i].source && state.next > end_) totals.outlasting.push_back(steps_[i].name);
    for (const std::size_t node : steps_[i].nodes) {
      const std::uint64_t length = steps_[i].group ? graph_.nodes[node].frames.value_or(never) : state.length;
      if (length != never && length > end_) totals.outlasting.push_back(graph_.nodes[node].name);
    }
  }
  return totals;
}

}  // namespace sluice
