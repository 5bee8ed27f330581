// Campaigns as users run them, through the command.
#include <fmt/format.h>

#include <sstream>

#include "tests/components/heron/campaign.hpp"
#include "tests/components/heron/truth.hpp"

namespace sluice::test {
namespace {

TEST_F(Campaign, FindsTheClassicFormulasFalseZerosInEveryModeAndNoFaultInKahans) {
  const std::string command = small() ? needles : "sluice run $SOURCE/examples/heron.toml";
  const json classic = report_of(command);
  EXPECT_EQ(classic.at("samples"), small() ? count : 10'000'000);
  EXPECT_GT(classic.at("verdicts").at("false_zero"), 0);
  for (const std::string& mode : modes())
    EXPECT_EQ(report_of(fmt::format("{} --memory {}", command, mode)), classic) << mode;
  EXPECT_EQ(report_of(command + " --set area.formula=kahan --set report.strict=true").at("verdicts").at("ok"),
            classic.at("samples"));

  const Outcome strict = attempt(needles + " --set report.strict=true");
  EXPECT_EQ(strict.status, 3);
  EXPECT_CONTAINS(strict.err, fmt::format("{} false_zero", report().at("verdicts").at("false_zero").dump()));
}

TEST_F(Campaign, KahansTableHasMpfrsShapesAndAreas) {
  for (const std::string name : {"f32", "f64"}) {
    const oracle::Format format = oracle::format_named(name);
    run("sluice run $SOURCE/examples/heron_table.toml --set table.path=checked.hex --set triangles.format=" + name);
    std::istringstream table(read_file(source_folder() / "examples/kahan.csv")), checked(folder.read("checked.hex"));
    std::string line;
    int rows = 0;
    for (std::getline(table, line); std::getline(table, line); ++rows) {
      oracle::Sides sides{};
      char* next = line.data() - 1;
      oracle::Number side;
      for (oracle::Bits& bits : sides) bits = encode(format, side, mpfr_strtofr(side, next + 1, &next, 10, MPFR_RNDZ));
      const oracle::Truth truth = oracle::truth_of(format, sides);
      std::uint64_t area = 0, reference = 0, shape = 0, verdict = 0;
      ASSERT_TRUE(checked >> std::hex >> area >> reference >> shape >> verdict);
      EXPECT_EQ(shape, truth.shape) << name << " " << line;
      EXPECT_TRUE(reference == truth.below || reference == truth.above) << name << " " << line;
    }
    EXPECT_EQ(rows, 12);
  }
}

TEST_F(ExhaustiveCampaign, EachVerdictComesFromAPlantedFaultAndEachWorstCaseReplays) {
  const fs::path kernel = folder.write("it's a $kernel/planted.cl", R"(
    kernel void planted(global const float* a, global const float* b, global const float* c, global float* area, int fault) {
      const size_t i = get_global_id(0);
      const float x = fmax(a[i], c[i]), y = clamp(c[i], b[i], a[i]), z = fmin(b[i], c[i]);
      const float right = isnan(c[i]) ? NAN : sqrt((x + (y + z)) * (x + (y - z)) * (z + (x - y)) * (z - (x - y))) / 4;
      area[i] = right;
      if (fault == 1) area[i] = right * 1.0001f;
      if (fault == 2 && right < 1) area[i] = 0;
      if (fault == 3 && right == 0) area[i] = NAN;
      if (fault == 4 && right == 0) area[i] = a[i] * FLT_EPSILON;
      if (fault == 5 && isnan(right)) area[i] = 0;
      if (fault == 6 && right > 1000) area[i] = INFINITY;
    })");
  const std::array verdicts{"ok", "inaccurate", "false_zero", "false_nan", "false_area", "missed_nan", "overflow"};
  for (std::size_t fault = 0; fault < verdicts.size(); ++fault) {
    const json found = report_of(fmt::format(
        "sluice run $SOURCE/apps/heron/kernel.toml --set triangles.constraints=$SOURCE/examples/needle.sv --set "
        "triangles.count=5000 --set area.fault={} --set {}",
        fault, quote("area.kernel=" + fs::relative(kernel, folder.path()).string())));
    for (std::size_t verdict = 1; verdict < verdicts.size(); ++verdict) {
      EXPECT_EQ(found.at("verdicts").at(verdicts[verdict]) > 0, verdict == fault) << fault << found.at("verdicts");
    }
    ASSERT_EQ(found.at("worst").size(), fault == 0 ? 0 : 8);
    for (const json& worst : found.at("worst")) expect_replay(worst);
  }
}

TEST_F(Campaign, AReplayLeavesTheCampaignsOwnFilesAlone) {
  std::string system = read_file(source_folder() / "examples/heron.toml");
  folder.write("needle.sv", read_file(source_folder() / "examples/needle.sv"));
  folder.write("s.toml", system.insert(system.find("heron.json"), folder.path().string() + "/"));
  const json whole = report_of("sluice run s.toml --set triangles.count=400");
  run(whole.at("worst").at(0).at("replay"));
  EXPECT_EQ(report(), whole);
}

TEST_F(ExhaustiveCampaign, TwoRanksUnderMpirunMergeToTheBytesOfOneRun) {
  if (attempt("command -v mpirun").status != 0) GTEST_SKIP() << "Open MPI is not installed";
  run(needles + " --set report.html=heron.html");
  run("mpirun --allow-run-as-root --oversubscribe -n 2 " + needles + " --set triangles.batch=7777");
  EXPECT_EQ(report("heron.1-of-2.json").at("samples"), count / 2);
  run("sluice merge heron.*-of-2.json -o merged.json --html merged.html");
  EXPECT_EQ(folder.read("merged.json"), folder.read("heron.json"));
  EXPECT_EQ(folder.read("merged.html"), folder.read("heron.html"));
}

TEST_F(ExhaustiveCampaign, EveryRankOfAStrictRunFinishesAndMpirunStillFails) {
  if (attempt("command -v mpirun").status != 0) GTEST_SKIP() << "Open MPI is not installed";
  // Each rank runs twice. Rank 1 starts each run only when rank 0 has its last report, and has had time to exit.
  folder.write("rank", R"(
      lag() { ((OMPI_COMM_WORLD_RANK == 0)) || { until [ -e heron.0-of-2.json ]; do sleep 0.1; done; sleep 2; }; }
      lag; "$@" --set report.path=first.json
      lag; "$@" --set report.strict=true)");
  const Outcome outcome = attempt("mpirun --allow-run-as-root --oversubscribe -n 2 bash rank " + needles);
  EXPECT_EQ(outcome.status, 3) << outcome.err;
  EXPECT_EQ(report_of("sluice merge heron.*-of-2.json -o heron.json").at("samples"), count);
  EXPECT_EQ(attempt("ls -A | grep '^[.]'").out, "");
}

TEST_F(ExhaustiveCampaign, TheDefaultOneCatchesAnUnsortedKahanAndMeetsEveryShapeInEveryOrder) {
  folder.write("sides.toml", "[components.sides]\ntype = 'table_writer'\ninputs = 'triangles'\npath = 'sides.npy'\n");
  const json unsorted = report_of(
      "sluice run $SOURCE/apps/heron/kernel.toml --set area.kernel=$SOURCE/tests/components/heron/unsorted_kahan.cl "
      "--set triangles.count=20000 --with sides.toml");
  EXPECT_GT(unsorted.at("verdicts").at("inaccurate"), 1000);
  EXPECT_FALSE(unsorted.contains("unmet_shapes"));
  const std::string orders = R"(import numpy as np
t = np.load('sides.npy')
sides = np.stack([t['a'], t['b'], t['c']], 1).astype('f8')
low, middle, high = np.sort(sides, 1).T
for shape in low + middle > high, low + middle == high, low + middle < high:
    print(len(np.unique(np.argsort(sides[shape & (middle < high) & np.isfinite(high)], 1), axis=0)), end=' ')
print(np.isnan(sides).any(0).sum(), np.isinf(sides).any(0).sum(), (sides < 0).any(0).sum(), (sides == 0).any(0).sum())
print(*(rows.any() for rows in [high < 0, high == 0, (0 < low) & (low == high), (low == middle) & (middle < high)])))";
  EXPECT_EQ(run("/usr/bin/python3 -c " + quote(orders)).out, "6 6 6 3 3 3 3\nTrue True True True\n");
  run("sluice run $SOURCE/apps/heron/formula.toml --set area.formula=kahan --set report.strict=true");
}

TEST_F(Campaign, AReportFlagsTheShapesThatItNeverMet) {
  folder.write("results.hex", "40400000 40800000 40A00000 40C00000\n3F800000 3F800000 40000000 00000000\n");
  const std::string flag = "shapes were never met, and so not tested: impossible, not_finite";
  EXPECT_CONTAINS(run("sluice run $SOURCE/apps/heron/results.toml --set results.path=results.hex").out,
                  "all 2 areas are ok; " + flag);
  EXPECT_EQ(report().at("unmet_shapes"), json::array({"impossible", "not_finite"}));
  EXPECT_CONTAINS(folder.read("heron.html"), flag);
  EXPECT_CONTAINS(run("sluice merge heron.json -o merged.json").err, flag);
}

TEST_F(Campaign, AStrictCheckOfNothingFails) {
  folder.write("empty.hex", "");
  const Outcome outcome =
      attempt("sluice run $SOURCE/apps/heron/results.toml --set results.path=empty.hex --set report.strict=true");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_CONTAINS(outcome.err, "there was no area to check");
  EXPECT_EQ(attempt("sluice merge heron.json -o merged.json --strict").status, 3);
}

TEST_F(Campaign, MergeNamesWhatIsMissingAndRefusesWhatDoesNotBelong) {
  run(needles + " --shard 0/3 && " + needles + " --shard 2/3 && " + needles + " --shard 1/3 --set triangles.seed=2");
  EXPECT_CONTAINS(run("sluice merge heron.[02]-of-3.json -o merged.json").err, "shard 1/3 is missing");
  EXPECT_EQ(report("merged.json").at("complete"), false);
  EXPECT_EQ(attempt("sluice merge heron.[02]-of-3.json -o merged.json --strict").status, 3);
  folder.write("cut.json", folder.read("merged.json").substr(0, 200));
  for (const auto& [arguments, message] : std::vector<std::pair<std::string, std::string>>{
           {"heron.*-of-3.json -o out.json", "different campaigns: triangles.seed is 1 in the first and 2"},
           {"merged.json heron.2-of-3.json -o out.json", "overlap"},
           {"cut.json -o out.json", "cut.json: not a usable Heron report"},
           {"merged.json -o ./merged.json", "both an input and an output"}}) {
    const Outcome outcome = attempt("sluice merge " + arguments);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_CONTAINS(outcome.err, message);
  }
  EXPECT_FALSE(fs::exists(folder / "out.json"));
}

TEST_F(ExhaustiveCampaign, AnInterruptedRunAndItsRestMergeToTheWhole) {
  // The table goes to a pipe that is drained only once the command has heeded the signal, so the run cannot end first.
  folder.write("table.toml", "[components.table]\ntype = 'table_writer'\ninputs = 'triangles'\npath = '-'\n");
  const std::string command = needles + " --with table.toml --set triangles.batch=1000";
  const Outcome cut = attempt("mkfifo pipe; " + command + R"( --out cut 2>said >pipe & {
      head -c 1; kill -TERM $!; until grep -q 'still finishing' said || ! kill -0 $!; do sleep 0.1; done; cat
    } <pipe >/dev/null; wait $!)");
  EXPECT_EQ(cut.status, 130);
  const json part = report("cut/heron.json");
  ASSERT_EQ(part.at("complete"), false);
  const std::uint64_t done = part.at("samples");
  EXPECT_EQ(part.at("covers"), json::array({{{"first", 0}, {"count", done}}}));
  const std::string rest = part.at("missing").at(0).at("command");
  EXPECT_CONTAINS(folder.read("said"), rest);
  run(fmt::format("{} && sluice merge cut/heron.json rest-{}/heron.json -o merged.json", rest, done));
  EXPECT_EQ(report("merged.json"), report_of(command));
}

