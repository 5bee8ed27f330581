#include <vector>

#include "tests/support/support.hpp"
#include "written.hpp"

namespace sluice::test {
namespace {

TEST(Vectors, DependOnlyOnTheSeedAndTheIndex) {
  const std::vector<Row> all = written("f32_mul", {.count = 600, .seed = 3}).rows;
  EXPECT_EQ(written("f32_mul", {.count = 100, .seed = 3, .first = 500}).rows,
            std::vector(all.begin() + 500, all.end()));
  EXPECT_NE(written("f32_mul", {.count = 600, .seed = 4}).rows, all);
}

TEST(Vectors, KeepToTheGoalThatIsAskedFor) {
  const std::vector<Row> rows = written("f32_mul", {.count = 50, .where = {"goal == OVERFLOW"}}).rows;
  ASSERT_EQ(rows.size(), 50);
  for (const Row& row : rows) EXPECT_EQ(row[2] << 1, 0xFF00'0000) << "is no infinity";
}

TEST(VectorsCommand, RefusesAnEndingThatNamesAnotherFormat) {
  const Folder folder;
  const Outcome refused = shell("sluice vectors f32_mul -o v.npy", folder.path());
  EXPECT_EQ(refused.status, 2);
  EXPECT_CONTAINS(refused.err, "lines of hex");
  EXPECT_FALSE(fs::exists(folder / "v.npy"));
}

TEST(VectorsCommand, DropsNoFlagInSilence) {
  EXPECT_EQ(shell("sluice vectors f32_mul --print-classes --where 'goal == CORNERS'").status, 2);
  EXPECT_CONTAINS(shell("sluice vectors f32_mul --set unit.operation=f32_add").err, "unit.operation cannot be set");
  EXPECT_CONTAINS(shell("sluice vectors f32_mul -n 1 --where 'goal == TIE'").err, "own are ANY, ROUNDING,");
}

TEST(VectorsCommand, TakesClassesOfTheUsersOwnAndNamesThoseThatNeverCame) {
  const Folder folder;
  EXPECT_EQ(shell("sluice vectors f32_mul --print-classes >mine.sv && sluice vectors f32_mul -o 1.txt &&"
                  "sluice vectors f32_mul --classes mine.sv | cmp - 1.txt",
                  folder.path())
                .status,
            0);
  folder.write("six.sv", "rand f32 a, b; a == 2.0; b == 3.0;");
  const Outcome six = shell("sluice vectors f32_mul --classes six.sv -n 1", folder.path());
  EXPECT_EQ(six.out, "40000000 40400000 40C00000 00\n");
  EXPECT_CONTAINS(six.err, "1 vectors of f32_mul\n  exact  1  100.0%\nNever came: tie_even, tie_odd, ");
  const Outcome other_format = shell("sluice vectors f16_mul --classes six.sv -o 2.txt", folder.path());
  EXPECT_EQ(other_format.status, 2);
  EXPECT_FALSE(fs::exists(folder / "2.txt"));
}

TEST(FpuExample, PassesInEveryRoundingUntilABitOfItsStickyIsDropped) {
  if (shell("command -v iverilog").status != 0) GTEST_SKIP() << "Icarus Verilog is not installed";
  const Folder folder;
  const Outcome right = shell(R"(set -e; cp "$SOURCE"/apps/fpu/*.sv .
      sluice vectors f32_mul -o vectors.txt
      iverilog -g2012 -o fpu multiplier.sv testbench.sv
      number=0
      for mode in near_even minMag min max near_maxMag; do
        vvp fpu +rounding=$((number++))
        sluice check f32_mul results.txt -n 3000 --rounding $mode --exact-nans
      done)",
                              folder.path());
  EXPECT_EQ(right.status, 0) << right.out << right.err;
  const Outcome wrong = shell(R"(sed -i 's/|aligned\[2\*P-1:0\]/|aligned[2*P-1:P+2]/' multiplier.sv &&
      iverilog -g2012 -o fpu multiplier.sv testbench.sv && vvp fpu && sluice check f32_mul results.txt)",
                              folder.path());
  EXPECT_EQ(wrong.status, 3) << wrong.err;
  EXPECT_CONTAINS(wrong.out, "  lowest_sticky");
}

}  // namespace
}  // namespace sluice::test
