#include "tests/cli/systems.hpp"

namespace sluice::test {
namespace {

TEST_F(Command, DevicesListsWhatTheDriverReports) {
  EXPECT_EQ(from_json("POCL_DEVICES='pthread pthread' sluice devices --json",
                      "[d['modes'] for d in j if d['platform'].startswith('Portable')]"),
            "[['das', 'svm', 'sm'], ['das', 'svm', 'sm']]");
  EXPECT_CONTAINS(run("sluice devices").out, device().name);
}

TEST_F(Command, ComponentsShowsDeclarations) {
  const std::string page = run("sluice components synthetic_camera").out;
  for (const char* part : {"(host)", "frame  rgb8", "= 640", "from 1 to 16384"}) EXPECT_CONTAINS(page, part);
  EXPECT_CONTAINS(run("sluice components").out, page);
}

TEST_F(Command, PlanShowsTheAdaptersAndWritesNothing) {
  const std::string shown = "j['memory'], [a['direction'] for a in j['adapters']], len(j['maps'])";
  EXPECT_EQ(from_json("sluice plan vision.toml --json --memory das", shown),
            "das ['to-device', 'to-device', 'to-host'] 0");
  EXPECT_EQ(from_json("SLUICE_MEMORY=svm sluice plan vision.toml --json", shown), "svm ['to-device', 'to-device'] 1");
  EXPECT_EQ(from_json("SLUICE_MEMORY=svm sluice plan --set platform.memory=sm vision.toml --json", shown), "sm [] 0");
  // Two RGB frames and a mask of 48 x 32, for two frames in flight. The merged frame is never stored.
  EXPECT_CONTAINS(run("sluice plan vision.toml --memory das --set platform.in_flight=2").out, "21.0 KiB on the device");
  EXPECT_FALSE(fs::exists(folder / "masks"));
}

TEST_F(Command, NamesStayTextInJsonDotAndTraces) {
  folder.write("odd.toml", R"([components]
'a"] -> b.\' = { type = "synthetic_camera", width = 1, height = 1, count = 1 }
"é\n&{}" = { type = "discard", inputs = 'a"] -> b.\' }
)");
  const std::string expected = R"(['a"] -> b.\\', '\xe9\n&{}'])";
  EXPECT_EQ(from_json("sluice plan odd.toml --json", "ascii([c['name'] for c in j['components']])"), expected);
  EXPECT_EQ(from_json("sluice run odd.toml --json --trace t.json", "ascii([c['name'] for c in j['components']])"),
            expected);
  EXPECT_EQ(from_json("cat t.json", "ascii([e['name'] for e in j['traceEvents'] if e['ph'] == 'X'])"), expected);
  const std::string dot = run("sluice plan odd.toml --dot").out;
  for (const char* line : {R"x(c0 [label="a\"] -> b.\\\nsynthetic_camera (host)"])x",
                           R"x(c1 [label="é\n&amp;{}\ndiscard (host)"])x", "c0 -> c1"})
    EXPECT_CONTAINS(dot, line);
}

TEST_F(Command, RunSumsUpAndPutsOutputsUnderOut) {
  EXPECT_EQ(from_json("sluice run vision.toml --json --memory das --frames 4 --out 'o 5%d/é'",
                      "j['frames'], j['dropped'], [a['bytes'] for a in j['adapters']]"),
            "4 0 [18432, 18432, 6144]");
  EXPECT_EQ(run("ls 'o 5%d/é/masks'").out, "0.npy\n1.npy\n2.npy\n3.npy\n");
  const Outcome outcome = run("sluice run vision.toml --memory svm");
  for (const std::string& part : {device().name + ", memory mode svm", std::string("Bottleneck: ")})
    EXPECT_CONTAINS(outcome.out, part);
  EXPECT_EQ(outcome.err, "");
}

TEST_F(Command, RunKeepsStandardOutputForATableThatGoesThere) {
  const Outcome outcome = run("sluice run rows.toml --set table.path=-");
  EXPECT_EQ(outcome.out, "square\n0\n1\n4\n9\n16\n");
  EXPECT_CONTAINS(outcome.err, "5 rows in");
}

TEST_F(Command, RunWarnsOfASystemThatNothingEnds) {
  folder.write("endless.toml", "[components.rows]\nkernel = 'square.cl'\noutputs.square.shape = [4]");
  EXPECT_EQ(run("sluice run endless.toml >/dev/null 2>log & until [ -s log ]; do sleep 0.02; done; kill $!; wait; grep "
                "-o 'until Ctrl-C' log")
                .out,
            "until Ctrl-C\n");
  EXPECT_EQ(run("sluice run endless.toml --frames 2").err, "");
}

TEST_F(Command, InputPathsFollowTheFileThatGaveThem) {
  EXPECT_EQ(run("mkdir below && cd below && sluice run ../rows.toml >/dev/null && cat squares.csv").out,
            "square\n0\n1\n4\n9\n16\n");
  EXPECT_EQ(run("cd below && sluice plan ../rows.toml --set rows.kernel=../square.cl").status, 0);
}

