// A report records all that its findings depend on, and its commands give the same findings.
#include "tests/components/heron/campaign.hpp"

namespace sluice::test {
namespace {

TEST_F(Campaign, AKernelsIncludesArePartOfItsCampaign) {
  folder.write("mine.cl", R"(#include "half.h"
      kernel void area(global const float* a, global const float* b, global const float* c, global float* area) {
        area[get_global_id(0)] = HALF * a[get_global_id(0)] * b[get_global_id(0)];
      })");
  const std::string shard =
      "sluice run $SOURCE/apps/heron/kernel.toml --set area.kernel=mine.cl "
      "--set triangles.constraints=$SOURCE/examples/needle.sv --set triangles.count=100 --shard ";
  folder.write("half.h", "#define HALF 0.5f");
  EXPECT_CONTAINS(run(shard + "0/2").out, " of 50 areas are wrong");
  EXPECT_CONTAINS(attempt(shard + "0/1 --set report.path=half.h").err, "over half.h, an input");
  folder.write("half.h", "#define HALF 0.51f");
  run(shard + "1/2");
  EXPECT_CONTAINS(attempt("sluice merge heron.*-of-2.json -o merged.json").err, "different campaigns: area.file 1");
}

TEST_F(Campaign, NamesWithDotsAreRecordedAndReplayed) {
  folder.write("needle.sv", read_file(source_folder() / "examples/needle.sv"));
  folder.write("dots.toml", R"([components]
"tri.gen" = { type = "stimulus", constraints = "needle.sv", count = 400, seed = 1 }
tri = { type = "heron", inputs = "tri.gen" }
"the.check" = { type = "heron_check", inputs = ["tri.gen", "tri"] }
report = { type = "heron_report", inputs = "the.check" })");
  run("sluice run dots.toml --shard 0/2 && sluice run dots.toml --shard 1/2 --set tri.gen.seed=2");
  const Outcome merged = attempt("sluice merge heron.*-of-2.json -o merged.json");
  EXPECT_EQ(merged.status, 2);
  EXPECT_CONTAINS(merged.err, "tri.gen.seed is 1 in the first and 2 in the second");
  expect_replay(report("heron.1-of-2.json").at("worst").at(0));

  // As release 1 wrote them.
  for (const char* name : {"heron.0-of-2.json", "heron.1-of-2.json"}) {
    json old = report(name);
    old["campaign"]["settings"] = json::object();
    folder.write(name, old.dump());
  }
  EXPECT_CONTAINS(run("sluice merge heron.*-of-2.json -o merged.json").err, "nothing shows that they share a seed");
}

TEST_F(Campaign, WhatReachesTheCheckOnlyByADelayIsRecorded) {
  folder.write("rows.csv", "a,b,c\n3,4,5\n");
  folder.write("late.cl", "kernel void late(global const float* a, global float* b, int k) { *b = *a + k; }");
  folder.write("late.toml", R"([components]
rows = { type = "table_reader", path = "rows.csv" }
check.type = "heron_check"
check.inputs = { a = "rows.a", b = "rows.b", c = "rows.c", area = { from = "late.b", delay = 1 } }
report = { type = "heron_report", inputs = "check" }
late = { kernel = "late.cl", inputs = { a = "check.reference" }, k = 7, outputs.b.shape = [1] })");
  EXPECT_EQ(report_of("sluice run late.toml --set rows.format=f32").at("campaign").at("settings").at("late.k"), "7");
}

TEST_F(Campaign, ShardsMayDifferInTheirThreads) {
  folder.write("rows.csv", "a,b,c\n3,4,5\n5,12,13\n");
  folder.write("rows.toml", R"([components]
rows = { type = "table_reader", path = "rows.csv", format = "f32" }
area = { type = "heron", inputs = "rows" }
check = { type = "heron_check", inputs = ["rows", "area"] }
report = { type = "heron_report", inputs = "check" })");
  run("sluice run rows.toml --shard 0/2 && sluice run rows.toml --shard 1/2 --set rows.threads=1");
  EXPECT_EQ(attempt("sluice merge heron.*-of-2.json -o merged.json").status, 0);
  EXPECT_FALSE(report("heron.0-of-2.json").at("campaign").at("settings").contains("rows.threads"));
}

class EmbeddedCampaign : public Campaign {
 protected:
  EmbeddedCampaign() {
    system.set("triangles.count=2000");
    system.set("triangles.batch=200");
  }

