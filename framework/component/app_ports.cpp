#include "framework/component/app_ports.hpp"

#include <fmt/format.h>

namespace sluice {
namespace {

const std::shared_ptr<const void>& life_of_this_thread() {
  thread_local const std::shared_ptr<const void> life = std::make_shared<char>();
  return life;
}

Result copy_of(const ResultView& view) {
  Result result{view.frame, {}};
  for (const auto& [name, port] : view.ports)
    result.ports[name] = {port.type, port.shape, {port.bytes.begin(), port.bytes.end()}};
  return result;
}

ResultView view_of(const Result& result) {
  ResultView view{result.frame, {}};
  for (const auto& [name, array] : result.ports) view.ports[name] = {array.type, array.shape, array.bytes};
  return view;
}

}  // namespace

void add_app_components(Registry& registry) {
  registry.add<AppSource>("app_source", "Takes the frames that a program gives to Pipeline::push");
  registry.add<AppSink>("app_sink", "Keeps its inputs for a program to take with Pipeline::pull");
}

void AppSource::declare() {
  const auto type = ElementType::parse(*format_);
  if (!type)
    throw InputError(fmt::format("unknown format '{}'; give one such as rgb8, gray8, i32, f32 or f32x3", *format_));
  frame_.set_type(*type);
}

void AppSource::check(const Shape& shape) {
  if (!shape.known()) throw InputError("the frame has no shape");
  if (shape.is_image() && std::max(shape.width, shape.height) > Shape::max_side)
    throw InputError(fmt::format("{} is over the limit of {} pixels a side", shape.name(), Shape::max_side));
}

AppSource::Writer AppSource::copier_for(const View& view) const {
  if (view.element_bytes != frame_.type().bytes()) {
    throw InputError(fmt::format("an element of {} has {} bytes, not {}", frame_.type().name(), frame_.type().bytes(),
                                 view.element_bytes));
  }
  if (!view.shape.known() || (view.data == nullptr && view.shape.count() != 0))
    throw InputError("the view has no data");
  check(view.shape);
  if (view.row_bytes != 0 && view.row_bytes < view.shape.width * view.element_bytes) {
    throw InputError(fmt::format("rows of {} elements cannot lie {} bytes apart", view.shape.width, view.row_bytes));
  }
  return [&view](std::span<std::byte> frame) {
    const std::size_t row = view.shape.width * view.element_bytes, pitch = view.row_bytes != 0 ? view.row_bytes : row;
    for (std::size_t y = 0; y < view.shape.height && row != 0; ++y)
      std::memcpy(&frame[y * row], static_cast<const std::byte*>(view.data) + y * pitch, row);
  };
}

void AppSource::offer(const Shape& shape, const Writer& write, const Stamp& stamp) {
  shape_ = shape;
  write_ = &write;
  stamp_ = stamp;
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  if (!stamp.timestamp_ns) stamp_.timestamp_ns = now.count();
}

void AppSource::run() {
  frame_.resize(shape_);
  (*write_)(frame_.bytes());
  stamp(stamp_.timestamp_ns.value_or(0), stamp_.tag);
}

/// Until `done`, or until no thread is free to pull. A thread's end wakes nobody, so that is looked for now and then.
template <class Done>
void AppSink::wait_on_puller(std::unique_lock<std::mutex>& lock, Done done) {
  constexpr std::chrono::milliseconds interval{100};
  while (!done() && has_free_puller()) changed_.wait_for(lock, interval);
}

void AppSink::run() {
  ResultView view{frame_info(), {}};
  for (const InputPort* input : inputs()) view.ports[input->name()] = {input->type(), input->shape(), input->bytes()};
  std::unique_lock lock(mutex_);
  if (reads_in_place_) {
    lent_ = &view;
    changed_.notify_all();
    wait_on_puller(lock, [this] { return lent_ == nullptr || !reads_in_place_; });
    changed_.wait(lock, [this] { return !is_being_read_; });
    if (std::exchange(lent_, nullptr) == nullptr) return;
  }
  lock.unlock();
  Result result = copy_of(view);
  lock.lock();
  wait_on_puller(lock, [this] { return results_.size() < *capacity_; });
  results_.push_back(std::move(result));
  changed_.notify_all();
}

void AppSink::note_puller(bool in_place) {
  puller_ = life_of_this_thread();
  puller_is_waiting_ = false;
  has_pulled_since_wait_ = true;
  if (std::exchange(reads_in_place_, in_place) != in_place) changed_.notify_all();
}

std::optional<Result> AppSink::pull(bool wait, const Meanwhile& meanwhile) {
  std::unique_lock lock(mutex_);
  note_puller(false);
  wait_until(changed_, lock, meanwhile, [&] { return !wait || closed_ || !results_.empty(); });
  if (results_.empty()) return {};
  Result result = std::move(results_.front());
  results_.pop_front();
  changed_.notify_all();
  return result;
}

bool AppSink::read(const std::function<void(const ResultView&)>& look, const Meanwhile& meanwhile) {
  std::unique_lock lock(mutex_);
  note_puller(true);
  wait_until(changed_, lock, meanwhile, [this] { return closed_ || !results_.empty() || lent_ != nullptr; });
  if (!results_.empty()) {
    Result result = std::move(results_.front());
    results_.pop_front();
    changed_.notify_all();
    lock.unlock();
    look(view_of(result));
    lock.lock();
    if (keeps_what_is_read_) kept_.push_back(std::move(result));
    return true;
  }
  if (lent_ == nullptr) return false;

  const ResultView& view = *std::exchange(lent_, nullptr);
  is_being_read_ = true;
  lock.unlock();
  std::exception_ptr failure;
  try {
    look(view);
  } catch (...) {
    failure = std::current_exception();
  }
  lock.lock();
  is_being_read_ = false;
  changed_.notify_all();
  if (failure) std::rethrow_exception(failure);
  return true;
}

void AppSink::keep_what_is_read() {
  const std::lock_guard lock(mutex_);
  keeps_what_is_read_ = true;
}

void AppSink::set_waiting(bool waiting, bool brief) {
  const std::lock_guard lock(mutex_);
  if (puller_.lock() != life_of_this_thread()) return;
  if (waiting && brief) {
    const bool comes_back = std::exchange(has_pulled_since_wait_, false) && polls_;
    polls_ = true;
    if (comes_back) return;
  }
  puller_is_waiting_ = waiting;
  changed_.notify_all();
}

void AppSink::interrupt() {
  const std::lock_guard lock(mutex_);
  interrupted_ = true;
  changed_.notify_all();
}

void AppSink::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

}  // namespace sluice
