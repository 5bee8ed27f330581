// Random expressions, whose values Icarus Verilog judges.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <random>
#include <sstream>

#include "tests/components/classes/solutions.hpp"
#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

/// A variable, and the few values that it is kept to.
struct Window {
  std::string name;
  int width;
  bool is_signed;
  std::int64_t first;
  int count;

  std::string type() const { return fmt::format("bit {}[{}:0]", is_signed ? "signed " : "", width - 1); }
  std::string literal(std::int64_t value) const {
    return fmt::format("{}'{}h{:x}", width, is_signed ? "s" : "",
                       static_cast<std::uint64_t>(value) & static_cast<std::uint64_t>(numbers::low_bits(width)));
  }
  std::string declaration() const {
    return fmt::format("rand {0} {1}; {1} inside {{[{2} : {3}]}};\n", type(), name, literal(first),
                       literal(first + count - 1));
  }
};

class RandomExpressions {
 public:
  /// A wide variable's window lies where sums wrap or change sign.
  RandomExpressions(unsigned seed, bool are_wide) : random_(seed) {
    for (const char* name : {"a", "b", "c"}) {
      const bool is_signed = below(2) == 1;
      const int width = are_wide ? one_of({5, 12, 32, 33}) : 1 + below(3);
      const int count = std::min(1 << std::min(width, 3), are_wide ? 6 : 8);
      const std::int64_t half = std::int64_t{1} << (width - 1), least = is_signed ? -half : 0;
      const std::int64_t first = least + (are_wide ? one_of<std::int64_t>({0, half - 3, 2 * half - count}) : 0);
      windows.push_back({name, width, is_signed, first, count});
    }
  }

  std::vector<Window> windows;

  std::string condition(int depth) {
    if (below(4) == 0 && depth > 0)
      return fmt::format("({} {} {})", condition(depth - 1), one_of({"&&", "||", "||"}), condition(depth - 1));
    const std::string left = value(depth);
    return fmt::format("({} {} {})", left, one_of({"<", "<=", ">", ">=", "==", "!="}), value(depth));
  }

  /// No divisor is zero and no exponent negative, as the simulator would give `x`.
  std::string value(int depth) {
    if (depth <= 0) return leaf();
    const std::string x = value(depth - 1), y = value(depth - 1 - below(2));
    switch (below(13)) {
      case 0:
        return fmt::format("({}{})", one_of({"-", "~", "!", "&", "|", "^", "~^"}), x);
      case 1:
        return fmt::format("({} {} ({} | {}))", x, one_of({"/", "%"}), y, one_of({"1", "1'b1", "2'sb01"}));
      case 2:
        return fmt::format("({} {} {})", x, one_of({"<<", ">>", ">>>", "<<<"}),
                           one_of({"1", "a[0]", "{b[0], c[0]}", "3", "40"}));
      case 3:
        return fmt::format("({} ? {} : {})", condition(0), x, y);
      case 4:
        return fmt::format("{}({})", one_of({"$signed", "$unsigned"}), x);
      case 5:
        return one_of({"{a, b[0]}", "{2{c[0], 1'b1}}", "{b[0], c}"});
      case 6:
        return fmt::format("({} ** {})", leaf(), one_of({"2'd2", "{a[0], b[0]}"}));
      case 7:
        return condition(depth - 1);
      default:
        return fmt::format("({} {} {})", x, one_of({"+", "+", "-", "-", "*", "&", "|", "^", "~^"}), y);
    }
  }

 private:
  int below(int count) { return static_cast<int>(random_() % count); }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }

  std::string leaf() {
    if (below(3) != 0) return windows[below(3)].name;
    return one_of({"0", "1", "2", "5", "(-3)", "3'd6", "4'sd7", "3'sb101", "1'b1", "32'h8000_0000", "32'hFFFF_FFFF"});
  }

  std::mt19937 random_;
};

/// A block that prints `LABEL a b c VALUE...` for every three values of the windows.
std::string printing_block(std::size_t label, const std::vector<Window>& windows,
                           const std::vector<std::string>& values) {
  std::string declarations, loops, assignments, prints;
  for (const Window& window : windows) {
    declarations += fmt::format("{} {}; integer i{};\n", window.type(), window.name, window.name);
    loops += fmt::format("for (i{0} = 0; i{0} < {1}; i{0}++) ", window.name, window.count);
    assignments += fmt::format("{0} = {1} + i{0}; ", window.name, window.literal(window.first));
  }
  for (const std::string& value : values) prints += fmt::format("$write(\" %0d\", {});\n", value);
  return fmt::format(
      "begin : block{0}\n{1}{2}begin {3}\n$write(\"{0} %0d %0d %0d\", a, b, c);\n{4}$write(\"\\n\"); end\nend\n", label,
      declarations, loops, assignments, prints);
}

