#include <sluice/tune.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

/// A kernel writes rows into a table.
class Tune : public ::testing::Test {
 protected:
  System system_with(const std::string& body) const {
    System system = System::parse("");
    system.add_kernel("rows", folder.write("k.cl", "kernel void k(global uint* out) {" + body + "}"))
        .set("count", 4096)
        .set("batch", 1024);
    system.add("table", "table_writer").input("out", "rows.out").set("path", folder / "table.csv");
    return system;
  }

  Folder folder;
};

TEST_F(Tune, LeavesAWorkSizeAtWhichTheKernelIsFarSlower) {
  System system = system_with(
      "uint x = get_global_id(0);\n"
      "for (int i = get_local_size(0) == 2 ? 50000 : 0; i > 0; --i) x = x * x + i;\n"
      "out[get_global_id(0)] = x;");
  system.set("rows.work={ local = [2, 1] }");
  const Tuning tuning = tune(system, {.frames = 1});
  EXPECT_EQ(tuning.device, device().name);
  EXPECT_TRUE(tuning.local_sizes.contains("rows"));
  EXPECT_FALSE(fs::exists(folder / "table.csv"));
}

TEST_F(Tune, AStopGivesNoWorkSizes) {
  const Monitor stopped{.should_stop = [] { return true; }};
  const Tuning tuning = tune(system_with("out[get_global_id(0)] = 1;"), {.monitor = stopped});
  EXPECT_TRUE(tuning.interrupted);
  EXPECT_TRUE(tuning.local_sizes.empty());
}

TEST_F(Tune, ItsFileAndItsCallSetTheSameWorkSizes) {
  const Tuning tuning{.device = "A \"quoted\"\nname", .local_sizes = {{"rows", {32, 4}}}, .gain = 1.5};
  System called = system_with(""), overlaid = called;
  tuning.apply_to(called);
  overlaid.overlay(folder.write("tuned.toml", tuning.to_toml()));
  for (System* system : {&called, &overlaid})
    EXPECT_EQ((*system)["rows"].find("work")->value.to_toml(), "{ local = [32, 4] }");
}

}  // namespace
}  // namespace sluice::test
