// Shares, corners and failures, on the device. Each test has one file, since each file is a kernel to build.
#include <cmath>
#include <numeric>

#include "tests/components/floats/samples.hpp"

namespace sluice::test {
namespace {

/// How many values are in each class. `ends` are the classes' largest values, and NaN has a class after them.
std::vector<double> counts_up_to(const Array& port, const std::vector<double>& ends) {
  std::vector<double> counts(ends.size() + 1);
  for (const double value : values_of(port))
    ++counts[std::isnan(value) ? ends.size() : std::ranges::lower_bound(ends, value) - ends.begin()];
  return counts;
}

std::set<Bits> encodings(const Array& port) {
  std::set<Bits> seen;
  for (std::size_t row = 0; row < port.shape.count(); ++row) seen.insert(bits_at(port, row));
  return seen;
}

TEST(Stimulus, AvoidsTheMistakesThatOtherGeneratorsHaveShipped) {
  const Ports ports = draw(R"(
      rand f32 one, all, lopsided, negative, zero;
      rand real tiny;
      rand bf16 binade;
      rand f16 inward;
      one >= 1; one < $ulps(1, 1);
      all inside {[-$max_finite : $max_finite]};
      lopsided inside {[-1 : $max_finite]};
      tiny > 0; tiny < 1e-323;
      negative < 0; negative > -1e-44;
      zero inside {[0.0 : 0.0]};
      binade inside {[0.5 : 1]};
      inward inside {[-0.1001 : -0.1]};)",
                           small() ? 300 : 20'000, {{"retries", 0}});
  constexpr double largest = std::numeric_limits<float>::max();
  EXPECT_EQ(encodings(ports.at("one")), std::set<Bits>{0x3F800000});
  EXPECT_TRUE(fits(counts_up_to(ports.at("all"), {-INFINITY, 0, largest}), {0, 1, 1, 0}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("lopsided"), {-1.0000001, largest / 2, largest}), {0, 1, 1, 0}));
  EXPECT_EQ(encodings(ports.at("tiny")), std::set<Bits>{1});
  EXPECT_EQ(encodings(ports.at("negative")),
            (std::set<Bits>{0x80000001, 0x80000002, 0x80000003, 0x80000004, 0x80000005, 0x80000006}));
  EXPECT_EQ(encodings(ports.at("zero")), std::set<Bits>{0});
  // 0xAE66 is -0.09998, the float nearest to -0.1.
  EXPECT_EQ(encodings(ports.at("inward")), (std::set<Bits>{0xAE67, 0xAE68}));
  const std::set<Bits> binade = encodings(ports.at("binade"));
  EXPECT_TRUE(*binade.begin() >= 0x3F00 && *binade.rbegin() <= 0x3F80);
  EXPECT_TRUE(small() || binade.size() == 129);
}

TEST(Stimulus, GivesItemsAndRangesTheirShares) {
  const Ports ports = draw(R"(
      rand int each, cut, kept, other;
      rand f32 item, shared, either, gap, hole;
      rand bit [1:0] first, second;
      each dist {[0 : 3] := 1, [4 : 7] :/ 1};
      cut dist {[0 : 99] :/ 1, [100 : 199] :/ 3, 500 := 9}; cut < 102;
      kept dist {0 := 1, 1 := 1}; other inside {[0 : 99999]}; kept -> (other ^ other >> 7) % 32 == 0;
      item dist {[0 : 100] := 1, [200 : 201] := 2, $nan := 1};
      shared inside {[0 : 2], [1 : 3], [5 : 6], 10, 20, $inf};
      either == 7 || either inside {[0 : 1]};
      gap inside {[-4 : 2]}; $abs(gap) > 1;
      hole inside {[1 : $ulps(1, 3)]}; hole != $ulps(1, 1);
      rand int odd[40]; foreach (odd[i]) odd[i] % 2 != 0;
      first <= second; solve second before first;)",
                           small() ? 100 : 40'000);
  EXPECT_TRUE(fits(counts_up_to(ports.at("each"), {3, 7}), {4, 1, 0}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("cut"), {99, 100, 101}), {2, 3, 3, 0}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("kept"), {0, 1}), {1, 1, 0}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("item"), {100, 201}), {1, 2, 1}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("shared"), {1, 2, 3, 4.9, 6, 10, 20, INFINITY}), {1, 1, 1, 0, 1, 4, 4, 4, 0}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("either"), {1, 7}), {1, 1, 0}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("gap"), {-1.00000001, 1, 2}), {3, 0, 1, 0}));
  EXPECT_TRUE(fits(counts_up_to(ports.at("hole"), {1, 1 + 0x1p-23, 1 + 0x2p-23, 2}), {1, 0, 2, 1, 0}));
  EXPECT_TRUE(std::ranges::all_of(ports.at("odd").values<int>(), [](int n) { return n % 2 != 0; }));
  EXPECT_TRUE(fits(counts_up_to(ports.at("second"), {0, 1, 2, 3}), {1, 1, 1, 1, 0}));
}

