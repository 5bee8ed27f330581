#include <algorithm>
#include <sluice/monitor.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

/// A kernel writes rows, two in a frame, over an earlier table.
class Monitored : public ::testing::Test {
 protected:
  Pipeline pipeline_of(std::uint64_t rows) const {
    System system = System::parse("");
    system.add_kernel("rows", folder.write("k.cl", "kernel void k(global int* out) { out[get_global_id(0)] = 7; }"))
        .set("count", rows)
        .set("batch", 2);
    system.add("table", "table_writer").input("out", "rows.out").set("path", folder.write("table.csv", "earlier"));
    return Pipeline(system);
  }

  Summary stop_after_some_frames(OnStop on_stop) const {
    Pipeline endless = pipeline_of(std::uint64_t{1} << 40);
    return run_monitored(endless, {.should_stop = [&] { return endless.frames_done() > 0; }}, on_stop);
  }

  Folder folder;
};

TEST_F(Monitored, TheLastProgressCountsTheWholeRun) {
  Pipeline pipeline = pipeline_of(5);
  Progress last;
  run_monitored(pipeline, {.on_progress = [&](const Progress& progress) { last = progress; }});
  EXPECT_EQ(last.stage, Progress::Stage::ended);
  EXPECT_EQ(last.frames, 3);
  EXPECT_EQ(last.planned_frames, 3);
  EXPECT_EQ(last.rows, 5);
}

TEST_F(Monitored, FinishingWritesTheRowsThatWereDone) {
  const Summary summary = stop_after_some_frames(OnStop::finish);
  EXPECT_TRUE(summary.interrupted);
  EXPECT_EQ(std::ranges::count(folder.read("table.csv"), '7'), summary.rows);
}

TEST_F(Monitored, CancellingKeepsTheEarlierFile) {
  EXPECT_TRUE(stop_after_some_frames(OnStop::cancel).interrupted);
  EXPECT_EQ(folder.read("table.csv"), "earlier");
}

}  // namespace
}  // namespace sluice::test
