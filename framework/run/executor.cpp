#include "framework/run/executor.hpp"

#include <fmt/format.h>

#include "framework/run/finishing.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

thread_local bool is_executor_thread = false;

}  // namespace

Executor::Executor(Job job, Warn warn, std::function<void()> on_end)
    : job_(std::move(job)),
      warn_(std::move(warn)),
      on_end_(std::move(on_end)),
      flow_(job_.graph, job_.schedule),
      recorder_(job_.graph, job_.schedule),
      pool_(job_),
      capture_(job_),
      performer_(job_, flow_.constants(), pool_, capture_, recorder_) {}

bool Executor::owns_this_thread() { return is_executor_thread; }

void Executor::start() {
  if (started_) return;
  const std::lock_guard lock(start_mutex_);
  if (started_) return;
  try {
    pool_.reserve();
    if (!job_.trace.empty()) recorder_.trace.emplace(job_.trace, job_.schedule, job_.devices);
    for (std::size_t node = 0; node < job_.instances.size(); ++node)
      at(job_.graph.nodes[node].name, [&] { job_.instances[node].start(job_.info); });
    performer_.warm_up();
    for (std::size_t worker = 0; worker < job_.schedule.steps.workers.size(); ++worker)
      workers_.emplace_back(&Executor::work, this, worker);
    capture_.start();
    coordinator_ = std::thread(&Executor::coordinate, this);
    flow_.start();
    started_ = true;
  } catch (...) {
    flow_.fail(std::current_exception());
    end_run();
    started_ = true;
    throw;
  }
}

bool Executor::take_turn(const Flow::Turn& turn) {
  const Step& step = job_.schedule.steps.all[turn.step];
  try {
    const Flow::Outcome outcome = performer_.perform(turn);
    if (!step.device && !step.source && !job_.instances[step.node].frame().broken_pipe.empty())
      wind_down_for_broken_pipe(step.node);
    return flow_.complete(turn, outcome);
  } catch (...) {
    // The frames that were read before a source failed are good.
    if (step.source && step.worker) {
      fail_later(std::current_exception());
      return flow_.complete(turn, {.ended = true});
    }
    flow_.fail(std::current_exception(), turn.step);
    return false;
  }
}

void Executor::fail_later(std::exception_ptr failure) {
  const std::lock_guard lock(ending_mutex_);
  if (!late_failure_) late_failure_ = std::move(failure);
}

void Executor::wind_down_for_broken_pipe(std::size_t node) {
  {
    const std::lock_guard lock(ending_mutex_);
    if (broken_pipe_) return;
    broken_pipe_ =
        std::make_exception_ptr(Error(job_.graph.nodes[node].name + ": " + job_.instances[node].frame().broken_pipe));
  }
  flow_.stop();
  interrupt(true);
}

// Ctrl-C ends a pipe's reader too, a moment before the program gets to call stop(). That is no failure.
std::exception_ptr Executor::failure_at_end() {
  constexpr std::chrono::milliseconds time_to_stop{500};
  std::unique_lock lock(ending_mutex_);
  if (const std::exception_ptr failure = late_failure_ ? late_failure_ : flow_.failure()) return failure;
  const bool is_excused = !broken_pipe_ || stop_asked_.wait_for(lock, time_to_stop, [this] { return was_stopped_; });
  return is_excused ? nullptr : broken_pipe_;
}

void Executor::work(std::size_t worker) {
  is_executor_thread = true;
  while (const auto turn = flow_.take(worker)) take_turn(*turn);
}

std::size_t Executor::step_of(std::size_t node) const { return job_.schedule.steps.of_node[node]; }

bool Executor::feed(std::size_t node, const std::function<void()>& prepare, const Meanwhile& meanwhile) {
  if (capture_.has(node)) {
    if (capture_.feed(node, prepare)) return true;
  } else if (const auto turn = flow_.take_fed(step_of(node), meanwhile)) {
    prepare();
    if (take_turn(*turn)) return true;
  }
  throw_if_failed();
  const std::lock_guard lock(ending_mutex_);
  if (late_failure_) std::rethrow_exception(late_failure_);
  return false;
}

void Executor::end_feed(std::size_t node) {
  if (capture_.has(node)) return capture_.end_feed(node);
  flow_.end_fed(step_of(node));
}

void Executor::throw_if_failed() const {
  if (const std::exception_ptr failure = flow_.failure()) std::rethrow_exception(failure);
}

void Executor::retire_frames() {
  while (const Frame* frame = flow_.oldest_performed()) {
    performer_.settle(*frame);
    last_out_ = Clock::now();
    recorder_.add_latency(last_out_ - frame->captured_at);
    flow_.retire_oldest();
    ++frames_done_;
  }
}

void Executor::coordinate() {
  is_executor_thread = true;
  try {
    retire_frames();
  } catch (...) {
    flow_.fail(std::current_exception());
  }
  end_run();
}

void Executor::interrupt(bool sources_only) {
  capture_.stop();
  for (std::size_t node = 0; node < job_.instances.size(); ++node) {
    const Graph::Node& described = job_.graph.nodes[node];
    try {
      if (!sources_only || described.is_source()) at(described.name, [&] { job_.instances[node].interrupt(); });
    } catch (const Error&) {
      flow_.fail(std::current_exception());
    }
  }
}

void Executor::end_run() {
  interrupt(!flow_.failure());
  flow_.close();
  for (std::thread& worker : workers_) worker.join();
  capture_.join();
  performer_.drain();
  std::exception_ptr failure = failure_at_end();
  Summary summary;
  try {
    if (!failure) summary = summarise();
  } catch (...) {
    failure = std::current_exception();
  }
  try {
    finish_components(job_, recorder_, failure, summary);
    promise_.set_value(std::move(summary));
  } catch (...) {
    flow_.fail(std::current_exception());
    promise_.set_exception(std::current_exception());
  }
  on_end_();
}

Summary Executor::summarise() {
  performer_.settle(flow_.constants());
  const Flow::Totals totals = flow_.totals();
  Summary summary;
  summary.device = job_.info.device;
  summary.memory = job_.info.memory;
  summary.frames = totals.frames;
  summary.dropped = totals.dropped + capture_.dropped();
  summary.interrupted = job_.info.interrupted = totals.interrupted || broken_pipe_;
  if (const auto& rows = job_.graph.rows)
    summary.rows = totals.frames < rows->frames() ? totals.frames * rows->batch : rows->shard.count;
  if (totals.began && totals.frames != 0)
    summary.seconds = std::chrono::duration<double>(last_out_ - *totals.began).count();
  recorder_.fill(summary);
  if (!totals.outlasting.empty()) {
    warn_(fmt::format("stopped after {} frames, at the end of the shortest source; {} had more",
                      totals.frames + totals.dropped, fmt::join(totals.outlasting, " and ")));
  }
  return summary;
}

std::unique_lock<std::mutex> Executor::hold_start() {
  if (started_) return {};
  std::unique_lock lock(start_mutex_);
  if (started_) lock.unlock();
  return lock;
}

void Executor::cancel() {
  if (!has_ended()) flow_.fail(std::make_exception_ptr(Error("the run was cancelled")));
}

void Executor::stop() {
  if (has_ended()) return;
  {
    const std::lock_guard lock(ending_mutex_);
    was_stopped_ = true;
    stop_asked_.notify_all();
  }
  flow_.stop();
  interrupt(false);
}

void Executor::shut_down() {
  const std::lock_guard lock(start_mutex_);
  if (!coordinator_.joinable()) return;
  stop();
  coordinator_.join();
}

}  // namespace sluice