TEST_F(Command, SetGivesAPathAsItWasTypedEvenIfThatReadsAsANumber) {
  ASSERT_EQ(run("sluice run vision.toml && mv masks 2024_01_15").status, 0);
  folder.write("copy.toml", R"([components]
eye = { type = "raw_camera", source = 2024_01_15 }
end = { type = "discard", inputs = "eye" })");
  EXPECT_EQ(from_json("sluice run copy.toml --json --set eye.source=2024_01_15", "j['frames']"), "6");
  EXPECT_CONTAINS(run("sluice run copy.toml").err, "eye.source: must be a string");
}

TEST_F(Command, RefusesMoreRowsInAFrameThanASizeCanCount) {
  for (const std::string way : {"constant=true", "batch=4611686018427387905"}) {
    const Outcome outcome = run("sluice run rows.toml --set rows.count=4611686018427387905 --set rows." + way);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_CONTAINS(outcome.err, "2^40");
  }
}

TEST_F(Command, AShardComesFromTheFlagOrTheRank) {
  run("sluice run rows.toml --shard 0/2; SLURM_PROCID=1 SLURM_STEP_NUM_TASKS=2 sluice run rows.toml");
  EXPECT_EQ(folder.read("squares.0-of-2.csv"), "square\n0\n1\n4\n");
  EXPECT_EQ(folder.read("squares.1-of-2.csv"), "square\n9\n16\n");
  run("SLURM_PROCID=0 SLURM_NTASKS=2 sluice run rows.toml");
  EXPECT_EQ(folder.read("squares.csv"), "square\n0\n1\n4\n9\n16\n");
}

TEST_F(Command, ATraceHasATrackPerQueueAndThreadInCausalOrder) {
  ASSERT_EQ(run("sluice run vision.toml --memory das --trace t.json").status, 0);
  EXPECT_EQ(
      from_json("cat t.json", "sorted(e['args']['name'] for e in j['traceEvents'] if e['name'] == 'thread_name')"),
      "['compute 0', 'device 0 enqueue', 'download', 'left', 'logger', 'right', 'upload']");
  EXPECT_EQ(from_json("cat t.json",
                      "[e['name'] for e in sorted(j['traceEvents'], key=lambda e: e.get('ts', 0)) "
                      "if e['args'].get('frame') == 3 and (e['pid'] > 1 or e['name'] == 'logger')][2:]"),
            "['merger+filter', 'filter.mask to-host', 'logger']");
}

TEST_F(Command, TuneSavesAFileThatWithAccepts) {
  ASSERT_EQ(run("sluice run rows.toml --out plain").status, 0);
  const Outcome tuned = run("sluice tune rows.toml --frames 3");
  ASSERT_EQ(tuned.status, 0) << tuned.err;
  EXPECT_FALSE(fs::exists(folder / "squares.csv"));
  EXPECT_CONTAINS(folder.read("rows.tuned.toml"), device().name);
  EXPECT_EQ(run("sluice run rows.toml --with rows.tuned.toml && cmp squares.csv plain/squares.csv").status, 0);
  EXPECT_CONTAINS(run("sluice tune rows.toml -o ./rows.toml").err, "rows.toml is an input");
}

TEST_F(Command, BadWordsAreRefusedWithStatusTwo) {
  const std::map<std::string, std::string> messages{{"rnu rows.toml", "did you mean 'run'?"},
                                                    {"run rows.toml --framse 3", "did you mean '--frames'?"},
                                                    {"run", "SYSTEM is required"},
                                                    {"run my rows.toml", "needs quotes"},
                                                    {"run gone.toml", "cannot read gone.toml: No such file"},
                                                    {"run rows.toml --frames -1", "--frames takes a whole number"},
                                                    {"run rows.toml --shard 1", "K/N"},
                                                    {"run rows.toml --set count=3", "NAME.KEY=VALUE"},
                                                    {"run rows.toml --device abacus", "no device matches 'abacus'"},
                                                    {"components camrea", "did you mean 'camera'?"},
                                                    {"run rows.toml --trace rows.toml", "over rows.toml, an input"},
                                                    {"", "Usage"}};
  for (const auto& [words, message] : messages) {
    const Outcome outcome = run("sluice " + words);
    EXPECT_EQ(outcome.status, 2) << words;
    EXPECT_CONTAINS(outcome.err, message);
    EXPECT_EQ(outcome.out, "");
  }
  EXPECT_FALSE(fs::exists(folder / "squares.csv"));
}

TEST_F(Command, SaysWhatToInstallWhenThereIsNoDriver) {
  const Outcome outcome = run("mkdir none; OCL_ICD_VENDORS=$PWD/none/ sluice run rows.toml");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "no OpenCL driver was found; install");
}

}  // namespace
}  // namespace sluice::test
