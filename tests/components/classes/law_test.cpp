// Each way of drawing, against solutions that are counted here.
#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "tests/components/classes/solutions.hpp"

namespace sluice::test {
namespace {

bool all_differ(const Row& row) { return std::set(row.begin(), row.end()).size() == row.size(); }
std::int64_t sum_of(const Row& row) { return std::reduce(row.begin(), row.end()); }

TEST(JointLaw, ChoosesADistItemAndThenItsValueBeforeAllElse) {
  // The first item keeps its weight of 4 though one of its values is left, and 9 has no solution.
  const Law law = law_over({{0, 9}, {0, 7}}, [](const Row& x) {
    const double weight = x[1] == 3 ? 4 : x[1] == 5 || x[1] == 6 ? 1 : 0;
    return x[0] <= x[1] ? weight / static_cast<double>(x[1] + 1) : 0;
  });
  EXPECT_TRUE(
      has_law("rand bit [3:0] y, x; x dist {[0:3] := 1, [5:6] :/ 2, 9 := 50, 7 := 0}; x inside {[3:8]}; y <= x;",
              {"y", "x"}, law));
}

TEST(JointLaw, DrawsADistsGuardAndWeightsFirst) {
  const Law law{{{0, 0}, 1.0 / 4}, {{1, 0}, 3.0 / 4}, {{2, 1}, 1.0 / 2}, {{3, 1}, 1.0 / 2}};
  EXPECT_TRUE(has_law("rand bit [1:0] x; rand bit m; if (m) x dist {2 := m, 3 := 1}; else x dist {0 := 1, 1 := 3};",
                      {"x", "m"}, law));
}

TEST(JointLaw, LosesNoDistToAnEvenDrawThatAnotherWaitsFor) {
  const std::string declared = "rand bit [9:0] n, x; rand bit is_full; is_full == (n == 1000);";
  for (const char* earlier : {"x dist {0 :/ 1, [1:n] :/ 7};", "if (n > 5) x dist {0 := 1, 1 := 7};",
                              "x dist {0 := 1, 1 := 7}; solve n before x;"}) {
    for (const char* later : {"is_full dist {1 := 2, 0 := 1};", "(n == 1000) dist {1 := 2, 0 := 1};"})
      EXPECT_TRUE(has_law(declared + earlier + later, {"is_full"}, {{{1}, 2}, {{0}, 1}})) << earlier << later;
  }
}

TEST(JointLaw, DrawsTheArgumentsOfAGuardsCallFirst) {
  EXPECT_TRUE(has_law("rand bit a, b; function bit same(bit v); return v; endfunction if (same(a)) b == 0;", {"a", "b"},
                      {{{0, 0}, 1}, {{0, 1}, 1}, {{1, 0}, 2}}));
}

TEST(JointLaw, DrawsSizesFirstButAfterADist) {
  const auto with_sizes = [](const std::vector<double>& weights) {
    return law_over({{0, 2}, {0, 1}, {0, 1}}, [=](const Row& x) {
      return (x[0] < 1 && x[1]) || (x[0] < 2 && x[2]) ? 0 : weights[x[0]] / (1 << x[0]);
    });
  };
  EXPECT_TRUE(has_law("rand bit x[]; x.size() < 3;", {"x_size", "x"}, with_sizes({1, 1, 1})));
  EXPECT_TRUE(has_law("rand bit x[$]; rand bit [1:0] n; x.size() == n; n dist {0 := 1, 1 := 2, 2 := 5};",
                      {"x_size", "x"}, with_sizes({1, 2, 5})));
  EXPECT_TRUE(
      has_law("rand bit x[]; x.size() < 3; x.sum() with (int'(item)) == 2;", {"x_size", "x"}, {{{2, 1, 1}, 1}}));
}

TEST(JointLaw, CountsForEachSampleWhereAnEarlierVariableIsWide) {
  const std::int64_t top = 0xFFFFFFFF;
  const Law law = law_over({{top - 6, top}, {top - 6, top}},
                           [&](const Row& x) { return x[0] < x[1] ? 1.0 / static_cast<double>(top - x[0]) : 0; });
  EXPECT_TRUE(has_law("rand bit [31:0] a, b; a >= 'hFFFF_FFF9; a < b; solve a before b;", {"a", "b"}, law));
}

TEST(JointLaw, IsEvenOverMoreSolutionsThanAWordCounts) {
  // Of three numbers in order, the top bits are 0, 0, 1 in three cases of eight.
  std::vector<Row> tops = draw_rows("rand bit [63:0] a, b, c; a < b; b < c;", {"a", "b", "c"}, 4000);
  for (Row& row : tops) {
    ASSERT_TRUE(std::ranges::is_sorted(row, {}, [](std::int64_t value) { return static_cast<std::uint64_t>(value); }));
    for (std::int64_t& value : row) value = value < 0;
  }
  EXPECT_TRUE(follows(tops, {{{0, 0, 0}, 1}, {{0, 0, 1}, 3}, {{0, 1, 1}, 3}, {{1, 1, 1}, 1}}));
}

TEST(JointLaw, ShufflesAndSortsEvenly) {
  const std::vector<std::pair<std::int64_t, std::int64_t>> three(3, {-2, 3});
  const std::string declared = "rand int x[3]; foreach (x[i]) x[i] inside {[-2:3]};";
  EXPECT_TRUE(has_law(declared + "unique {x};", {"x"}, law_over(three, all_differ)));
  EXPECT_TRUE(has_law(declared + "foreach (x[i]) foreach (x[j]) if (i != j) x[i] != x[j];", {"x"},
                      law_over(three, all_differ)));
  EXPECT_TRUE(has_law(declared + "foreach (x[i]) if (i > 0) x[i] >= x[i-1];", {"x"},
                      law_over(three, [](const Row& x) { return std::ranges::is_sorted(x); })));
  EXPECT_TRUE(has_law(declared + "foreach (x[i]) if (i < 2) x[i] > x[i+1];", {"x"},
                      law_over(three, [](const Row& x) { return x[0] > x[1] && x[1] > x[2]; })));
  EXPECT_TRUE(has_law(declared + "unique {x}; x.sum() == 2;", {"x"},
                      law_over(three, [](const Row& x) { return all_differ(x) && sum_of(x) == 2; })));
}

TEST(JointLaw, LeavesAListRoomInWhatIsDrawnBeforeIt) {
  EXPECT_TRUE(has_law("rand bit [2:0] n, x[5]; unique {x}; foreach (x[i]) x[i] < n; solve n before x;", {"n"},
                      {{{5}, 1}, {{6}, 1}, {{7}, 1}}));
}

TEST(JointLaw, ShufflesAroundAPinnedElement) {
  const std::string text = "rand bit [4:0] x[32]; unique {x}; x[0] == 7; x[9] == 0;";
  std::vector<Row> lasts;
  for (const Row& row : draw_rows(text, {"x"}, 1500)) {
    ASSERT_TRUE(all_differ(row) && row[0] == 7 && row[9] == 0);
    lasts.push_back({row.back()});
  }
  EXPECT_TRUE(follows(lasts, law_over({{1, 31}}, [](const Row& x) { return x[0] != 7; })));
}

TEST(JointLaw, SumsManyWideTermsEvenly) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  constexpr int terms = 32, most = 2000, total = 25000;
  // The ways for the other terms to make each sum, up to a factor.
  std::vector<double> ways(total + 1);
  ways[0] = 1;
  for (int term = 1; term < terms; ++term) {
    std::vector<double> up_to(ways.size() + 1);
    std::partial_sum(ways.begin(), ways.end(), up_to.begin() + 1);
    for (int sum = 0; sum <= total; ++sum) ways[sum] = (up_to[sum] - up_to[std::max(sum - most, 0)]) / most;
  }
  Law hundreds;
  for (int value = 1; value <= most; ++value) hundreds[{(value - 1) / 100}] += ways[total - value];
  std::vector<Row> firsts;
  for (const Row& row :
       draw_rows("rand int x[32]; foreach (x[i]) x[i] inside {[1:2000]}; x.sum() == 25000;", {"x"}, 4000)) {
    ASSERT_TRUE(sum_of(row) == total && std::ranges::min(row) >= 1 && std::ranges::max(row) <= most);
    firsts.push_back({(row[0] - 1) / 100});
  }
  EXPECT_TRUE(follows(firsts, hundreds));
}

TEST(JointLaw, ChecksAWideRemainderThatNoDiagramHolds) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  // One pair in n has equal remainders.
  const Law law = law_over({{1, 40}}, [](const Row& x) { return 1.0 / static_cast<double>(x[0]); });
  std::vector<Row> divisors;
  for (const Row& x :
       draw_rows("rand bit [31:0] a, b; rand bit [7:0] n; n > 0; a % n == b % n;", {"a", "b", "n"}, 5000)) {
    ASSERT_EQ(x[0] % x[2], x[1] % x[2]);
    if (x[2] <= 40) divisors.push_back({x[2]});
  }
  EXPECT_TRUE(follows(divisors, law));
}

