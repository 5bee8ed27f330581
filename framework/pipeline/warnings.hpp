#pragma once

#include <deque>
#include <functional>
#include <mutex>
#include <string>
#include <vector>

namespace sluice {

/// A run's warnings, each reported once. The summary keeps the first hundred. Safe from any thread.
class Warnings {
 public:
  /// With no handler they go to the log. It gets one at a time, with no lock held, so it may wait for a lock of its
  /// own.
  explicit Warnings(std::function<void(const std::string&)> handler);

  void add(const std::string& message);
  std::vector<std::string> kept() const;

 private:
  std::function<void(const std::string&)> handler_;
  mutable std::mutex mutex_;
  std::vector<std::string> kept_;
  std::deque<std::string> undelivered_;
  bool is_delivering_ = false;  ///< That thread also delivers what others add meanwhile
};

}  // namespace sluice
