// Campaigns that are cut off and go on.
#include <fmt/format.h>

#include <random>

#include "tests/cli/systems.hpp"
#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

const std::string campaign =
    "sluice run $SOURCE/examples/heron.toml --set report.html=heron.html --set triangles.count=600000 --set "
    "triangles.batch=3000 "
    "--set report.save_every=0";

TEST_F(Command, ACampaignThatIsKilledAndResumedGivesTheBytesOfAWholeRun) {
  std::mt19937 random(std::random_device{}());
  for (const auto& [shard, name] : {std::pair("", "heron"), {"--shard 1/2", "heron.1-of-2"}}) {
    const std::string command = fmt::format("{} {}", campaign, shard);
    ASSERT_TRUE(succeeds(run("rm -rf whole cut; " + command + " --out whole")));
    for (const char* signal : {"KILL", "INT", "KILL"}) {
      run(
          fmt::format("{} --out cut --resume & until [ -e cut/{}.checkpoint.json ] || ! kill -0 $!; do sleep 0.005; "
                      "done; sleep 0.0{}; kill -{} $!; wait",
                      command, name, random() % 4, signal));
    }
    const Outcome last = run(command + " --out cut --resume");
    EXPECT_CONTAINS(last.out, "resumed after");
    EXPECT_TRUE(succeeds(run("diff -r -x '.sluice-*' whole cut"))) << name;
  }
}

TEST_F(Command, OnlyTheSameCampaignIsResumedAndNoCheckpointIsLost) {
  ASSERT_TRUE(succeeds(run(campaign + " --frames 3 && mv heron.json heron.checkpoint.json")));
  EXPECT_CONTAINS(run(campaign + " --resume --set triangles.seed=99").err,
                  "are of different campaigns: triangles.seed");
  EXPECT_CONTAINS(run(campaign + " --resume --dump check.verdict").err, "it would get only the remaining rows");
  EXPECT_CONTAINS(run("sluice run rows.toml --resume").err, "it would get only the remaining rows");
  EXPECT_CONTAINS(run(campaign + " --frames 1").err, "an earlier run's checkpoint is now heron.partial.json");
  EXPECT_CONTAINS(run(campaign + " --frames 1 --resume").out, "resumed after 9000 rows, from heron.partial.json");
}

TEST_F(Command, NeitherOfTwoFilesIsReplacedUnlessBothAre) {
  folder.write("heron.json", "earlier");
  const Outcome outcome = run(campaign + " --frames 1 --set report.html=/dev/full");
  EXPECT_CONTAINS(outcome.err, "No space left on device; what was done is kept in heron.partial.json");
  EXPECT_EQ(folder.read("heron.json"), "earlier");
  EXPECT_TRUE(succeeds(run("sluice merge heron.partial.json -o merged.json")));
}

}  // namespace
}  // namespace sluice::test