TEST_F(ExhaustiveCampaign, TheReadyFilesDrawWhatTheyAreNamedFor) {
  const auto draw = [&](const std::string& name, const std::string& formula = "classic") {
    return report_of(
        fmt::format("sluice run $SOURCE/apps/heron/formula.toml --set triangles.count=10000 --set "
                    "triangles.constraints=$SOURCE/apps/heron/{}.sv --set area.formula={}",
                    name, formula));
  };
  EXPECT_EQ(draw("needles").at("shapes").at("proper"), 10000);
  EXPECT_EQ(draw("flat").at("shapes").at("flat"), 10000);
  EXPECT_EQ(draw("impossible").at("shapes").at("impossible"), 10000);
  const json right = draw("right", "right").at("verdicts");
  EXPECT_GT(std::min(right.at("ok"), right.at("inaccurate")), 1000);
  EXPECT_GT(draw("tiny").at("verdicts").at("false_zero"), 1000);
  EXPECT_GT(draw("huge").at("verdicts").at("overflow"), 1000);
  const json far = report_of("sluice run $SOURCE/apps/heron/vertices.toml --set vertices.count=10000").at("shapes");
  EXPECT_GT(far.at("flat"), 10);
  EXPECT_GT(far.at("proper"), 9000);
}

TEST_F(ExhaustiveCampaign, TheWholeScenarioChecksEveryTriangleOfEveryScene) {
  folder.write("sizes.toml",
               "[components.sizes]\ntype = 'table_writer'\npath = 'sizes.hex'\n"
               "inputs = { fan = 'scene.fan_x_size', strip = 'scene.strip_x_size' }\n");
  const json found = report_of("sluice run $SOURCE/apps/heron/scene.toml --with sizes.toml --set scene.count=2000");
  std::istringstream sizes(folder.read("sizes.hex"));
  int triangles = 0;
  for (int vertices = 0; sizes >> std::hex >> vertices;) triangles += vertices - 2;
  EXPECT_EQ(found.at("samples"), triangles);
  EXPECT_GT(found.at("verdicts").at("false_zero"), 0);
  expect_replay(found.at("worst").at(0));
}

TEST_F(ExhaustiveCampaign, ASimulatorsResultsAreJudgedAndItsUnknownDigitsRefused) {
  if (attempt("command -v iverilog").status != 0) GTEST_SKIP() << "Icarus Verilog is not installed";
  const std::string judge = "sluice run $SOURCE/apps/heron/results.toml --set results.path=results.hex";
  const json found = report_of(
      "sluice sample $SOURCE/apps/heron/needles.sv -n 1000 -o operands.hex && "
      "iverilog -g2012 $SOURCE/apps/heron/testbench.sv && vvp a.out && " +
      judge);
  EXPECT_EQ(found.at("samples"), 1000);
  EXPECT_GT(std::min(found.at("verdicts").at("ok"), found.at("verdicts").at("inaccurate")), 100);
  expect_replay(found.at("worst").at(0));

  const Outcome unknown = attempt("sed -i '7s/.$/x/' results.hex && " + judge);
  EXPECT_EQ(unknown.status, 2);
  EXPECT_CONTAINS(unknown.err, "results.hex: line 7: column 'area'");
  EXPECT_EQ(report(), found);
}

}  // namespace
}  // namespace sluice::test
