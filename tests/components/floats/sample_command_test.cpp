#include <fmt/format.h>

#include "tests/components/floats/samples.hpp"

namespace sluice::test {
namespace {

/// Its names are words of OpenCL C, of the generated kernel, and of a system file.
class SampleCommand : public ::testing::Test {
 protected:
  SampleCommand() {
    folder.write("a <b> & c.sv", R"(
        rand f16 kernel, half[];
        rand bit [4:0] row, status, type;
        kernel dist {$inf /* </table><script> */ := 1, (1 /* <b> */ + 0.5) := 0}; row == 17; status == 1; type == 2;
        half.size() <= 2; half.size() == row - 16 || row > 20; foreach (half[i]) half[i] == -0.1;)");
  }
  Outcome sample(const std::string& flags) const {
    return shell("sluice sample 'a <b> & c.sv' " + flags, folder.path());
  }

  const Folder folder;
};

TEST_F(SampleCommand, WritesEachFlatFormat) {
  EXPECT_EQ(sample("-n 2").out,
            "kernel,half_size,half,row,status,type\ninf,1,-0.0999755859375,17,1,2\ninf,1,-0.0999755859375,17,1,2\n");
  EXPECT_EQ(sample("-n 1 -o s.jsonl && cat s.jsonl").out,
            R"({"kernel":"inf","half":[-0.0999755859375],"row":17,"status":1,"type":2})"
            "\n");
  EXPECT_EQ(sample("-n 1 -o s.HEX && cat s.HEX").out, "7C00 00000001 AE66 11 01 02\n");
  EXPECT_EQ(sample("-n 0 --columns 'row, half'").out, "row,half_size,half\n");
  EXPECT_EQ(sample("-n 3 -o s.npy").status, 0);
  EXPECT_CONTAINS(folder.read("s.npy"), "('kernel', '<f2')");
}

TEST_F(SampleCommand, WritesAPageInWhichTextStaysText) {
  ASSERT_EQ(sample("-n 50 -o s.html").status, 0);
  const std::string page = folder.read("s.html");
  EXPECT_CONTAINS(page, "<h1>a &lt;b&gt; &amp; c.sv");
  EXPECT_CONTAINS(page, "<code>$inf</code><td>50<td>100%");
  EXPECT_CONTAINS(page, "<code>1 /* &lt;b&gt; */ + 0.5</code><td>0<td>0%");
  EXPECT_CONTAINS(page, "<code>-$normal</code><td>50<td>100%");
  EXPECT_CONTAINS(page, "<title>-4 to -4: 50</title>");
  EXPECT_CONTAINS(page, "<title>17 to 17: 50</title>");
  EXPECT_FALSE(contains(page, "<b>"));
}

TEST_F(SampleCommand, RefusesBadInputAndKeepsTheEarlierFile) {
  folder.write("s.csv", "earlier");
  folder.write("bad.sv", "rand f32 x;\nx inside {[2 : 1]};\n");
  for (const auto& [outcome, part] : {std::pair(sample("-n 1 --columns kernal -o s.csv"), "did you mean 'kernel'?"),
                                      {sample("-n 1 -o s.xlsx"), ".jsonl"},
                                      {sample("-n 2 --first 18446744073709551615 -o s.csv"), "2^64"},
                                      {shell("sluice sample bad.sv -n 1 -o s.csv", folder.path()), "bad.sv:2:11"},
                                      {shell("sluice sample none.sv -n 1 -o s.csv", folder.path()), "none.sv"}}) {
    EXPECT_EQ(outcome.status, 2);
    EXPECT_CONTAINS(outcome.err, part);
  }
  EXPECT_EQ(folder.read("s.csv"), "earlier");
}

TEST(SampleReport, CountsWhatTheSamplesHold) {
  const Folder folder;
  const std::vector<float> x{0.5F, 0.75F, -0.0F, 1000, -1e30F, INFINITY, 1e-45F, 1000};
  System system = System::parse("");
  system.add("source", "app_source").set("format", "f32");
  system.add("page", "sample_report").set("path", "page.html").input("x", "source.frame");
  Pipeline pipeline(system, {.out = folder.path()});
  pipeline.push("source", View::batch(x.data(), x.size()));
  pipeline.close();
  pipeline.wait();
  const std::string page = folder.read("page.html");
  for (const char* part :
       {"<code>$normal</code><td>4<", "<code>-$zero</code><td>1<", "<code>$min_subnormal</code><td>1<",
        "<title>-2 to -1: 2</title>", "<title>8 to 9: 2</title>", "<title>0 to 9.90352031e+27: 6</title>"})
    EXPECT_CONTAINS(page, part);
}

TEST(SampleExamples, ReplayAFarSampleAloneAndReadAPipe) {
  const std::string far = "sluice sample <(cat \"$SOURCE/examples/needle.sv\") --seed 5 ";
  const Outcome one = shell(far + "--first 4000000000000 -n 1 | tail -n 1");
  EXPECT_EQ(std::ranges::count(one.out, ','), 2) << one.err;
  EXPECT_EQ(shell(far + "--first 3999999999990 -n 270 | sed -n 12p").out, one.out);
}

TEST(SampleExamples, LoadIntoAVerilogTestbench) {
  if (shell("command -v iverilog").status != 0) GTEST_SKIP() << "Icarus Verilog is not installed";
  const Folder folder;
  const int count = small() ? 20 : 1000;
  const std::string simulate = fmt::format(
      "iverilog -g2012 -P testbench.SAMPLES={} -o tb \"$SOURCE/docs/constraints/testbench.sv\" && vvp tb", count);
  const Outcome good =
      shell(fmt::format("sluice sample \"$SOURCE/examples/adder.sv\" -n {} -o adder.hex && {}", count, simulate),
            folder.path());
  EXPECT_EQ(good.status, 0) << good.out << good.err;
  EXPECT_CONTAINS(good.out, fmt::format("{} samples meet their goals", count));
  EXPECT_NE(shell("sed -i '9s/.*/00000001 3C00 3C00/' adder.hex && " + simulate, folder.path()).status, 0);
}

}  // namespace
}  // namespace sluice::test