TEST(Stimulus, SolvesMonotoneConstraintsAndHolesWithNoRetry) {
  const Ports ports = draw(R"(
      rand f32 a, b, c;
      rand longint n, m;
      rand bit [2:0] order[8];
      a inside {[0.5 : 2]}; a + b == 1; c > 0; a * c < 1e-30;
      n inside {[1000000 : 2000000]}; m > 0; n * m <= 3 * n; 
      foreach (order[i]) foreach (order[j]) if (j < i) order[i] != order[j];)",
                           small() ? 20 : 20'000, {{"retries", 0}});
  const auto a = ports.at("a").values<float>(), b = ports.at("b").values<float>(), c = ports.at("c").values<float>();
  const auto order = ports.at("order").values<std::uint8_t>();
  std::vector<double> halves(2), lasts(8);
  for (std::size_t i = 0; i < a.size(); ++i) {
    ASSERT_TRUE(a[i] + b[i] == 1 && c[i] > 0 && a[i] * c[i] < 1e-30F) << i;
    ASSERT_EQ(std::set(order.begin() + 8 * i, order.begin() + 8 * i + 8).size(), 8U) << i;
    ++halves[a[i] * c[i] < 0.5e-30F];
    ++lasts[order[8 * i + 7]];
  }
  EXPECT_TRUE(fits(halves, {1, 1}));
  EXPECT_TRUE(fits(lasts, std::vector<double>(8, 1)));
  EXPECT_TRUE(fits(counts_up_to(ports.at("m"), {1, 2, 3}), {1, 1, 1, 0}));
}

