// Runs that are interrupted, killed, or cannot write.
#include <fmt/format.h>

#include <algorithm>

#include "tests/cli/systems.hpp"

namespace sluice::test {
namespace {

constexpr const char* endless = "sluice run rows.toml --set rows.count=1e15 --set rows.batch=1000";

/// Sends a signal once the run has written some rows, and prints its exit status.
std::string signalled(const std::string& signal, const std::string& command = endless) {
  return command + " >summary & until find . -name '.sluice-*' -size +1 | grep -q .; do sleep 0.02; done; kill -" +
         signal + " $!; wait $!; echo $?";
}

TEST_F(Command, ASignalFinishesTheFramesInFlightAndClosesTheFile) {
  for (const char* signal : {"INT", "TERM", "HUP"}) {
    ASSERT_EQ(run(signalled(signal)).out, "130\n");
    const std::string table = folder.read("squares.csv");
    const std::uint64_t rows = std::ranges::count(table, '\n') - 1;
    EXPECT_EQ(rows % 1000, 0);
    EXPECT_TRUE(table.ends_with("\n" + std::to_string((rows - 1) * (rows - 1)) + "\n"));
    EXPECT_CONTAINS(folder.read("summary"), "Interrupted after " + std::to_string(rows) + " rows");
  }
}

TEST_F(Command, ClosedStandardStreamsLeaveTheResultsClean) {
  // Sources of unequal length bring a warning while the table is open.
  folder.write("uneven.toml", R"([components]
short = { type = "synthetic_camera", width = 8, height = 8, count = 1 }
long = { type = "synthetic_camera", width = 8, height = 8, count = 3 }
table = { type = "table_writer", inputs = "short", path = "pixels.csv" })");
  EXPECT_CONTAINS(run("sluice run uneven.toml --out open").err, "warning");
  for (const std::string closed : {"2>&-", "<&- 2>&-"}) {
    EXPECT_EQ(run("sluice run uneven.toml " + closed).status, 0);
    EXPECT_EQ(folder.read("pixels.csv"), folder.read("open/pixels.csv")) << closed;
  }
  EXPECT_EQ(run("sluice run rows.toml --set table.path=- >&-").status, 1);
  EXPECT_EQ(run("sluice run rows.toml --set table.path=/dev/stderr 2>&-").status, 1);
}

TEST_F(Command, AnInterruptedSampleLeavesTheEarlierFile) {
  folder.write("x.csv", "earlier");
  const Outcome outcome = run(signalled("INT", "sluice sample $SOURCE/examples/uniform.sv -n 1e15 -o x.csv"));
  EXPECT_EQ(outcome.out, "130\n");
  EXPECT_CONTAINS(outcome.err, "interrupted, so x.csv was not written");
  EXPECT_CONTAINS(outcome.err, "kept in x.partial.csv");
  EXPECT_EQ(folder.read("x.csv"), "earlier");
}

TEST_F(Command, AStopThatAPipeHoldsUpSaysSoAndASecondSignalEndsIt) {
  const Outcome outcome = run(fmt::format(R"(mkfifo pipe; exec 3<>pipe; {} --set table.path=pipe 2>said &
      read -r <&3; sleep 1; kill -INT $!; until grep -q 'still finishing' said; do kill -0 $! || exit; sleep 0.1; done
      kill -INT $!; wait $!; echo $?)",
                                          std::string(endless) + " --set rows.batch=100000"));
  EXPECT_EQ(outcome.out, "130\n");
}

TEST_F(Command, ASecondFrameForAPathWithNoNumberLeavesTheEarlierFile) {
  folder.write("one.toml",
               "[components]\ncamera = { type = 'synthetic_camera', count = 2 }\n"
               "log = { type = 'raw_logger', inputs = 'camera', path = 'one.png' }");
  for (const std::string type : {"raw_logger", "logger"}) {
    if (run("sluice components " + type).status != 0) continue;
    folder.write("one.png", "earlier");
    EXPECT_CONTAINS(run("sluice run one.toml --set log.type=" + type).err, "holds one frame");
    EXPECT_EQ(folder.read("one.png"), "earlier");
    EXPECT_EQ(run("sluice run one.toml --frames 1 --set log.type=" + type).status, 0);
    EXPECT_GT(folder.read("one.png").size(), 1000);
  }
}

TEST_F(Command, OutputsWhoseNumbersMayMeetAreRefused) {
  folder.write("two.toml",
               "[components]\ncamera = { type = 'synthetic_camera', count = 2 }\n"
               "a = { type = 'raw_logger', inputs = 'camera', path = 'f%d.npy' }\n"
               "b = { type = 'raw_logger', inputs = 'camera', path = 'f_%d.npy' }");
  EXPECT_EQ(run("sluice run two.toml").status, 0);
  for (const std::string flags : {"--set b.path=f%02d.npy", "--set b.path=f1%d.npy", "--trace f1.npy"})
    EXPECT_CONTAINS(run("sluice run two.toml " + flags).err, "both write") << flags;
}

TEST_F(Command, AKilledRunLeavesTheEarlierResult) {
  folder.write("squares.csv", "earlier");
  EXPECT_EQ(run(signalled("KILL")).out, "137\n");
  EXPECT_EQ(folder.read("squares.csv"), "earlier");
}

TEST_F(Command, AFileThatCannotGrowIsReportedAndLeavesTheEarlierResult) {
  folder.write("squares.csv", "earlier");
  const Outcome outcome = run(std::string("ulimit -f 4096; ") + endless);
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "cannot write squares.csv: File too large");
  EXPECT_EQ(folder.read("squares.csv"), "earlier");
  EXPECT_EQ(run("ls -A | grep -c sluice-").out, "0\n");

