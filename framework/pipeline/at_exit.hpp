// A driver takes itself apart when the process exits, and crashes under any thread that still calls it.
#pragma once

#include "framework/run/executor.hpp"

namespace sluice {

/// Shuts an executor down if the process exits first, before any static is destroyed.
class ExitWatch {
 public:
  explicit ExitWatch(Executor& executor);
  ExitWatch(const ExitWatch&) = delete;
  ExitWatch& operator=(const ExitWatch&) = delete;
  ~ExitWatch();

  /// Whether that has happened, after which no OpenCL object may be released.
  static bool process_is_exiting();

 private:
  Executor& executor_;
};

}  // namespace sluice
