#include "framework/component/app_ports.hpp"

#include <fmt/format.h>

namespace sluice {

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

void AppSource::check(const View& view) const {
  if (view.element_bytes != frame_.type().bytes()) {
    throw InputError(fmt::format("an element of {} has {} bytes, not {}", frame_.type().name(), frame_.type().bytes(),
                                 view.element_bytes));
  }
  if (!view.shape.known() || (view.data == nullptr && view.shape.count() != 0))
    throw InputError("the view has no data");
  if (view.shape.is_image() && std::max(view.shape.width, view.shape.height) > Shape::max_side) {
    throw InputError(fmt::format("{} is over the limit of {} pixels a side", view.shape.name(), Shape::max_side));
  }
  if (view.row_bytes != 0 && view.row_bytes < view.shape.width * view.element_bytes) {
    throw InputError(fmt::format("rows of {} elements cannot lie {} bytes apart", view.shape.width, view.row_bytes));
  }
}

void AppSource::offer(const View& view, const Stamp& stamp) {
  view_ = view;
  stamp_ = stamp;
  const std::chrono::nanoseconds now = std::chrono::steady_clock::now().time_since_epoch();
  if (!stamp.timestamp_ns) stamp_.timestamp_ns = now.count();
}

void AppSource::run() {
  frame_.resize(view_.shape);
  const std::size_t row = view_.shape.width * view_.element_bytes, pitch = view_.row_bytes != 0 ? view_.row_bytes : row;
  for (std::size_t y = 0; y < view_.shape.height && row != 0; ++y) {
    std::memcpy(&frame_.bytes()[y * row], static_cast<const std::byte*>(view_.data) + y * pitch, row);
  }
  stamp(stamp_.timestamp_ns.value_or(0), stamp_.tag);
}

void AppSink::run() {
  Result result{frame_info(), {}};
  for (const InputPort* input : inputs()) {
    result.ports[input->name()] = {input->type(), input->shape(), {input->bytes().begin(), input->bytes().end()}};
  }
  std::unique_lock lock(mutex_);
  changed_.wait(lock,
                [this] { return results_.size() < *capacity_ || !puller_ || puller_is_waiting_ || interrupted_; });
  results_.push_back(std::move(result));
  changed_.notify_all();
}

std::optional<Result> AppSink::pull(bool wait) {
  std::unique_lock lock(mutex_);
  puller_ = std::this_thread::get_id();
  puller_is_waiting_ = false;
  changed_.wait(lock, [&] { return !wait || closed_ || !results_.empty(); });
  if (results_.empty()) return {};
  Result result = std::move(results_.front());
  results_.pop_front();
  changed_.notify_all();
  return result;
}

void AppSink::set_waiting(bool waiting) {
  const std::lock_guard lock(mutex_);
  if (puller_ != std::this_thread::get_id()) return;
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