  EXPECT_CONTAINS(outcome.err, "what was done is kept in squares.partial.csv");
  const std::string kept = folder.read("squares.partial.csv");
  const std::uint64_t rows = std::ranges::count(kept, '\n') - 1;
  EXPECT_GT(kept.size(), 4'000'000);
  EXPECT_TRUE(rows % 1000 == 0 && kept.ends_with(fmt::format("\n{}\n", (rows - 1) * (rows - 1))));
}

TEST_F(Command, SamplesAreKeptWhenRetriesRunOutAndSoAreEarlierPartialOnes) {
  folder.write("hard.sv", "rand bit [23:0] y; (y ^ y >> 1) % 16 == 0;");
  const std::string command = "sluice sample hard.sv -n 1000000 --retries 12 --set stimulus.batch=16 -o x.npy";
  EXPECT_CONTAINS(run(command).err, "what was done is kept in x.partial.npy");
  EXPECT_CONTAINS(run(command).err, "what was done is kept in x.partial-2.npy");
  EXPECT_EQ(run("ls x*; /usr/bin/python3 -c 'import numpy; print(len(numpy.load(\"x.partial.npy\")) % 16)'").out,
            "x.partial-2.npy\nx.partial.npy\n0\n");
}

TEST_F(Command, ALinkThatLeadsNowhereYetIsFollowed) {
  EXPECT_EQ(run("ln -s disk/real.csv squares.csv && sluice run rows.toml >&2 && readlink squares.csv && tail -1 "
                "disk/real.csv")
                .out,
            "disk/real.csv\n16\n");
}

TEST_F(Command, AShorterRunWarnsOfTheImagesThatItLeaves) {
  EXPECT_EQ(run("sluice run vision.toml && sluice run vision.toml").err, "");
  EXPECT_CONTAINS(run("sluice run vision.toml --frames 4").err,
                  "2 of the files masks/*.npy are left from an earlier run");
}

TEST_F(Command, AnOutputToADescriptorAddsToTheFileBehindIt) {
  for (const std::string way : {"/dev/stdout >>log", "/dev/stderr 2>>log", "/dev/fd/7 7>>log"}) {
    folder.write("log", "earlier\n");
    EXPECT_EQ(run("sluice run rows.toml --shard 0/2 --trace " + way).status, 0);
    EXPECT_TRUE(folder.read("log").starts_with("earlier\n{")) << way;
  }
}

TEST_F(Command, AFullDiskAClosedPipeAndAnUnwritableFolderAreReported) {
  const std::map<std::string, std::string> messages{
      {"sluice run rows.toml --set table.path=- >/dev/full", "No space left on device"},
      {"sluice plan rows.toml >/dev/full", "No space left on device"},
      {"sluice run rows.toml --trace /dev/full", "cannot write /dev/full"},
      {std::string("set -o pipefail; ") + endless + " --set table.path=- | head -1", "standard output: Broken pipe"},
      {"sluice run rows.toml --out /proc/results", "cannot make the folder /proc/results"}};
  for (const auto& [command, message] : messages) {
    const Outcome outcome = run(command);
    EXPECT_EQ(outcome.status, 1) << command;
    EXPECT_CONTAINS(outcome.err, message);
  }
}

}  // namespace
}  // namespace sluice::test
