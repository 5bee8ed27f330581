// Files that release 1 gets wrong in silence, or cannot solve. Each is right with the standard's meaning.
#include <algorithm>
#include <bit>
#include <cmath>
#include <numeric>
#include <set>

#include "tests/components/classes/solutions.hpp"

namespace sluice::test {
namespace {

fs::path case_file(const std::string& name) {
  return source_folder() / "tests/components/classes/cases" / (name + ".sv");
}

std::vector<Row> case_rows(const std::string& name, const std::vector<std::string>& columns,
                           const std::string& where = ";") {
  return rows_of(draw_file(case_file(name), 4000, {{"where", Value{where}}}), columns);
}

template <class Test>
void expect_each(const std::vector<Row>& rows, Test holds) {
  const auto wrong = std::ranges::find_if_not(rows, holds);
  EXPECT_EQ(wrong, rows.end()) << ::testing::PrintToString(*wrong);
}

double mean_at(const std::vector<Row>& rows, std::size_t place) {
  double total = 0;
  for (const Row& row : rows) total += static_cast<double>(row[place]);
  return total / static_cast<double>(rows.size());
}

TEST(Cases, WarnOrFailWithRelease1sMeaning) {
  const std::vector<std::pair<std::string, std::string>> said{{"goal_vanishes", "TIE in 0 and not"},
                                                              {"dist_declared_later", "SMALL in"},
                                                              {"align_mask", "15 in 0 and not"},
                                                              {"address_window", "may be negative"},
                                                              {"hex_on_signed", "may be negative"},
                                                              {"ascending", "crowd at one end"},
                                                              {"sum_of_eight", "crowd at one end"},
                                                              {"cast_ties", "rounds a tie to even"},
                                                              {"expected_drops_overflow", "let r = a * b;"},
                                                              {"onehot", "--ieee"},
                                                              {"product_tie", "`$guard`"}};
  for (const auto& [name, part] : said) {
    const Outcome outcome = shell("sluice sample -n 3 " + quote(case_file(name)));
    EXPECT_CONTAINS(outcome.err, part) << name;
    EXPECT_CONTAINS(outcome.err, name + ".sv:") << name;
    if (small()) break;
  }
}

TEST(Cases, LeaveCleanFilesWithoutAWord) {
  for (const char* name : {"needle.sv", "scene.sv", "adder.sv"})
    EXPECT_EQ(shell("sluice sample -n 3 " + quote(example(name))).err, "") << name;
}

TEST(Cases, KeepTheirGoals) {
  EXPECT_CONTAINS(said_of(read_file(case_file("goal_vanishes"))), "`goal == TIE` will hardly ever come");
  const std::vector<Row> goals = case_rows("goal_vanishes", {"goal", "a"}, "solve goal before a");
  EXPECT_NEAR(mean_at(goals, 0), 0.5, 0.04);
  expect_each(goals, [](const Row& x) {
    return std::isfinite(std::bit_cast<double>(x[1])) && (x[0] == 0 || (x[1] & 0x1FFFFFFF) == 1 << 28);
  });
  EXPECT_TRUE(follows(case_rows("dist_declared_later", {"kind"}), {{{0}, 90}, {{1}, 10}}));
  EXPECT_TRUE(follows(case_rows("align_mask", {"lg"}),
                      law_over({{0, 15}}, [](const Row& x) { return std::ldexp(1, -static_cast<int>(x[0])); })));
  EXPECT_TRUE(follows(case_rows("align_mask", {"lg"}, "solve lg before addr"),
                      law_over({{0, 15}}, [](const Row&) { return 1; })));
}

TEST(Cases, WrapAndRoundAsTheStandardSays) {
  expect_each(case_rows("address_window", {"addr"}), [](const Row& x) { return x[0] >> 12 == 0x80000; });
  EXPECT_TRUE(
      follows(case_rows("hex_on_signed", {"x"}), {{{0x7FFFFFFF}, 1}, {{-0x80000000LL}, 1}, {{-1}, 1}, {{0}, 1}}));
  EXPECT_EQ(case_rows("cast_ties", {"up", "down"})[0], (Row{3, -1}));
}

TEST(Cases, AreEven) {
  const std::vector<Row> ascending = case_rows("ascending", {"x"}), summed = case_rows("sum_of_eight", {"x"});
  for (std::size_t i = 0; i < 8; ++i) {
    EXPECT_NEAR(mean_at(ascending, i), 257.0 * static_cast<double>(i + 1) / 9 - 1, 3);
    EXPECT_NEAR(mean_at(summed, i), 12.5, 0.9);
  }
}

TEST(Cases, AreSolved) {
  expect_each(case_rows("onehot", {"mask", "n"}), [](const Row& x) { return x[0] == 1LL << x[1]; });
  expect_each(case_rows("product", {"bytes", "rows", "cols"}),
              [](const Row& x) { return x[0] == x[1] * x[2] * 4 && x[1] > 0 && x[2] <= 2000; });
  EXPECT_TRUE(follows(case_rows("address_map", {"k"}), {{{0}, 256}, {{1}, 4096}, {{2}, 1}, {{3}, 16}}));
  expect_each(case_rows("mantissa_range", {"a"}),
              [](const Row& x) { return (x[0] & 0x7FFFFF) > 0x7FFFF0 && (x[0] >> 23 & 0xFF) != 0xFF; });
}

TEST(Cases, ReachTiesAndOverflows) {
  const std::string text = R"((* spread = "bits" *) rand f32 a, b, c, d; a inside {[1:2]}; b inside {[1:2]};
    $guard(a * b) && !$sticky(a * b); let r = c * d;)";
  const Ports ports = draw(text, 2000);
  const auto a = ports.at("a").values<float>(), b = ports.at("b").values<float>(), c = ports.at("c").values<float>(),
             d = ports.at("d").values<float>();
  std::vector<float> products;
  for (std::size_t i = 0; i < a.size(); ++i) {
    ASSERT_EQ(std::bit_cast<std::uint64_t>(double{a[i]} * b[i]) & 0x1FFFFFFF, 0x10000000U);
    ASSERT_TRUE(a[i] >= 1 && a[i] <= 2 && b[i] >= 1 && b[i] <= 2);
    products.push_back(c[i] * d[i]);
  }
  EXPECT_EQ(ports.at("r").values<float>(), products);
  EXPECT_GT(std::ranges::count_if(products, [](float x) { return std::isinf(x); }), 150);
}

TEST(Cases, IncludeASequenceItemAsItStands) {
  const Ports ports = draw_file(example("bus_item.sv"), 4000);
  EXPECT_TRUE(follows(rows_of(ports, {"kind"}), {{{0}, 6}, {{1}, 3}, {{2}, 1}}));
  EXPECT_TRUE(follows(rows_of(ports, {"waits"}), law_over({{0, 0}, {0, 12}, {0, 12}, {0, 12}}, [](const Row& x) {
                        return std::reduce(x.begin(), x.end()) == 12;
                      })));
  expect_each(rows_of(ports, {"address", "size", "kind", "strobe"}), [](const Row& x) {
    return x[0] >> 16 == 0x8000 && x[1] <= 2 && x[0] % (1 << x[1]) == 0 &&
           std::popcount(static_cast<unsigned>(x[3])) == (x[2] == 1 ? 1 << x[1] : 0);
  });
  expect_each(rows_of(ports, {"tags_size", "tags"}), [](const Row& x) {
    return x[0] >= 1 && std::ssize(std::set(x.begin() + 1, x.begin() + 1 + x[0])) == x[0];
  });
}

}  // namespace
}  // namespace sluice::test