TEST(JointLaw, LetsEarlierStagesSeeWhatTheLastResortHolds) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  // With `to_zero`, two registers are equal. With a limit of 7, no step fits.
  const std::string text = R"(
    rand int start, step, limit; rand bit to_zero; rand bit [4:0] regs[4];
    solve to_zero before limit; solve limit before start, step, regs;
    start inside {[-10:10]}; step inside {[-10:10]}; unique {regs};
    if (to_zero) { limit == 0; regs[0] == 0; regs[1] == 0; } else limit inside {[-20:20]};
    (limit - start) % step == 0; limit == 7 -> (limit - start) % step == 1;)";
  EXPECT_TRUE(
      has_law(text, {"to_zero", "limit"}, law_over({{0, 0}, {-20, 20}}, [](const Row& x) { return x[1] != 7; })));
}

TEST(JointLaw, DealsAShuffleIntoTwoQueues) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  const std::string text = R"(
    rand int a[$], b[$]; a.size() inside {[1:14]}; a.size() + b.size() == 15; unique {a, b};
    foreach (a[i]) a[i] inside {[1:15]}; foreach (b[i]) b[i] inside {[1:15]};)";
  std::vector<Row> firsts;
  for (Row& row : draw_rows(text, {"b", "a"}, 1500)) {
    firsts.push_back({row[0]});
    std::erase(row, 0);
    ASSERT_TRUE(row.size() == 15 && all_differ(row) && sum_of(row) == 120);
  }
  EXPECT_TRUE(follows(firsts, law_over({{1, 15}}, [](const Row&) { return 1; })));
}

