#include "components/heron/report.hpp"

#include "components/campaigns/report.hpp"
#include "tests/support/support.hpp"

namespace sluice::heron {
namespace {

using NamedReport = campaigns::Named<Report>;

Report merge(const std::vector<NamedReport>& parts) { return campaigns::merge(parts); }

constexpr std::uint64_t billion = 1'000'000'000;

/// Shard `index` of four, each of three billion proper triangles with one false zero.
NamedReport shard(std::uint64_t index) {
  Report report;
  report.campaign = {{{"draw.seed", "1"}}, "sluice run s.toml", {{"draw", 0}}};
  report.planned = {0, 12 * billion};
  report.covered = {{3 * billion * index, 3 * billion}};
  report.shard_count = 4;
  report.shards = {index};
  report.format = numbers::f32_type;
  report.shapes[SHAPE_PROPER] = report.histogram[0] = 3 * billion;
  report.verdicts = {3 * billion - 1, 0, 1};
  report.map[17] = {3 * billion, 1, 30};
  report.worst[VERDICT_FALSE_ZERO] = {
      {3 * billion * index, 0, SHAPE_PROPER, 100 + index % 2, {1, 2, 0x7F800000}, "replay"}};
  return {"shard" + std::to_string(index), Report::from_json(to_json(report))};
}

std::string refusal(const std::vector<NamedReport>& parts) {
  return test::error_of<InputError>([&] { merge(parts); });
}

TEST(Merge, AddsPastThirtyTwoBitsInAnyOrderAndGrouping) {
  const Report all = merge({shard(3), shard(0), shard(2), shard(1)});
  EXPECT_EQ(all.samples(), 12 * billion);
  EXPECT_EQ(all.verdicts[VERDICT_FALSE_ZERO], 4);
  EXPECT_EQ(all.map[17].count, 12 * billion);
  EXPECT_EQ(all.describe_missing(), "");
  std::vector<std::uint64_t> order;
  for (const Case& found : all.worst[VERDICT_FALSE_ZERO]) order.push_back(found.index / billion);
  EXPECT_EQ(order, (std::vector<std::uint64_t>{3, 9, 0, 6}));
  const NamedReport odd{"odd", Report::from_json(to_json(merge({shard(1), shard(3)})))};
  EXPECT_EQ(to_json(merge({shard(2), odd, shard(0)})), to_json(all));
}

TEST(Merge, NamesMissingShardsAndTheCommandThatRunsThem) {
  EXPECT_EQ(merge({shard(0), shard(3)}).describe_missing(),
            "shards 1/4, 2/4 are missing\nsamples 3000000000 to 8999999999 are missing; to run them: sluice run s.toml "
            "--set draw.first=3000000000 --set draw.count=6000000000 --out rest-3000000000");
}

TEST(Merge, RefusesOverlapsAndOtherCampaigns) {
  NamedReport early = shard(1), reseeded = shard(1);
  early.report.covered[0].first -= 2;
  EXPECT_EQ(refusal({shard(0), early}), "shard0 and shard1 overlap: both cover samples 2999999998 to 2999999999");
  reseeded.report.campaign.settings["draw.seed"] = "2";
  EXPECT_EQ(refusal({shard(0), reseeded}),
            "shard0 and shard1 are of different campaigns: draw.seed is 1 in the first and 2 in the second");
}

TEST(ReportJson, DamagedOrForeignFilesAreRefused) {
  const std::string json = to_json(shard(0).report);
  const auto refusal_with = [&](const std::string& part, const std::string& replacement) {
    return test::error_of<InputError>(
        [&] { Report::from_json(std::string(json).replace(json.find(part), part.size(), replacement)); });
  };
  EXPECT_CONTAINS(refusal_with("\"heron_report\": 1", "\"heron_report\": 2"), "its version is 2");
  EXPECT_CONTAINS(refusal_with("heron_report", "other"), "no 'heron_report' key");
  EXPECT_CONTAINS(refusal_with("\"false_zero\": 1", "\"false_zero\": 2"), "do not add up");
  EXPECT_CONTAINS(refusal_with("\"false_zero\": 1", "\"false_zero\": -1"), "'false_zero' is out of range");
  EXPECT_CONTAINS(refusal_with("0x7F800000", "0x17F800000"), "bits that are no f32");
  EXPECT_CONTAINS(refusal_with(json.substr(100), ""), "unexpected end of input");
  EXPECT_CONTAINS(refusal_with(json, std::string(100'000, '[') + std::string(100'000, ']')),
                  "not a usable Heron report");
}

}  // namespace
}  // namespace sluice::heron
