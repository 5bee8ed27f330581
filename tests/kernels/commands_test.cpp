#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

class KernelCommands : public Kernels {
 protected:
  KernelCommands() { run("cp $SOURCE/examples/heat.* ."); }
  Outcome run(const std::string& command) const { return shell(command, folder.path()); }
};

TEST_F(KernelCommands, ComponentsShowsASignatureAndAnEntryThatRunsOnceFilledIn) {
  const Outcome shown = run("sluice components heat.cl -D TILE=16 -D REAL=float --entry scale | tee scale.toml");
  EXPECT_CONTAINS(shown.out, "#   values  global real*  f32; may be read and written\n");
  const Outcome filled =
      run(R"(sed -i 's/^inputs.values = .*/inputs.values = "halve"/; s/^args.by = .*/args.by = 4/' scale.toml &&
      sluice run heat.toml --with scale.toml --dump scale.values --dump plate >/dev/null &&
      /usr/bin/python3 -c 'import numpy; print([round(numpy.load(f"dump/{p}/00000.npy").sum()) for p in ("plate", "scale.values")])')");
  EXPECT_EQ(filled.out, "[1000, 2000]\n") << filled.err;
  EXPECT_CONTAINS(run("sluice run heat.toml --dump spread.afer").err, "did you mean 'after'?");
}

TEST_F(KernelCommands, PlanShowsEveryBindingAndConversion) {
  const std::string plan = run("sluice plan heat.toml | tr -s ' '").out;
  EXPECT_CONTAINS(
      plan, "Kernel spread of spread: as written, global 160x112, local 16x16, 50 times, swapping before and after\n");
  EXPECT_CONTAINS(plan, " tile local real* { local = \"(TILE + 2) * (TILE + 2) * 4\" }, which is 1296\n");
  EXPECT_CONTAINS(plan, " columns int \"before.width\", which is 150\n");
  EXPECT_CONTAINS(plan, " values global real* input, updated in place\n");
  EXPECT_CONTAINS(plan, "Conversions: 1\n plate.plate image to buffer");
  EXPECT_CONTAINS(run("sluice plan heat.toml --json").out, R"("binding": "output, as an image")");
}

TEST_F(KernelCommands, VerifyAndTuneLeaveALaunchAsItIs) {
  const Outcome verified =
      run("POCL_DEVICES='pthread pthread' sluice verify heat.toml --device pocl --set spread.launch.repeat=3");
  EXPECT_CONTAINS(verified.out, "18 variants: 18 the same");
  EXPECT_EQ(run("sluice tune heat.toml && sluice run heat.toml --with heat.tuned.toml").status, 0);
}

TEST_F(KernelCommands, WhatAKernelPrintsStaysOutOfTheJson) {
  folder.write("talk.cl", R"(kernel void talk(global int* out) { printf("hello\n"); })");
  folder.write("talk.toml", "[components.talk]\nkernel = 'talk.cl'\ncount = 1");
  const Outcome outcome = run("sluice run talk.toml --json | /usr/bin/python3 -m json.tool");
  EXPECT_EQ(outcome.status, 0) << outcome.err;
  EXPECT_CONTAINS(outcome.err, "hello\n");
}

TEST_F(KernelCommands, TheMaliLayerHasAMalisLimits) {
  const std::string plan = "OPENCL_LAYERS=$BUILD/lib/libsluice_layer.so SLUICE_LAYER=mali sluice plan ";
  EXPECT_CONTAINS(run(plan + "heat.toml --set spread.args.tile.local=32769").err,
                  "of local memory, over the limit of 32768");
  folder.write("table.cl", "kernel void k(constant uchar* in, global uchar* out) {}");
  folder.write("table.toml",
               "[components]\nc = { type = 'synthetic_camera' }\nk = { kernel = 'table.cl', inputs = 'c', outputs.out "
               "= {}, launch.global = 1 }");
  EXPECT_CONTAINS(run(plan + "table.toml").err, "over the limit of 65536 for constant memory");
}

TEST_F(KernelCommands, ClBlastWorksOnPortsInEveryMode) {
  if (!fs::exists(build_folder() / "tests/lib/libclblast_example.so")) GTEST_SKIP() << "CLBlast is not installed";
  for (const std::string& mode : modes()) {
    const Outcome outcome =
        run("sluice run $SOURCE/examples/clblast/row_sums.toml --set "
            "rows.plugin=$BUILD/tests/lib/libclblast_example.so --memory " +
            mode);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_EQ(folder.read("sums.csv"), "sums\n4950.0\n5050.0\n5150.0\n5250.0\n") << mode;
  }
}

}  // namespace
}  // namespace sluice::test
