#include <algorithm>
#include <sluice/sample.hpp>

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

class SampleCall : public ::testing::Test {
 protected:
  Folder folder;
  const fs::path file = folder.write("dice.sv",
                                     "rand int die, next;\nrand byte list[];\n"
                                     "die inside {[1 : 6]};\nnext == die + 1;\n"
                                     "list.size() inside {[2 : 3]};\nforeach (list[i]) list[i] == 10 + i;\n");
};

TEST_F(SampleCall, ReturnsRowsThatKeepTheConstraints) {
  const Samples samples = sample(file, {.count = 200});
  const std::vector<int> dice = samples.at("die").values<int>(), next = samples.at("next").values<int>();
  ASSERT_EQ(dice.size(), 200);
  ASSERT_EQ(next.size(), 200);
  EXPECT_EQ(std::ranges::min(dice), 1);
  EXPECT_EQ(std::ranges::max(dice), 6);
  for (std::size_t row = 0; row < dice.size(); ++row) EXPECT_EQ(next[row], dice[row] + 1);
  EXPECT_CONTAINS(error_of<InputError>([&] { samples.at("nxet"); }), "did you mean 'next'?");
}

TEST_F(SampleCall, TheSeedAndTheIndexDecideARowWhateverTheBatch) {
  const std::vector<int> all = sample(file, {.count = 40, .seed = 3}).at("die").values<int>();
  const Samples tail = sample(file, {.count = 30, .seed = 3, .first = 10, .overrides = {.set = {"stimulus.batch=7"}}});
  EXPECT_EQ(tail.summary.frames, 5);
  EXPECT_EQ(tail.at("die").values<int>(), std::vector(all.begin() + 10, all.end()));
  EXPECT_NE(sample(file, {.count = 40, .seed = 4}).at("die").values<int>(), all);
}

TEST_F(SampleCall, AnArrayHasAChannelForEachElementAndBringsItsSize) {
  const Samples samples = sample(file, {.count = 5, .columns = {"list"}});
  ASSERT_EQ(samples.columns.size(), 2);
  EXPECT_EQ(samples.columns[0].name, "list_size");
  EXPECT_TRUE(samples.columns[1].is_array);
  EXPECT_EQ(samples.at("list").type.channels, 3);
  const std::vector<std::int8_t> elements = samples.at("list").values<std::int8_t>();
  ASSERT_EQ(elements.size(), 5 * 3);
  for (std::size_t row = 0; row < 5; ++row) EXPECT_EQ(elements[3 * row + 1], 11);
}

TEST_F(SampleCall, AFileTakesTheRowsThatMemoryWould) {
  std::string expected = "die\n";
  for (const int die : sample(file, {.count = 9}).at("die").values<int>()) expected += std::to_string(die) + "\n";
  EXPECT_TRUE(sample(file, {.count = 9, .columns = {"die"}, .output = folder / "dice.csv"}).columns.empty());
  EXPECT_EQ(folder.read("dice.csv"), expected);
}

TEST_F(SampleCall, AStopKeepsTheRowsThatWereFinished) {
  bool has_rows = false;
  const Monitor monitor{.on_progress = [&](const Progress& progress) { has_rows = progress.frames > 0; },
                        .should_stop = [&] { return has_rows; }};
  const Samples samples =
      sample(file, {.count = 10'000'000, .overrides = {.set = {"stimulus.batch=2"}}, .monitor = monitor});
  EXPECT_TRUE(samples.summary.interrupted);
  EXPECT_GT(samples.summary.rows, 0);
  EXPECT_EQ(samples.at("die").values<int>().size(), samples.summary.rows);
  EXPECT_EQ(samples.at("die").shape, Shape::batch(samples.summary.rows));
}

TEST_F(SampleCall, RefusesMoreRowsThanMemoryHolds) {
  EXPECT_CONTAINS(error_of<InputError>([&] { sample(file, {.count = std::uint64_t{1} << 50}); }), "do not fit");
}

}  // namespace
}  // namespace sluice::test
