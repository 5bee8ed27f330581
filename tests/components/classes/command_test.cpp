// The flags of `sluice sample`, and its report.
#include <nlohmann/json.hpp>

#include "tests/components/classes/solutions.hpp"
#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

class ClassCommand : public ::testing::Test {
 protected:
  Outcome sample(const std::string& flags) const { return shell("sluice sample item.sv " + flags, folder.path()); }

  Folder folder;
  fs::path file = folder.write("item.sv", R"(
    class item #(int MOST = 1);
      rand enum {READ, WRITE, FENCE} kind; rand bit last; rand bit [3:0] n;
      constraint c { n dist {0 := 1, [1:MOST] :/ 1}; kind == FENCE -> last; }
    endclass)");
};

TEST_F(ClassCommand, TakesItsFlagsAndSaysWhichMeaningItUsed) {
  const Outcome outcome = sample("-n 1 --class item --define MOST=9 --where 'n > 8' --where 'kind == FENCE'");
  EXPECT_EQ(outcome.out, "kind,last,n\n2,1,9\n");
  EXPECT_CONTAINS(outcome.err, "class item read with the standard's meaning");
}

TEST_F(ClassCommand, ReportsNamesAndCrossesAsTheTableHasThem) {
  ASSERT_TRUE(succeeds(
      sample("-n 500 --cross kind,last -o r.json && sluice sample item.sv -n 500 --cross kind,last -o r.html")));
  const auto report = nlohmann::json::parse(folder.read("r.json"));
  const auto count = [&](const std::string& start) { return std::stoi(sample("-n 500 | grep -c ^" + start).out); };
  EXPECT_EQ(report["variables"][0]["values"][1], nlohmann::json({{"name", "WRITE"}, {"count", count("1,")}}));
  EXPECT_EQ(report["variables"][2]["items"][1], nlohmann::json({{"name", "[1:MOST]"}, {"count", count(".,.,1")}}));
  EXPECT_EQ(report["crosses"][0]["counts"][3], nlohmann::json({{"values", {"WRITE", "1"}}, {"count", count("1,1")}}));
  EXPECT_CONTAINS(folder.read("r.html"), "<tr class=\"unmet\"><td><code>FENCE, 0</code><td>0");
  EXPECT_CONTAINS(sample("-n 1 --cross kind,lst -o r.json").err, "did you mean 'last'?");
}

TEST_F(ClassCommand, ExitsWith3IfStrictAndSomethingNeverCame) {
  EXPECT_TRUE(succeeds(sample("-n 500 --strict -o s.csv")));
  const Outcome outcome = sample("-n 500 --strict -o s.csv --where '!last && n == 0'");
  EXPECT_EQ(outcome.status, 3);
  EXPECT_CONTAINS(outcome.err, "kind: FENCE; n: [1:MOST]");
  EXPECT_EQ(shell("wc -l <s.csv", folder.path()).out, "501\n");
}

TEST_F(ClassCommand, FailsWhereACheckIsTooSeldomMet) {
  folder.write("item.sv", "rand bit [31:0] a, b;\n(* ieee *) a * b == 12345;");
  const Outcome outcome = sample("-n 5 --first 7 -o s.csv");
  EXPECT_EQ(outcome.status, 1);
  EXPECT_CONTAINS(outcome.err, "item.sv:2:12: sample 7 was not found");
  EXPECT_FALSE(fs::exists(folder / "s.csv"));
}

}  // namespace
}  // namespace sluice::test
