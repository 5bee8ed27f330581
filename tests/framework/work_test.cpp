#include "framework/kernel/launch_sizes.hpp"

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

const DeviceInfo mali{.name = "Mali", .max_group_size = 256, .max_group_sides = {256, 256}};

Work work(const std::string& text) { return Work::parse(Value::parse(text)); }

std::vector<std::optional<Range>> sizes() {
  return {std::nullopt, Range(1), Range(7), Range(200), Range(1, 32), Range(13, 3), Range(16, 16), Range(3, 70)};
}

TEST(Work, NoLaunchPassesTheBudgetOrSplitsAGroup) {
  for (const auto& global : sizes()) {
    for (const auto& local : sizes()) {
      for (const Range& range : {Range(1), Range(1000), Range(1, 1), Range(345, 912), Range(227, 149)}) {
        const Sides group = choose_local({global, local}, range.rank, {64, 8}, 256, mali);
        const Sides tile = choose_tile({global, local}, range.rank, round_up(range.size, group), group);
        const std::size_t budget = global ? global->size[0] * global->size[1] : 1 << 30;
        ASSERT_TRUE(tile[0] > 0 && tile[1] > 0 && tile[0] % group[0] == 0 && tile[1] % group[1] == 0);
        ASSERT_LE(tile[0] * tile[1], budget);
        ASSERT_LE(group[0] * group[1], 256);
        ASSERT_TRUE(range.rank == 2 || tile[1] == 1);

        const auto [launch, launch_group] =
            sizes_for_settings({global, local}, {range.rank, range.size[0], range.size[1]}, mali);
        ASSERT_TRUE(launch[0] > 0 && launch[1] > 0 && launch[0] % launch_group[0] == 0 &&
                    launch[1] % launch_group[1] == 0);
        ASSERT_LE(launch[0] * launch[1], budget);
        ASSERT_TRUE(global || (launch[0] >= range.size[0] && launch[1] >= range.size[1]));
      }
    }
  }
}

TEST(Work, TheSystemsSizesAreUsedAsGiven) {
  const Work given = work("{ global = [128, 32], local = [16, 8] }");
  EXPECT_EQ(choose_local(given, 2, {64, 4}, 256, mali), (Sides{16, 8}));
  EXPECT_EQ(choose_tile(given, 2, {640, 480}, {16, 8}), (Sides{128, 32}));
  EXPECT_EQ(choose_local(given, 1, {64, 4}, 256, mali), (Sides{128, 1}));
  EXPECT_EQ(choose_tile(given, 1, {1 << 20, 1}, {128, 1}), (Sides{4096, 1}));
}

TEST(Work, TheKernelsOwnLimitCutsAPreferenceAndRefusesADemand) {
  EXPECT_EQ(choose_local({}, 2, {64, 4}, 128, mali), (Sides{64, 2}));
  EXPECT_EQ(error_of<InputError>([] {
              choose_local(work("{ local = [16, 16] }"), 2, {1, 1}, 128, mali);
            }),
            "work: a local size of 16x16 is too large; on Mali it may have 128 items, within 256x256");
}

TEST(Work, SizesMustBePositive) {
  for (const char* text :
       {"{ local = [0, 0] }", "{ global = [-1] }", "{ local = [] }", "{ local = [1, 2, 3] }", "{ local = 1.5 }"}) {
    EXPECT_CONTAINS(error_of<InputError>([&] { work(text); }), "must be");
  }
}

}  // namespace
}  // namespace sluice::test
