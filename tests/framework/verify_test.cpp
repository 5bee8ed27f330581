#include <sluice/verify.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Verdict = Verification::Verdict;

/// A kernel writes 100 floats into a table.
class Verify : public ::testing::Test {
 protected:
  System system_with(const std::string& value) const {
    const std::string kernel = "kernel void k(global float* out) { out[get_global_id(0)] = " + value + "; }";
    System system = System::parse("");
    system.add_kernel("rows", folder.write("k.cl", kernel)).set("count", 100).set("batch", 100);
    system.add("table", "table_writer").input("out", "rows.out").set("path", folder / "table.csv");
    return system;
  }

  Folder folder;
  VerifyOptions options{.only_own_device = true, .only_own_memory = true};
};

TEST_F(Verify, TriesThreeWorkSizesInEachModeAndWritesNothing) {
  options.only_own_memory = false;
  const Verification result = verify(system_with("get_global_id(0)"), options);
  EXPECT_EQ(result.ports, std::vector<std::string>{"rows.out"});
  for (const std::string& memory : modes())
    EXPECT_GE(std::ranges::count(result.variants, memory, &Verification::Variant::memory), 3) << memory;
  EXPECT_TRUE(result.all_same());
  EXPECT_FALSE(result.interrupted);
  EXPECT_FALSE(fs::exists(folder / "table.csv"));
}

// With groups of 39 items, element 39 is the first to be in a second group, and there it is one float higher.
TEST_F(Verify, NamesTheFirstDifferenceUnlessUlpsForgiveIt) {
  const System system = system_with("as_float(as_int(1.0f) + (get_local_size(0) == 39 && get_group_id(0) != 0))");
  const Verification strict = verify(system, options);
  EXPECT_FALSE(strict.all_same());
  EXPECT_EQ(strict.variants.at(0).verdict, Verdict::same);
  EXPECT_EQ(strict.variants.at(1).verdict, Verdict::different);
  EXPECT_EQ(strict.variants.at(1).detail, "rows.out, frame 0: element 39 is 1.0000001, not 1.0");
  options.ulps = 1;
  EXPECT_TRUE(verify(system, options).all_same());
}

TEST_F(Verify, AStopLeavesTheLaterVariantsUnfinished) {
  int begun = 0;
  options.on_variant = [&](const Verification::Variant&) { ++begun; };
  options.should_stop = [&] { return begun == 2; };
  const Verification result = verify(system_with("get_global_id(0)"), options);
  EXPECT_TRUE(result.interrupted);
  EXPECT_EQ(begun, 2);
  EXPECT_EQ(result.count(Verdict::same), 1);
  EXPECT_EQ(result.count(Verdict::unfinished), result.variants.size() - 1);
  EXPECT_FALSE(result.all_same());
}

TEST_F(Verify, ThrowsIfTheSystemAsWrittenCannotBeBuilt) {
  EXPECT_CONTAINS(error_of<InputError>([&] { verify(system_with("undeclared"), options); }), "undeclared");
}

}  // namespace
}  // namespace sluice::test
