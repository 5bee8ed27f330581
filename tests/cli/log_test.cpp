#include "tests/cli/systems.hpp"

namespace sluice::test {
namespace {

/// With sum.toml, whose kernel draws a warning.
class Log : public Command {
 protected:
  Log() {
    folder.write("sum.cl", "kernel void k(global const rgb8* frame, global uint* sum) { *sum = 1; }");
    folder.write("sum.toml",
                 "[components]\ncamera = { type = 'synthetic_camera', count = 1 }\n"
                 "sum = { kernel = 'sum.cl', inputs = 'camera', outputs.sum = { shape = [1], zero = true } }");
  }

  bool warns(const std::string& command) const {
    const Outcome outcome = run("unset SPDLOG_LEVEL; " + command);
    EXPECT_EQ(outcome.status, 0) << command << "\n" << outcome.err;
    return contains(outcome.err, "sluice: warning: ");
  }
};

TEST_F(Log, TheFlagSetsTheLevelOnEitherSideOfTheCommand) {
  EXPECT_TRUE(warns("sluice plan sum.toml"));
  EXPECT_FALSE(warns("sluice plan sum.toml --log-level error"));
  EXPECT_FALSE(warns("sluice --log-level off plan sum.toml"));
}

TEST_F(Log, TheVariableSetsTheLevelUnlessTheFlagDoes) {
  EXPECT_FALSE(warns("SPDLOG_LEVEL=off sluice plan sum.toml"));
  EXPECT_TRUE(warns("SPDLOG_LEVEL=off,sluice=warn sluice plan sum.toml"));
  EXPECT_TRUE(warns("SPDLOG_LEVEL=off sluice plan sum.toml --log-level warn"));
}

TEST_F(Log, AnUnknownLevelIsRefusedBeforeAnythingRuns) {
  const Outcome outcome = run("sluice run rows.toml --log-level debgu");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_CONTAINS(outcome.err, "did you mean 'debug'?");
  EXPECT_FALSE(fs::exists(folder / "squares.csv"));
}

}  // namespace
}  // namespace sluice::test