TEST(Stimulus, DrawsAFixedMantissaEvenlyOverSignsAndExponentsWithNoRetry) {
  const Ports ports = draw(R"(
      rand bit pinned;
      rand bit [22:0] m;
      rand f32 power, ones, maybe;
      rand f64 wide;
      rand f128 widest;
      power inside {[-4 : 1]}; $abs(power) >= 1; $mantissa(power) == 0;
      m inside {1, 23'h7FFFFF}; $mantissa(ones) == m;
      maybe inside {[1 : 4]}; pinned -> $mantissa(maybe) == 23'h400000;
      $mantissa(wide) == 5; $mantissa(widest) == 3;)",
                           small() ? 20 : 20'000, {{"retries", 0}});
  const auto bits = [&]<class Word>(const char* name, Word) { return ports.at(name).values<Word>(); };
  EXPECT_TRUE(fits(counts_up_to(ports.at("power"), {-4, -2.01, -2, -1.01, -1, 0.99, 1}), {1, 0, 1, 0, 1, 0, 1, 0}));
  const auto m = bits("m", 0U), ones = bits("ones", 0U);
  const auto wide = bits("wide", 0UL), widest = bits("widest", 0UL);
  const auto pinned = bits("pinned", std::uint8_t{});
  const auto maybe = bits("maybe", 0.0F);
  std::vector<double> signs(2), fixed(2), by_value(2);
  for (std::size_t i = 0; i < m.size(); ++i) {
    ASSERT_EQ(ones[i] & 0x7FFFFF, m[i]);
    ASSERT_EQ(wide[i] << 12 >> 12, 5U);
    ASSERT_TRUE(widest[2 * i] == 3 && widest[2 * i + 1] << 16 == 0) << i;
    ASSERT_TRUE(pinned[i] == 0 || maybe[i] == 1.5F || maybe[i] == 3.0F) << maybe[i];
    ++signs[widest[2 * i + 1] >> 63];
    ++(pinned[i] != 0 ? fixed : by_value)[maybe[i] > 2];
  }
  EXPECT_TRUE(fits(signs, {1, 1}));
  EXPECT_TRUE(fits(fixed, {1, 1}));
  EXPECT_TRUE(fits(by_value, {1, 2}));
}

TEST(Stimulus, NamesTheSampleAndTheConstraintThatRejectsMostWhenRetriesRunOut) {
  const std::string text = "rand bit [23:0] x, y;\n(x ^ x >> 1) % 2 != 0;\n(y ^ y >> 1) % 16 == 0;\n";
  const std::string message = error_of([&] { draw(text, 500, {{"first", 7000}, {"retries", 7}, {"batch", 10}}); });
  EXPECT_CONTAINS(message, "test.sv:3:1: sample 7");
  EXPECT_CONTAINS(message, "7 retries");
  // It is the first sample that fails, and it fails alone too.
  const int index = std::stoi(message.substr(message.find("sample ") + 7));
  EXPECT_EQ(error_of([&] { draw(text, index - 7000, {{"first", 7000}, {"retries", 7}}); }), "no error");
  EXPECT_CONTAINS(error_of([&] {
                    draw(text, 1, {{"first", index}, {"retries", 7}});
                  }),
                  "sample " + std::to_string(index));
}

TEST(Stimulus, DrawsAChainOfUpTo4096ValuesWithNoRetry) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  const Ports ports = draw(R"(
      rand f32 left, right, x[];
      left >= -1; right <= 2; x.size() inside {[1 : 4094]};
      foreach (x[i]) { x[i] inside {[left : right]}; if (i > 0) x[i] > x[i - 1]; })",
                           20, {{"retries", 0}});
  const auto x = ports.at("x").values<float>();
  for (std::size_t row = 0; row < 20; ++row) {
    const std::span chain(x.data() + 4094 * row, ports.at("x_size").values<int>()[row]);
    ASSERT_FALSE(chain.empty());
    EXPECT_EQ(std::ranges::adjacent_find(chain, std::greater_equal()), chain.end());
    EXPECT_TRUE(ports.at("left").values<float>()[row] <= chain.front() &&
                chain.back() <= ports.at("right").values<float>()[row]);
  }
}

TEST(Stimulus, HasMorePortsThanAKernelHasArguments) {
  std::string text = "rand bit [2:0] v0;";
  for (int i = 1; i < 150; ++i)
    text += (i % 2 == 0 ? "rand longint v" : "rand shortint v") + std::to_string(i) + "; v" + std::to_string(i) +
            " == v0 - " + std::to_string(i) + ";";
  const Ports ports = draw(text, 37, {{"batch", 20}});
  const std::vector<double> first = values_of(ports.at("v0"));
  EXPECT_GT(std::set(first.begin(), first.end()).size(), 4U);
  for (int i = 1; i < 150; ++i)
    for (std::size_t row = 0; row < 37; ++row)
      ASSERT_EQ(values_of(ports.at("v" + std::to_string(i)))[row], first[row] - i);
}

}  // namespace
}  // namespace sluice::test