  json command_report(int seed) const {
    run(fmt::format(
        "sluice run $SOURCE/examples/heron.toml --set triangles.count=2000 --set triangles.seed={} --out own", seed));
    return report("own/heron.json");
  }

  System system = System::load(source_folder() / "examples/heron.toml");
};

TEST_F(EmbeddedCampaign, ASeedChangedBeforeTheFirstFrameIsTheOneReported) {
  Pipeline pipeline(system, {.out = folder.path()});
  pipeline.change({{"triangles.seed", 9}});
  EXPECT_EQ(pipeline.run_info().components.at(0).parameters.at("seed"), "9");
  pipeline.run();
  EXPECT_EQ(report(), command_report(9));
}

TEST_F(EmbeddedCampaign, ASeedThatTheProgramSetsInALoadedSystemIsReplayed) {
  system["triangles"].set("seed", 9);
  system.add("mine", "table_writer").set("inputs", "area").set("path", folder / "mine.csv");
  Pipeline(system, {.out = folder.path()}).run();
  EXPECT_EQ(report(), command_report(9));
}

TEST_F(EmbeddedCampaign, ASeedChangedDuringTheRunIsRecordedWithItsFirstSample) {
  system.platform.set("in_flight", 1);
  system.add("source", "app_source").set("format", "u8");
  Pipeline pipeline(system, {.out = folder.path()});
  const std::uint8_t tick = 0;
  // No frame goes on until it has been pushed.
  pipeline.push("source", View::batch(&tick, 1));
  pipeline.change({{"triangles.seed", 9}});
  for (int frame = 1; frame < 10; ++frame) pipeline.push("source", View::batch(&tick, 1));
  pipeline.close();
  pipeline.wait();

  const json campaign = report().at("campaign"), &settings = campaign.at("settings");
  EXPECT_EQ(settings.at("triangles.seed"), "1");
  EXPECT_EQ(campaign.at("command"), nullptr);
  // The stimulus may have begun the second frame already.
  const int first = settings.contains("triangles.seed from sample 200") ? 200 : 400;
  EXPECT_EQ(settings.at(fmt::format("triangles.seed from sample {}", first)), "9");
  const json worst = report().at("worst");
  const auto is_later = [first](const json& found) { return found.at("index") >= first; };
  const auto later = std::ranges::find_if(worst, is_later);
  ASSERT_NE(later, worst.end());
  expect_replay(*later);
}

TEST_F(EmbeddedCampaign, AComponentThatTheProgramReplacesIsReplayedAsItRan) {
  std::erase_if(system.components, [](const Section& section) { return section.name == "area"; });
  system.add("area", "heron").set("inputs", "triangles").set("formula", "right");
  Pipeline(system, {.out = folder.path()}).run();
  expect_replay(report().at("worst").at(0));
}

TEST_F(EmbeddedCampaign, OneThatHasLostAKeyOfItsFileHasNoCommand) {
  std::erase_if(system["triangles"].settings, [](const Setting& setting) { return setting.key == "seed"; });
  Pipeline(system, {.out = folder.path()}).run();
  EXPECT_EQ(report().at("worst").at(0).at("replay"), nullptr);
}

TEST_F(EmbeddedCampaign, OneThatNeedsAComponentOfTheProgramsOwnHasNoCommand) {
  system.add("other", "heron").set("inputs", "triangles").set("formula", "right");
  system["check"].input("area", "other.area");
  Pipeline(system, {.out = folder.path()}).run();
  EXPECT_EQ(report().at("worst").at(0).at("replay"), nullptr);
}

}  // namespace
}  // namespace sluice::test
