// The stream of samples is a stored format. If a test here fails, seeds in users' bug reports no longer replay.
#include <Random123/philox.h>

#include <cmath>

#include "tests/components/floats/samples.hpp"

namespace sluice::test {
namespace {

constexpr std::uint64_t seed = 0x0123456789ABCDEF;

/// docs/constraints.md, "The stream", with Random123's generator.
std::uint64_t unit(std::uint64_t index, std::uint32_t number, std::uint32_t round, std::uint32_t attempt = 0) {
  const std::uint64_t pair = index / 256 * 128 + index % 128;
  const philox4x32_ctr_t counter{
      {static_cast<std::uint32_t>(pair), static_cast<std::uint32_t>(pair >> 32), number + 65536 * round, attempt}};
  const philox4x32_ctr_t block = philox4x32(counter, (philox4x32_key_t{{seed & 0xFFFFFFFF, seed >> 32}}));
  const std::size_t half = index / 128 % 2 * 2;
  return std::uint64_t{block.v[half]} << 32 | block.v[half + 1];
}

/// Leaves `round` at the next that is unused.
std::uint64_t below(std::uint64_t count, std::uint64_t index, std::uint32_t number, std::uint32_t& round,
                    std::uint32_t attempt = 0) {
  while (true) {
    const Bits product = Bits{unit(index, number, round++, attempt)} * count;
    if (static_cast<std::uint64_t>(product) >= -count % count) return static_cast<std::uint64_t>(product >> 64);
  }
}

TEST(Stream, OfAFloatIsAsDocumented) {
  const std::uint64_t first = 4'000'000'000'003, count = small() ? 600 : 3'000'000;
  const auto x = draw_file(example("uniform.sv"), count, {{"seed", seed}, {"first", first}}).at("x").values<float>();
  int redrawn = 0, refined = 0;
  for (std::uint64_t row = 0; row < count; ++row) {
    // Cells are 2^-15 wide, and a round halves one 19 times.
    constexpr std::int64_t end = std::int64_t{1023} << 34;
    std::uint32_t round = 0;
    std::int64_t place = static_cast<std::int64_t>(below(2 * end, first + row, 0, round)) - end;
    redrawn += round > 1;
    int scale = -34;
    for (; (place < 0 ? ~place : place) < 1 << 24; scale -= 19, ++refined)
      place = place * (1 << 19) + static_cast<std::int64_t>(unit(first + row, 0, round++) >> 45);
    ASSERT_EQ(x[row], std::ldexp(static_cast<float>(2 * place + 1), scale - 1)) << "row " << row;
  }
  EXPECT_TRUE(small() || (redrawn > 0 && refined > 0)) << "the rare paths were not taken";
}

TEST(Stream, OfIntegersItemsAndRetriesIsAsDocumented) {
  const std::uint64_t count = small() ? 20 : 300;
  const Ports ports =
      draw("rand int a, b; a dist {[0 : 999999] :/ 1, [-70000 : -1] :/ 2}; b inside {[0 : 99999]}; (a ^ b) % 29 == 0;",
           count, {{"seed", seed}});
  for (std::uint64_t index = 0; index < count; ++index) {
    const auto drawn = [&](std::uint64_t choices, std::uint32_t number, std::uint32_t round, std::uint32_t attempt) {
      return static_cast<int>(below(choices, index, number, round, attempt));
    };
    int a = 0, b = 1;
    for (std::uint32_t draws = 0; (a ^ b) % 29 != 0; ++draws) {
      const std::uint32_t attempt = draws / 32;
      a = drawn(3, 4, 0, 0) < 1 ? drawn(1'000'000, 0, 0, attempt) : drawn(70'000, 0, 0, attempt) - 70'000;
      b = drawn(100'000, 8, 2048 * (draws % 32), attempt);
    }
    ASSERT_EQ(ports.at("a").values<int>()[index], a);
    ASSERT_EQ(ports.at("b").values<int>()[index], b);
  }
}

/// FNV-1a, over the ports in the order of their names.
std::uint64_t digest(const Ports& ports) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const auto& port : ports)
    for (const std::byte byte : port.second.bytes) hash = (hash ^ static_cast<std::uint64_t>(byte)) * 0x100000001B3;
  return hash;
}

TEST(Stream, OfTheExamplesIsPinned) {
  EXPECT_EQ(digest(draw_file(example("uniform.sv"), 600)), 5766936811116985079U);
  EXPECT_EQ(digest(draw_file(example("needle.sv"), 600)), 16809155091457141937U);
  EXPECT_EQ(digest(draw_file(example("adder.sv"), 100)), 17527317310851462558U);
  if (small()) return;
  EXPECT_EQ(digest(draw_file(example("scene.sv"), 100)), 3891665408862535684U);
}

/// Whole tiles take the quick pass, and batches of 100 never do.
TEST(Stream, IsTheSameInAnyPiecesBatchesAndWorkSizes) {
  const std::uint64_t count = small() ? 260 : 20'000, cut = 33;
  const Ports whole = draw_file(example("needle.sv"), count);
  EXPECT_EQ(draw_file(example("needle.sv"), count, {{"batch", 100}}), whole);
  EXPECT_EQ(draw_file(example("needle.sv"), count, {{"work", Value::Table{{"global", {16}}, {"local", {8}}}}}), whole);
  const Ports head = draw_file(example("needle.sv"), cut),
              tail = draw_file(example("needle.sv"), count - cut, {{"first", cut}});
  for (const auto& [name, port] : whole) {
    std::vector<std::byte> joined = head.at(name).bytes;
    joined.insert(joined.end(), tail.at(name).bytes.begin(), tail.at(name).bytes.end());
    EXPECT_EQ(joined, port.bytes) << name;
  }
  EXPECT_NE(draw_file(example("needle.sv"), cut, {{"seed", 2}}), head);
}

TEST(Stream, IsTheSameFromTheQuickPassAsFromTheFullDraw) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  const std::string text = R"(
      rand f64 a; rand f32 c; rand bf16 e; rand bit [63:0] n;
      a inside {[-1e-9 : 1023]}; c inside {[-3e-33 : 7e-30]}; e inside {[-1e-3 : 5]}; n inside {[5 : 12345678901234567890]};)";
  EXPECT_EQ(draw(text, 100'000), draw(text, 100'000, {{"batch", 255}}));
}

}  // namespace
}  // namespace sluice::test
