// What a function may take and give, on every driver.
#include <cmath>

#include "tests/kernels/kernels.hpp"

namespace sluice::test {
namespace {

using Functions = Kernels;

std::vector<gray8> graded(const std::vector<rgb8>& pixels) {
  std::vector<gray8> bytes;
  for (const auto& [red, green, blue] : pixels) {
    const auto linear = [](gray8 byte, float gain) {
      return (static_cast<float>(byte) / 256) * (static_cast<float>(byte) / 256) * gain;
    };
    const float r = linear(red, 1.5F), g = linear(green, 1), b = linear(blue, 0.75F);
    const std::array unmixed{r + 0.125F * (r + r - g - b), g + 0.125F * (g + g - b - r), b + 0.125F * (b + b - r - g)};
    const float luma = 0.25F * unmixed[0] + 0.625F * unmixed[1] + 0.125F * unmixed[2];
    for (const float channel : unmixed) {
      const float level = std::clamp(luma + 1.25F * (channel - luma), 0.0F, 1.0F);
      bytes.push_back(static_cast<gray8>(std::floor(level * (2 - level) * 255 + 0.5F)));
    }
  }
  return bytes;
}

TEST_F(Functions, TheGradingExampleIsOneLaunchAndRoundsAsTheHostDoes) {
  for (const bool fuse : {true, false}) {
    System system = System::load(source_folder() / "examples/grade.toml");
    system.platform.set("fuse", fuse);
    system["camera"].set("width", small() ? 67 : 641).set("height", small() ? 3 : 131).set("count", 1);
    system.add("results", "app_sink").set("inputs", Value{"camera", "encode"});
    EXPECT_EQ(Pipeline(system).plan_details().launches, fuse ? 1U : 6U);
    const Ports ports = results_of(system).at(0);
    EXPECT_TRUE(ports.at("out").values<gray8>() == graded(ports.at("frame").values<rgb8>())) << fuse;
  }
}

TEST_F(Functions, BatchesTablesAndAStructsPaddingWork) {
  const char* source = R"(
      typedef struct { uchar low; uint high; } padded;
      typedef struct { float gain; short2 shift; } settings;
      int squares(int x) { return x * x; }
      long rows(ulong first_index, int x) { return first_index + x; }
      padded look(long row, global const int* table, int table_count, settings with, bool twice) {
        return (padded){row, table[row % table_count] * with.gain * (twice ? 2 : 1) + with.shift.y}; })";
  const auto results = results_of(system_with(source, R"([components]
      squares = { function = 'k.cl', count = 3, constant = true }
      rows = { function = 'k.cl', count = 7, batch = 5 }
      look = { function = 'k.cl', inputs = { row = 'rows', table = 'squares' }, with = { gain = 1.5, shift = [0, 'table.count'] }, twice = true }
      results = { type = 'app_sink', inputs = 'look' })"));
  ASSERT_EQ(results.size(), 2U);
  EXPECT_EQ(results[0].at("out").values<int>(), (std::vector{0, 3, 1, 6, 2, 15, 3, 3, 4, 6}));
  EXPECT_EQ(results[1].at("out").values<int>(), (std::vector{5, 15, 6, 3}));
}

}  // namespace
}  // namespace sluice::test
