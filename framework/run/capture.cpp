#include "framework/run/capture.hpp"

#include "framework/component/app_ports.hpp"
#include "framework/component/ports.hpp"
#include "framework/run/component_runner.hpp"

namespace sluice {
namespace {

/// An output's memory outside the pool.
class ArrayBinding : public detail::Binding {
 public:
  Array array;

  std::byte* host(const Port& port) override {
    if (!port.shape().known()) throw Error("the output '" + port.name() + "' has no shape; resize() it");
    if (!std::exchange(touched, true))
      array = {port.type(), port.shape(), std::vector<std::byte>(port.size_in_bytes())};
    return array.bytes.data();
  }
  void* buffer(const Port& port) override { throw Error("a host component has no buffer for '" + port.name() + "'"); }
  bool is_fresh(const Port& /*port*/) override { return true; }
  bool claim() override { return false; }
  bool take_over(const Port& /*output*/, Binding& /*input*/) override { return false; }
};

}  // namespace

Capture::Capture(const Job& job) : job_(job) {
  for (std::size_t node = 0; node < job.graph.nodes.size(); ++node) {
    const Graph::Offer offer = job.graph.nodes[node].offer;
    if (offer != Graph::Offer::in_step) sources_[node].is_waited_for = offer == Graph::Offer::newest;
  }
}

void Capture::start() {
  for (auto& [node, source] : sources_) {
    if (job_.instances[node].as<AppSource>() != nullptr) continue;
    source.thread = std::thread([this, node = node] {
      while (read_next(node, [] {})) continue;
    });
  }
}

void Capture::stop() {
  const std::lock_guard lock(mutex_);
  stopped_ = true;
  changed_.notify_all();
}

void Capture::join() {
  for (auto& entry : sources_) {
    if (entry.second.thread.joinable()) entry.second.thread.join();
    const std::lock_guard after_any_push(entry.second.running);
  }
}

bool Capture::feed(std::size_t node, const std::function<void()>& prepare) { return read_next(node, prepare); }

void Capture::end_feed(std::size_t node) {
  const std::lock_guard lock(mutex_);
  sources_.at(node).ended = true;
  changed_.notify_all();
}

/// Null for a frame that was skipped, and at the end.
Capture::SharedShot Capture::run_component(std::size_t node, Source& source) {
  const Instance& instance = job_.instances[node];
  const std::vector<OutputPort*>& outputs = instance.declaration().outputs;
  instance.frame().info = {source.frames++};
  instance.reset_output_shapes({});
  std::vector<ArrayBinding> bindings(outputs.size());
  for (std::size_t i = 0; i < outputs.size(); ++i) bind_output(*outputs[i], bindings[i]);
  try {
    instance.run();
  } catch (...) {
    for (ArrayBinding& binding : bindings) source.abandoned.push_back(std::move(binding.array));
    throw;
  }
  const bool has_frame = !instance.frame().ended && !instance.frame().skipped;
  Shot shot{{}, instance.frame().stamp, Clock::now()};
  for (std::size_t i = 0; i < outputs.size(); ++i) {
    if (has_frame) bindings[i].host(*outputs[i]);
    shot.ports.push_back(std::move(bindings[i].array));
    unbind(*outputs[i]);
  }
  return has_frame ? std::make_shared<const Shot>(std::move(shot)) : nullptr;
}

bool Capture::read_next(std::size_t node, const std::function<void()>& prepare) {
  Source& source = sources_.at(node);
  const std::lock_guard running(source.running);
  std::unique_lock lock(mutex_);
  if (stopped_ || source.ended) return false;
  const std::shared_ptr<const Changes> changes = changes_;
  lock.unlock();

  SharedShot shot;
  std::exception_ptr failure;
  try {
    if (changes != std::exchange(source.applied, changes)) apply_changes(job_, node, *changes);
    prepare();
    shot = run_component(node, source);
  } catch (...) {
    failure = std::current_exception();
  }

  lock.lock();
  source.failure = failure;
  source.ended = source.ended || failure || job_.instances[node].frame().ended;
  if (source.is_waited_for && !source.ended && (source.newest || !shot)) ++source.dropped;
  if (shot) source.newest = shot;
  changed_.notify_all();
  return !source.ended;
}

/// Once each source that is waited for has a new frame, those become one frame of the system.
bool Capture::choose_together() {
  const auto is_behind = [](const auto& entry) { return entry.second.is_waited_for && !entry.second.newest; };
  if (std::ranges::any_of(sources_, is_behind)) return false;
  for (auto& [node, source] : sources_) {
    if (source.is_waited_for) source.due.push_back(std::move(source.newest));
  }
  changed_.notify_all();
  return true;
}

/// Null at the end.
Capture::SharedShot Capture::take(Source& source) {
  std::unique_lock lock(mutex_);
  const auto is_spent = [](const auto& entry) {
    return entry.second.is_waited_for && entry.second.ended && !entry.second.newest;
  };
  if (source.is_waited_for) {
    changed_.wait(lock, [&] {
      return !source.due.empty() || choose_together() || stopped_ || std::ranges::any_of(sources_, is_spent);
    });
  } else {
    changed_.wait(lock, [&] { return source.newest || source.ended || stopped_; });
  }
  if (!source.due.empty()) {
    SharedShot shot = std::move(source.due.front());
    source.due.pop_front();
    return shot;
  }
  if (source.failure) std::rethrow_exception(source.failure);
  if (!source.is_waited_for && !source.newest && !stopped_)
    throw InputError("it ended with no frame, so there is no latest");
  return source.is_waited_for ? nullptr : source.newest;
}

Flow::Outcome Capture::deliver(std::size_t node, const Frame& frame, Pool& pool) {
  {
    const std::lock_guard lock(mutex_);
    if (frame.changes) changes_ = frame.changes;
  }
  const SharedShot shot = take(sources_.at(node));
  if (!shot) return {.ended = true};
  for (std::size_t port = 0; port < shot->ports.size(); ++port) {
    Cell& cell = pool.cell(frame, job_.schedule.routes.index_of({node, port}));
    cell.open(shot->ports[port].shape);
    std::ranges::copy(shot->ports[port].bytes, cell.host());
  }
  return {.stamp = shot->stamp, .captured_at = shot->captured_at};
}

std::uint64_t Capture::dropped() const {
  const std::lock_guard lock(mutex_);
  std::uint64_t most = 0;
  for (const auto& entry : sources_) most = std::max(most, entry.second.dropped);
  return most;
}

}  // namespace sluice
