#include "framework/run/executor.hpp"

#include <fmt/format.h>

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
      performer_(job_, flow_.constants(), pool_, recorder_) {}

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
  try {
    return flow_.complete(turn, performer_.perform(turn));
  } catch (...) {
    flow_.fail(std::current_exception(), turn.step);
    return false;
  }
}

void Executor::work(std::size_t worker) {
  is_executor_thread = true;
  while (const auto turn = flow_.take(worker)) take_turn(*turn);
}

std::size_t Executor::step_of(std::size_t node) const { return job_.schedule.steps.of_node[node]; }

bool Executor::feed(std::size_t node, const std::function<void()>& prepare) {
  const auto turn = flow_.take_fed(step_of(node));
  if (turn) prepare();
  if (turn && take_turn(*turn)) return true;
  throw_if_failed();
  return false;
}

void Executor::throw_if_failed() const {
  if (const std::exception_ptr failure = flow_.failure()) std::rethrow_exception(failure);
}

void Executor::retire_frames() {
  while (const Frame* frame = flow_.oldest_performed()) {
    performer_.settle(*frame);
    last_out_ = Clock::now();
    recorder_.add_latency(last_out_ - frame->read_at);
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
  performer_.drain();
  try {
    throw_if_failed();
    promise_.set_value(finish());
  } catch (...) {
    flow_.fail(std::current_exception());
    promise_.set_exception(std::current_exception());
  }
  on_end_();
}

Summary Executor::finish() {
  performer_.settle(flow_.constants());
  const Flow::Totals totals = flow_.totals();
  Summary summary;
  summary.device = job_.info.device;
  summary.memory = job_.info.memory;
  summary.frames = totals.frames;
  summary.dropped = totals.dropped;
  summary.interrupted = job_.info.interrupted = totals.interrupted;
  if (const auto& rows = job_.graph.rows)
    summary.rows = totals.frames < rows->frames() ? totals.frames * rows->batch : rows->shard.count;
  if (totals.began && totals.frames != 0)
    summary.seconds = std::chrono::duration<double>(last_out_ - *totals.began).count();
  recorder_.fill(summary);
  if (!totals.outlasting.empty()) {
    warn_(fmt::format("stopped after {} frames, at the end of the shortest source; {} had more",
                      totals.frames + totals.dropped, fmt::join(totals.outlasting, " and ")));
  }
  for (std::size_t node = 0; node < job_.instances.size(); ++node) {
    try {
      at(job_.graph.nodes[node].name, [&] { job_.instances[node].finish(); });
    } catch (const CheckFailure& failure) {
      summary.failed_checks.emplace_back(failure.what());
    }
    std::ranges::copy(job_.instances[node].frame().findings, std::back_inserter(summary.findings));
  }
  if (recorder_.trace) recorder_.trace->commit();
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
