// Waits from which the caller can look up, as an interpreter has to for Ctrl-C.
#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <mutex>

namespace sluice {

/// Called now and then during a wait, with no lock held. It may be empty, and may throw to end the wait.
using Meanwhile = std::function<void()>;
inline constexpr std::chrono::milliseconds meanwhile_interval{50};

template <class Done>
void wait_until(std::condition_variable& woken, std::unique_lock<std::mutex>& lock, const Meanwhile& meanwhile,
                Done done) {
  if (!meanwhile) return woken.wait(lock, done);
  while (!woken.wait_for(lock, meanwhile_interval, done)) {
    lock.unlock();
    meanwhile();
    lock.lock();
  }
}

}  // namespace sluice