/// By label.
std::map<std::int64_t, std::vector<Row>> simulate(const std::string& blocks) {
  const Folder folder;
  folder.write("judge.sv", "module judge; initial begin\n" + blocks + "end endmodule\n");
  const Outcome outcome = shell("iverilog -g2012 -gstrict-expr-width judge.sv -o judge && vvp -n judge", folder.path());
  EXPECT_TRUE(succeeds(outcome));
  std::map<std::int64_t, std::vector<Row>> rows;
  std::istringstream lines(outcome.out);
  for (std::string line; std::getline(lines, line);) {
    std::istringstream words(line);
    const Row row{std::istream_iterator<std::int64_t>(words), {}};
    rows[row.at(0)].emplace_back(row.begin() + 1, row.end());
  }
  return rows;
}

std::string declarations_of(const std::vector<Window>& windows) {
  std::string text;
  for (const Window& window : windows) text += window.declaration();
  return text;
}

/// Every other file has `solve a before b, c`.
void expect_the_solutions(int files, bool are_wide) {
  std::vector<std::string> texts;
  std::string blocks;
  for (int seed = 0; seed < files; ++seed) {
    RandomExpressions random(seed, are_wide);
    const std::string first = random.condition(1 + seed % 3 % (are_wide ? 2 : 3)), second = random.condition(1);
    texts.push_back(fmt::format("{}{};\n{};\n{}", declarations_of(random.windows), first, second,
                                seed % 2 == 1 ? "solve a before b, c;" : ""));
    blocks += printing_block(seed, random.windows, {fmt::format("{} && {}", first, second)});
  }
  const auto judged = simulate(blocks);
  int drawn = 0;
  for (int seed = 0; seed < files; ++seed) {
    Law law;
    std::map<std::int64_t, double> with_a;
    for (const Row& row : judged.at(seed)) with_a[row[0]] += static_cast<double>(row.at(3));
    for (const Row& row : judged.at(seed))
      if (row[3] == 1) law[{row[0], row[1], row[2]}] = seed % 2 == 1 ? 1 / with_a[row[0]] : 1;
    const floats::Reading ieee{.ieee = true};
    const std::string refusal = error_of<InputError>([&] {
      // What is only checked after the draw can fail a run, which the test of `let`s and the tests of the law cover.
      const floats::Constraints compiled = floats::compile_constraints({"test.sv", texts[seed]}, ".", ieee);
      if (!compiled.standard->plan.checks.empty() || !compiled.standard->defined.empty()) return;
      EXPECT_TRUE(has_law(texts[seed], {"a", "b", "c"}, law));
      ++drawn;
    });
    if (refusal == "no error") continue;
    EXPECT_TRUE(law.empty()) << refusal << "\n" << texts[seed];
    EXPECT_TRUE(contains(refusal, "cannot hold") || contains(refusal, "no value meets")) << refusal;
  }
  EXPECT_GT(drawn, files / 3);
}

TEST(RandomFiles, OfNarrowVariablesGiveTheirSolutionsInEqualShares) { expect_the_solutions(small() ? 20 : 200, false); }
TEST(RandomFiles, OfWideVariablesGiveTheirSolutionsInEqualShares) { expect_the_solutions(small() ? 20 : 100, true); }

TEST(RandomFiles, ComputeTheirLetsOnTheDevice) {
  for (const bool are_wide : {false, true}) {
    RandomExpressions random(7, are_wide);
    std::vector<std::string> values, names{"a", "b", "c"};
    std::string text = declarations_of(random.windows);
    for (int i = 0; i < 60; ++i) {
      values.push_back(random.value(2));
      names.push_back(fmt::format("v{}", i));
      text += fmt::format("let {} = {};\n", names.back(), values.back());
    }
    Law law;
    const auto judged = simulate(printing_block(0, random.windows, values));
    for (const Row& row : judged.at(0)) law[row] = 1;
    EXPECT_TRUE(has_law(text, names, law));
  }
}

/// Release 1 draws the same solutions, one variable at a time.
TEST(RandomFiles, WouldShowABiasedDraw) {
  const std::string text = "rand bit [2:0] a, b; a <= b;";
  const Law even = law_over({{0, 7}, {0, 7}}, [](const Row& x) { return x[0] <= x[1]; });
  EXPECT_TRUE(has_law(text, {"a", "b"}, even));
  EXPECT_FALSE(follows(rows_of(draw(text, 2000), {"a", "b"}), even));
}

}  // namespace
}  // namespace sluice::test
