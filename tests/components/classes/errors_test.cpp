// What is refused, and what is warned of.
#include "tests/components/classes/solutions.hpp"

namespace sluice::test {
namespace {

void expect_said(const std::vector<std::pair<std::string, std::string>>& cases,
                 const floats::Reading& reading = {.ieee = true}) {
  for (const auto& [text, part] : cases) EXPECT_CONTAINS(said_of(text, reading), part) << text;
}

TEST(ClassErrors, AreAllToldInOneRun) {
  const std::string said = said_of(
      "class c;\nrand int length;\nrand nope_t y;\nconstraint k {\nlenght < 3;\nlength = 2;\ny > "
      "0;\n$bad(length);\n}\nendclass");
  for (const char* part : {"test.sv:3:6: unknown type", "test.sv:5:1: `lenght` is not declared; did you mean 'length'?",
                           "test.sv:6:8:", "test.sv:8:1:"})
    EXPECT_CONTAINS(said, part);
  EXPECT_FALSE(contains(said, "test.sv:7"));
}

TEST(ClassErrors, LoseNoMemberOrConstraintToASlip) {
  expect_said({
      {"class c; rand int x; rnad int y; endclass", "did you mean 'rand'?"},
      {"class c; rand int x; constriant k { x < 3; } endclass", "did you mean 'constraint'?"},
      {"class c; rand int x; `MY_RULES endclass", "the macro `MY_RULES is not defined"},
      {"class c; rand int x;\n`include \"rules.svh\"\nendclass", "there is no file \"rules.svh\""},
      {"rand int x;\n`define LOW(a\nx < 3;", "this has no `)`"},
      {"rand int x;\n`uvm_info(a, b\nx < 3;", "this has no `)`"},
      {"class c; rand int x; extern constraint k; endclass", "has no body"},
      {"class c; rand int x; constraint k { x < 3; endclass", "error: "},
      {"(* sprad = \"bits\" *) rand f32 x;", "did you mean 'spread'?"},
  });
}

TEST(ClassErrors, SayWhatWouldWork) {
  expect_said({
      {"class a; rand bit x; endclass class b; rand bit y; endclass", "choose one with --class, from a, b"},
      {"rand byte x[]; x.size() > 0;", "needs a largest size"},
      {"rand byte x[3]; foreach (x[i]) x[i] < x[i + 1];", "there is no element 3"},
      {"rand byte x; $countone(x) == 2;", "did you mean '$countones'?"},
      {"rand byte x; onehot(x);", "did you mean '$onehot'?"},
      {"rand f32 a; let r = $mul(a, a, $near_evn);", "did you mean '$near_even'?"},
      {"rand byte x, y; $countones(x, y) == 2;", "takes 1 argument"},
      {"rand byte x; $countbits(x) == 2;", "the bits to count"},
      {"rand bit on[int]; on[3] == 0;", "an associative array is empty here"},
      {"rand int x; x / 0 == 1;", "divides by zero"},
      {"rand int a, b; solve a before b; solve b before a;", "circular"},
      {"class c #(int W); rand bit [W:0] x; endclass", "--define W=VALUE"},
      {"rand f32 a; let r = a * a; r > 1;", "never constrains"},
      {"rand bit x; x dist {0 := 0.25, 1 := 0.75};", "a weight is a whole number"},
      {"rand int x; function int f(int a = 1); return a; endfunction x == f(.b(2));", "`f` has no argument `b`"},
      {"rand f32 r; randc bit [3:0] n; r inside {[0:9]}; n == int'(r);", "cannot follow from a float"},
      {"rand f32 r; rand int n; r inside {[0:2]}; n == int'(r); n dist {0 := 9, 1 := 1};", "weigh that float's ranges"},
      {"rand f32 a, b; $guard(a * b);", "spread = \"bits\""},
      {"`define A `A\nrand int x; x == `A;", "leads back to itself"},
      {"class c extends c; rand int x; endclass", "leads back to itself"},
      {"class c; rand bit [7:0] x; int most; constraint k { x < most; } endclass",
       "`most` is not `rand` and has no value"},
  });
  EXPECT_CONTAINS(said_of("rand int x;", {.defines = {"WITDH=3"}}), "--define WITDH: the class uses no");
  EXPECT_CONTAINS(said_of("rand int x;", {.where = {"y < 3"}}), "--where:1:1: `y` is not declared");
}

TEST(ClassErrors, NameOnlyTheLinesInConflict) {
  const std::string said = said_of("rand int a, b, c, d;\nd > 0;\na < b;\nd < a;\nb < c;\nc < 100;\nc <= a;\n");
  for (const char* line : {"test.sv:3:", "test.sv:5:", "test.sv:7:"}) EXPECT_CONTAINS(said, line);
  for (const char* line : {"test.sv:2:", "test.sv:4:", "test.sv:6:"}) EXPECT_FALSE(contains(said, line));
}

TEST(ClassErrors, TellOfAFilePastTheLimits) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  expect_said({{"rand bit [63:0] x;\nforeach (x[i]) x[i] == x[63 - i];", "test.sv:2:16: no exact way"}});
  const std::string payload =
      "rand bit is_read; rand byte p[]; p.size() <= 1500; if (is_read) foreach (p[i]) p[i] == i % 9;";
  EXPECT_CONTAINS(said_of(payload), "try `solve is_read before p`");
  EXPECT_EQ(said_of(payload + "solve is_read before p;"), "");
}

TEST(ClassWarnings, NameWhatIsNotRun) {
  expect_said({
      {"class c extends my_base; rand int x; endclass", "`my_base` is not in the file"},
      {"class c; rand int x[2]; function void post_randomize(); x.sort(); endfunction endclass",
       "may change the values"},
      {"class c; rand int x; int n = 1; constraint k { x < n; } function void pre_randomize(); n++; endfunction "
       "endclass",
       "a method sets `n`"},
      {"rand int x, y[];", "no constraint sets the size of `y`"},
      {"randc bit [1:0] a, b; a != b;", "`b` will not cycle"},
      {"typedef enum {A, B} one_t; typedef enum {C, D} other_t; rand one_t x; x inside {A, D};", "of another enum"},
      {"rand int x[1:3];", "the index 1 of `x` is written as 0"},
      {"rand f32 r; rand bit [31:0] n; r inside {[0:9]}; n == int'(r); n - 5 < 3;", "does not wrap"},
      {"rand int x; 0 < x < 9;", "comparisons do not chain"},
      {"rand int x; x inside {0, [9:1]};", "this range is empty"},
  });
  EXPECT_EQ(
      said_of(
          "class c extends uvm_object; rand int x; int n; function void post_randomize(); n = x; endfunction endclass"),
      "");
  EXPECT_EQ(said_of("randc bit [1:0] a, b; rand bit [1:0] c; c != a; c != b;"), "");
}

TEST(ClassWarnings, NameARareValueInEachObject) {
  const std::string said =
      said_of("class p; rand bit g; rand int x; constraint k { g -> x == 5; } endclass class c; rand p a, b; endclass");
  for (const char* value : {"`a.g == 1`", "`b.g == 1`"}) EXPECT_CONTAINS(said, value);
}

TEST(ClassWarnings, NameASoftThatCouldNotBeWeighedForEachSize) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  const std::string terms = "rand int a[]; a.sum() == 100; foreach (a[i]) soft a[i] inside {[0:20]};";
  EXPECT_CONTAINS(said_of(terms + "a.size() inside {[1:20]};"), "may rule out sizes");
  EXPECT_EQ(said_of(terms + "a.size() == 20;"), "");
}

