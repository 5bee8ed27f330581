#include "framework/pipeline/warnings.hpp"

#include <algorithm>

#include "libraries/log/log.hpp"

namespace sluice {

Warnings::Warnings(std::function<void(const std::string&)> handler) : handler_(std::move(handler)) {
  if (!handler_) handler_ = log_warning;
}

void Warnings::add(const std::string& message) {
  constexpr std::size_t most_kept = 100;
  const std::lock_guard lock(mutex_);
  if (std::ranges::count(kept_, message) != 0) return;
  if (kept_.size() < most_kept) kept_.push_back(message);
  handler_(message);
}

std::vector<std::string> Warnings::kept() const {
  const std::lock_guard lock(mutex_);
  return kept_;
}

}  // namespace sluice
