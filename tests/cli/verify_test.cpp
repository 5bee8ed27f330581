#include "tests/cli/systems.hpp"

namespace sluice::test {
namespace {

TEST_F(Command, VerifyPassesASoundSystemOnEveryDeviceAndWritesNothing) {
  const Outcome outcome = run("POCL_DEVICES='pthread pthread' sluice verify rows.toml --device pocl");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_CONTAINS(outcome.out, "18 variants: 18 the same");
  EXPECT_FALSE(fs::exists(folder / "squares.csv"));
}

TEST_F(Command, VerifyRepeatsTheWarningsOfAKernelThatIsLikelyWrong) {
  folder.write("sum.cl", "kernel void k(global const rgb8* frame, global uint* sum) { atomic_add(sum, 1); }");
  folder.write("sum.toml",
               "[components]\ncamera = { type = 'synthetic_camera', count = 1 }\n"
               "sum = { kernel = 'sum.cl', inputs = 'camera', outputs.sum = { shape = [1], zero = true } }");
  const std::string warnings = run("sluice verify sum.toml --memory das").err;
  EXPECT_CONTAINS(warnings, "say which port with `over`");
  EXPECT_FALSE(contains(run("sluice plan sum.toml --set sum.over=frame").err, "`over`"));
}

// With groups of 39 items, element 39 is the first to be in a second group, and there it is one float higher.
TEST_F(Command, VerifyFindsAResultThatDependsOnTheWorkSize) {
  folder.write("square.cl",
               "kernel void k(global float* out) { out[get_global_id(0)] = as_float(as_int(1.0f) + (get_local_id(0) != "
               "get_global_id(0))); }");
  const std::string verify = "sluice verify rows.toml --memory das --set rows.count=100 --set rows.batch=100";
  const Outcome strict = run(verify);
  EXPECT_EQ(strict.status, 3);
  EXPECT_CONTAINS(strict.out, "work as written: same");
  EXPECT_CONTAINS(strict.out, "[13, 3] }: DIFFERS at rows.out, frame 0: element 39 is 1.0000001, not 1.0");
  EXPECT_EQ(run(verify + " --ulps 1").status, 0);
}

}  // namespace
}  // namespace sluice::test
