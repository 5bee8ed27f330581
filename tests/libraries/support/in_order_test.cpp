#include <sched.h>

#include <atomic>
#include <latch>
#include <sluice/in_order.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

TEST(InOrder, RunsTasksAtOnceAndGivesResultsAndExceptionsInOrder) {
  std::latch later_ones(2);
  InOrder<int> tasks(3);
  tasks.add([&] {
    later_ones.wait();
    return 10;
  });
  tasks.add([&]() -> int {
    later_ones.count_down();
    throw InputError("the second");
  });
  tasks.add([&] {
    later_ones.count_down();
    return 30;
  });
  EXPECT_EQ(tasks.take(), 10);
  EXPECT_EQ(error_of<InputError>([&] { tasks.take(); }), "the second");
  EXPECT_EQ(tasks.take(), 30);
  EXPECT_TRUE(tasks.empty());
}

TEST(InOrder, WithOneThreadRunsOneTaskAtATimeOnTheCaller) {
  InOrder<std::thread::id> tasks(1);
  tasks.add([] { return std::this_thread::get_id(); });
  EXPECT_FALSE(tasks.has_room());
  EXPECT_FALSE(tasks.is_ready());
  EXPECT_EQ(tasks.take(), std::this_thread::get_id());
}

TEST(InOrder, HasRoomForTwoTasksAThreadWithin256MiBAndAlwaysForOne) {
  const auto room_for = [](std::size_t mebibytes) {
    InOrder<void> tasks(4);
    int count = 0;
    for (; tasks.has_room(mebibytes << 20); ++count) tasks.add([] {});
    return count;
  };
  EXPECT_EQ(room_for(0), 8);
  EXPECT_EQ(room_for(80), 3);
  EXPECT_EQ(room_for(1000), 1);
}

TEST(InOrder, FinishesEveryTaskBeforeItIsDestroyed) {
  for (const unsigned threads : {1, 2, 7}) {
    std::atomic<int> done = 0;
    {
      InOrder<void> tasks(threads);
      tasks.add([] { throw Error("nobody takes this"); });
      for (int i = 0; i < 100; ++i) tasks.add([&] { ++done; });
    }
    EXPECT_EQ(done, 100);
  }
}

TEST(UsableCores, FollowsTheAffinity) {
  std::thread([] {
    cpu_set_t one{};
    CPU_SET(::sched_getcpu(), &one);
    ASSERT_EQ(::sched_setaffinity(0, sizeof one, &one), 0);
    EXPECT_EQ(usable_cores(), 1);
  }).join();
}

}  // namespace
}  // namespace sluice::test
