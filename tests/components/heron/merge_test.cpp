#include <sluice/merge.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

/// A campaign over four triangles, in two shards. The last area is wrong: it should be 12.
class Merge : public ::testing::Test {
 protected:
  fs::path report_of(const Shard& shard) const {
    folder.write("results.csv", "a,b,c,area\n3,4,5,6\n1,2,3,0\n6,8,10,24\n5,5,6,12.5\n");
    const System system = System::load(folder.write("campaign.toml", R"([components]
results = { type = "table_reader", path = "results.csv", format = "f32" }
check = { type = "heron_check", inputs = "results" }
report = { type = "heron_report", inputs = "check", path = "report.json" }
)"));
    const fs::path out = folder / std::to_string(shard.index);
    Pipeline(system, {.out = out, .shard = shard}).run();
    return fs::directory_iterator(out)->path();
  }

  Folder folder;
  const fs::path first = report_of({0, 2}), second = report_of({1, 2});
};

TEST_F(Merge, AddsUpTheShardsAndWritesWhatItReturns) {
  const MergedReport report = merge({second, first}, {.json = folder / "all.json", .html = folder / "all.html"});
  EXPECT_EQ(report.samples, 4);
  EXPECT_EQ(report.shapes.at("proper"), 3);
  EXPECT_EQ(report.shapes.at("flat"), 1);
  EXPECT_EQ(report.verdicts.at("ok"), 3);
  EXPECT_EQ(report.verdicts.at("inaccurate"), 1);
  EXPECT_TRUE(report.missing.empty());
  EXPECT_FALSE(report.passed);
  EXPECT_EQ(folder.read("all.json"), report.json);
  EXPECT_EQ(folder.read("all.html"), report.html);
}

TEST_F(Merge, DoesNotPassWhileAShardIsMissing) {
  const MergedReport report = merge({first});
  EXPECT_EQ(report.verdicts.at("ok"), report.samples);
  EXPECT_FALSE(report.passed);
  ASSERT_EQ(report.missing.size(), 1);
  EXPECT_EQ(report.missing[0].first, 2);
  EXPECT_EQ(report.missing[0].count, 2);
  EXPECT_CONTAINS(report.warnings.at(0), "incomplete");
}

TEST_F(Merge, WritesNothingWhenItRefuses) {
  const fs::path all = folder / "all.json";
  EXPECT_THROW(merge({}, {.json = all}), InputError);
  EXPECT_THROW(merge({first, first}, {.json = all}), InputError);
  EXPECT_THROW(merge({first, second}, {.json = all, .html = all}), InputError);
  EXPECT_THROW(merge({first, second}, {.json = all, .html = first}), InputError);
  EXPECT_FALSE(fs::exists(all));
}

}  // namespace
}  // namespace sluice::test