TEST(ClassWarnings, NameADistItemThatAnEarlierDrawStarves) {
  const std::string declared = "rand int address; rand bit hits; hits == (address == -5);\n";
  const std::string by_address = "address dist {[-900:900] :/ 9, 1000 :/ 1};\n",
                    by_hits = "hits dist {0 := 1, 1 := 3};\n";
  EXPECT_CONTAINS(said_of(declared + by_address + by_hits), "test.sv:3:20: this item will come far less often");
  EXPECT_EQ(said_of(declared + by_hits + by_address), "");
  EXPECT_EQ(said_of(declared + by_address + by_hits + "solve hits before address;"), "");
  EXPECT_EQ(said_of(declared + by_address + by_hits + "address inside {-6, -4, 1000};"), "") << "it has no solution";
  EXPECT_EQ(said_of(declared + by_address + by_hits + "address inside {-6, -5, 1000};"), "") << "it comes often";
}

TEST(Release1Warnings, PointAtWhatTheStandardWouldWrap) {
  expect_said({{"rand bit [31:0] a, b; a + b == 100;", "test.sv:1:23: this may not fit in 32 bits"},
               {"rand bit [7:0] a, b, c; a + b < c;", "may not fit in 8 bits"},
               {"rand bit [7:0] n; rand int i; i < n;", "may be negative"},
               {"rand int x; (x >> 1) < 0;", "may be negative"}},
              {});
  for (const char* clean : {"rand bit [31:0] a, b; a < 100; b < a; a + b == 100;", "rand bit [7:0] a, b; a + b < 300;",
                            "rand int x; x == 32'd5;"})
    EXPECT_EQ(said_of(clean, {}), "") << clean;
}

}  // namespace
}  // namespace sluice::test
