// Stands in for pthread_mutex_lock, to see which mutexes Sluice's own code takes while frames flow.
#include <dlfcn.h>
#include <pthread.h>

#include <array>
#include <atomic>
#include <set>

#include "tests/support/support.hpp"

namespace {

struct Locking {
  std::atomic<const void*> mutex, caller;
};
std::array<Locking, 1 << 20> lockings;
std::atomic<std::size_t> locking_count = 0;
std::atomic<bool> is_recording = false;

}  // namespace

extern "C" [[gnu::visibility("default")]] int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  static const auto real = reinterpret_cast<int (*)(pthread_mutex_t*)>(dlsym(RTLD_NEXT, "pthread_mutex_lock"));
  if (is_recording) {
    Locking& locking = lockings[locking_count++ % lockings.size()];
    locking.mutex = mutex;
    locking.caller = __builtin_return_address(0);
  }
  return real(mutex);
}

namespace sluice::test {
namespace {

bool is_in_sluice(const void* code) {
  Dl_info info{};
  return dladdr(code, &info) != 0 && fs::path(info.dli_fname).filename().string().starts_with("libsluice.so");
}

void pass_frames(Pipeline& pipeline, int count) {
  const std::array<float, 4> values{1, 2, 3, 4};
  for (int frame = 0; frame < count; ++frame) {
    pipeline.push("in", View::batch(values.data(), values.size()));
    ASSERT_TRUE(pipeline.pull("out"));
  }
}

/// Leaves out the first frames, which allocate.
std::set<const void*> mutexes_of_frames(Pipeline& pipeline) {
  pass_frames(pipeline, 20);
  locking_count = 0;
  is_recording = true;
  pass_frames(pipeline, 5);
  is_recording = false;
  std::set<const void*> mutexes;
  for (std::size_t i = 0; i < std::min(locking_count.load(), lockings.size()); ++i) {
    if (is_in_sluice(lockings[i].caller)) mutexes.insert(lockings[i].mutex);
  }
  return mutexes;
}

TEST(Locks, TheFramesOfTwoPipelinesShareNoMutex) {
  const Folder folder;
  folder.write("twice.cl", "kernel void twice(global const float* a, global float* b) { b[get_global_id(0)] = 2; }");
  for (const std::string& mode : modes()) {
    System system;
    system.platform.set("memory", mode).set("in_flight", 1);
    system.add("in", "app_source").set("format", "f32");
    system.add_kernel("twice", folder / "twice.cl").input("a", "in.frame");
    system.add("out", "app_sink").input("b", "twice.b");
    Pipeline first(system), second(system);
    const std::set<const void*> of_first = mutexes_of_frames(first);
    ASSERT_FALSE(of_first.empty()) << "no call was seen";
    for (const void* mutex : mutexes_of_frames(second)) EXPECT_FALSE(of_first.contains(mutex)) << mode;
  }
}

}  // namespace
}  // namespace sluice::test
