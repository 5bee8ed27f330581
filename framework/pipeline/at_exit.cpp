#include "framework/pipeline/at_exit.hpp"

#include <unistd.h>

#include <set>

namespace sluice {
namespace {

struct Watched {
  std::mutex mutex;
  std::set<Executor*> executors;
  std::atomic<bool> exiting = false;
  pid_t process = ::getpid();
};

Watched& watched() {
  static auto* const instance = new Watched;
  return *instance;
}

void shut_all_down() {
  watched().exiting = true;
  // A forked child has none of the threads, and a component's thread cannot wait for itself.
  if (::getpid() != watched().process || Executor::owns_this_thread()) return;
  const std::lock_guard lock(watched().mutex);
  for (Executor* executor : watched().executors) executor->shut_down();
}

struct MainThreadEnd {
  ~MainThreadEnd() { shut_all_down(); }
};

}  // namespace

ExitWatch::ExitWatch(Executor& executor) : executor_(executor) {
  // A driver may register handlers later than this one, and so run them earlier. A thread_local ends before them all.
  [[maybe_unused]] static const int registered = std::atexit(shut_all_down);
  if (::gettid() == ::getpid()) {
    thread_local const MainThreadEnd main_thread_end;
  }
  const std::lock_guard lock(watched().mutex);
  watched().executors.insert(&executor);
}

ExitWatch::~ExitWatch() {
  const std::lock_guard lock(watched().mutex);
  watched().executors.erase(&executor_);
}

bool ExitWatch::process_is_exiting() { return watched().exiting; }

}  // namespace sluice
