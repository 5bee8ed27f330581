#include "framework/pipeline/warnings.hpp"

#include <algorithm>
#include <exception>
#include <utility>

#include "libraries/log/log.hpp"

namespace sluice {

Warnings::Warnings(std::function<void(const std::string&)> handler) : handler_(std::move(handler)) {
  if (!handler_) handler_ = log_warning;
}

void Warnings::add(const std::string& message) {
  constexpr std::size_t most_kept = 100;
  std::unique_lock lock(mutex_);
  if (std::ranges::count(kept_, message) != 0) return;
  if (kept_.size() < most_kept) kept_.push_back(message);
  undelivered_.push_back(message);
  if (std::exchange(is_delivering_, true)) return;

  std::exception_ptr failure;
  while (!undelivered_.empty()) {
    const std::string next = std::move(undelivered_.front());
    undelivered_.pop_front();
    lock.unlock();
    try {
      handler_(next);
    } catch (...) {
      if (!failure) failure = std::current_exception();
    }
    lock.lock();
  }
  is_delivering_ = false;
  if (failure) std::rethrow_exception(failure);
}

std::vector<std::string> Warnings::kept() const {
  const std::lock_guard lock(mutex_);
  return kept_;
}

}  // namespace sluice