TEST(JointLaw, GivesAListNoMoreMembersThanItHasValues) {
  const Law law{{{1, 5, 0, 0}, 1}, {{1, 9, 0, 0}, 1}, {{2, 5, 9, 0}, 1}, {{2, 9, 5, 0}, 1}};
  EXPECT_TRUE(has_law("rand byte x[]; x.size() inside {[1:3]}; unique {x}; foreach (x[i]) x[i] inside {5, 9};",
                      {"x_size", "x"}, law));
}

TEST(JointLaw, StaysEvenWhereALongListIsChecked) {
  const Law law = law_over(std::vector(4, std::pair<std::int64_t, std::int64_t>(0, 20)),
                           [](const Row& x) { return all_differ(x) && sum_of(x) == 20 && x[0] == 0; });
  EXPECT_TRUE(has_law("rand bit [4:0] x[4]; unique {x}; x[0] + x[1] + x[2] + x[3] == 20; x[0] == 0;", {"x"}, law));
}

TEST(JointLaw, StaysEvenWhereVariablesAreComputedOrChecked) {
  const std::string text = R"(
    rand int area, w, h; w inside {[1:5]}; h inside {[-2:3]}; area == w * h; area < 9;
    rand bit [31:0] p, q; p inside {[70000:70003]}; q inside {[90000:90003]}; p * q % 3 == 0;
    rand bit [31:0] base, at[]; base inside {'hFFFF_FFFC, 8}; at.size() inside {1, 3}; foreach (at[i]) at[i] == base + 4 * i;)";
  const Ports ports = draw(text, 3000, {{"ieee", true}});
  EXPECT_TRUE(follows(rows_of(ports, {"area", "w", "h"}),
                      law_over({{-10, 8}, {1, 5}, {-2, 3}}, [](const Row& x) { return x[0] == x[1] * x[2]; })));
  EXPECT_TRUE(follows(rows_of(ports, {"p", "q"}), law_over({{70000, 70003}, {90000, 90003}}, [](const Row& x) {
                        return x[0] * x[1] % (1LL << 32) % 3 == 0;
                      })));
  EXPECT_TRUE(follows(rows_of(ports, {"at"}),
                      {{{0xFFFFFFFC, 0, 0}, 1}, {{0xFFFFFFFC, 0, 4}, 1}, {{8, 0, 0}, 1}, {{8, 12, 16}, 1}}));
}

TEST(JointLaw, CyclesThroughARandc) {
  const std::vector<Row> rows = draw_rows("randc bit [3:0] x; x % 3 != 0;", {"x"}, 3000);
  std::set<Row> orders;
  std::vector<Row> firsts;
  for (std::size_t first = 0; first < rows.size(); first += 10) {
    Row cycle;
    for (std::size_t i = 0; i < 10; ++i) cycle.push_back(rows[first + i][0]);
    ASSERT_TRUE(std::ranges::is_permutation(cycle, Row{1, 2, 4, 5, 7, 8, 10, 11, 13, 14}));
    orders.insert(cycle);
    firsts.push_back(rows[first]);
  }
  EXPECT_GT(orders.size(), 295U);
  EXPECT_TRUE(follows(firsts, law_over({{0, 15}}, [](const Row& x) { return x[0] % 3 != 0; })));
}

TEST(JointLaw, KeepsTheLaterSoftConstraint) {
  const auto only = [](std::int64_t low, std::int64_t high) {
    return law_over({{low, high}}, [](const Row&) { return 1; });
  };
  EXPECT_TRUE(has_law("rand bit [3:0] x; soft x < 8; soft x == 1; soft x > 5; x != 15;", {"x"}, only(6, 7)));
  EXPECT_TRUE(has_law("rand bit [3:0] x; soft x == 1; x > 12;", {"x"}, only(13, 15)));
  EXPECT_TRUE(has_law("rand bit [1:0] x; soft x == 1; disable soft x;", {"x"}, only(0, 3)));
  EXPECT_TRUE(
      has_law("rand bit [1:0] x; soft x dist {0 := 9, 1 := 1};", {"x"}, only(2, 3), {{"where", Value{"x > 1"}}}));
}

TEST(JointLaw, GivesTheSharesToAHardOrALaterDist) {
  const std::string by_default = "rand bit b; soft b dist {0 := 9, 1 := 1};";
  for (const char* over : {"soft b dist {0 := 1, 1 := 3};", "b dist {0 := 1, 1 := 3};"})
    EXPECT_TRUE(has_law(by_default + over, {"b"}, {{{0}, 1}, {{1}, 3}})) << over;
}

TEST(JointLaw, DisablesNoSoftForAVariableOfItsGuard) {
  EXPECT_EQ(only_row("rand byte a, b; soft a == 0; if (a == 1) soft b == 2; disable soft a; a > 0; a < 2;", {"b"}),
            Row{2});
}

TEST(JointLaw, LetsASoftOnAnElementYieldAtEachSize) {
  const auto expect_rows = [](const std::string& more, const std::vector<Row>& rows) {
    Law law;
    for (const Row& row : rows) law[row] = 1;
    EXPECT_TRUE(
        has_law("rand bit [1:0] x[]; x.size() inside {[1:3]}; foreach (x[i]) soft x[i] == 1;" + more, {"x"}, law))
        << more;
  };
  expect_rows("", {{1, 0, 0}, {1, 1, 0}, {1, 1, 1}});
  expect_rows("foreach (x[i]) x[i] == i + 1;", {{1, 0, 0}, {1, 2, 0}, {1, 2, 3}});
  expect_rows("foreach (x[i]) soft x[i] == 2;", {{2, 0, 0}, {2, 2, 0}, {2, 2, 2}});
  expect_rows("foreach (x[i]) if (i > 0) soft x[i] < 1'b0;", {{1, 0, 0}, {1, 1, 0}, {1, 1, 1}});
  expect_rows("x[x.size() - 1] == 3;", {{3, 0, 0}, {1, 3, 0}, {1, 1, 3}});
  expect_rows("x.sum() with (int'(item)) == 3;", {{3, 0, 0}, {2, 1, 0}, {1, 1, 1}});
  expect_rows("soft x.size() == 2; x[1] == 3;", {{1, 3}});
  EXPECT_TRUE(
      has_law("rand bit x[][]; x.size() inside {1, 2}; foreach (x[i]) { x[i].size() <= 2; soft x[i].size() == 0; }"
              "foreach (x[i]) if (i == 1) x[i].size() > 0; foreach (x[i, j]) { soft x[i][j] == 0; x[i][j] >= j; }",
              {"x_size2"}, {{{0, 0}, 2}, {{0, 1}, 1}, {{0, 2}, 1}}));
}

TEST(JointLaw, DrawsASizeBeforeTheRandcOfItsElements) {
  EXPECT_TRUE(
      has_law("class item; randc bit [3:0] id; endclass class c; rand item all[]; constraint k { all.size() dist {1 := "
              "3, 4 := 1}; } endclass",
              {"all_size"}, {{{1}, 3}, {{4}, 1}}));
}

TEST(JointLaw, KeepsTheIntegersWhileFloatsAreRetried) {
  const Ports ports = draw(R"(rand f32 x; rand bit hard; rand int n; rand bit [1:0] top;
    x > 0; x < top; hard -> $mantissa(x * x) % 64 == 5; n == int'(x * 2);)",
                           3000, {{"ieee", true}});
  EXPECT_TRUE(follows(rows_of(ports, {"hard", "top"}), law_over({{0, 1}, {1, 3}}, [](const Row&) { return 1; })));
  const std::vector<double> x = values_of(ports.at("x")), n = values_of(ports.at("n")),
                            top = values_of(ports.at("top"));
  for (std::size_t i = 0; i < x.size(); ++i)
    ASSERT_TRUE(x[i] > 0 && x[i] < top[i] && n[i] == std::round(2 * x[i])) << x[i];
}

TEST(JointLaw, ReachesLongListsAndSums) {
  for (const Row& row : draw_rows("rand bit [6:0] x[100]; unique {x};", {"x"}, 20)) EXPECT_TRUE(all_differ(row));
  for (const Row& row : draw_rows("rand bit [5:0] x[64]; unique {x};", {"x"}, 20)) EXPECT_TRUE(all_differ(row));
  for (const Row& row : draw_rows("rand bit [7:0] x[32]; x.sum() with (int'(item)) == 4000;", {"x"}, 20))
    EXPECT_EQ(sum_of(row), 4000);
  for (const Row& row :
       draw_rows("rand int x[]; x.size() == 50; foreach (x[i]) if (i < x.size() - 1) x[i] <= x[i+1];", {"x"}, 20))
    EXPECT_TRUE(std::ranges::is_sorted(row));
}

}  // namespace
}  // namespace sluice::test
