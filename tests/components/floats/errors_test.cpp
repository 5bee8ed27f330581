#include "libraries/constraints/solver/program.hpp"
#include "tests/components/floats/samples.hpp"

namespace sluice::test {
namespace {

std::string refusal(const std::string& text) {
  return error_of<InputError>([&] { floats::compile({"test.sv", text}); });
}

std::string repeated(const std::string& text, int times) {
  std::string all;
  for (int i = 0; i < times; ++i) all += text;
  return all;
}

void expect_refusals(const std::vector<std::pair<std::string, std::string>>& cases) {
  for (const auto& [text, part] : cases) EXPECT_CONTAINS(refusal(text), part) << text.substr(0, 200);
}

TEST(Errors, PointAtTheLineAndColumn) {
  EXPECT_EQ(refusal("rand f32 width;\r\n/* \u00e9 */\twidht < 3;\r\n"),
            "test.sv:2:9: `widht` is not declared; did you mean 'width'?\n"
            "    2 | /* \u00e9 */\twidht < 3;\n"
            "      |        \t^~~~~");
}

TEST(Errors, NameOnlyTheLinesInConflict) {
  const std::string message = refusal("rand f32 a, b, c, d;\nd > 0;\na < b;\nd < a;\nb < c;\nc < 100;\nc <= a;\n");
  for (const char* line : {"test.sv:3:", "test.sv:5:", "test.sv:7:"}) EXPECT_CONTAINS(message, line);
  for (const char* line : {"test.sv:2:", "test.sv:4:", "test.sv:6:"}) EXPECT_FALSE(contains(message, line));
  expect_refusals({
      {"rand byte x;\nx == '1;", "test.sv:2:6: fill literals are not supported"},
      {"rand byte x;\nx * x == 2;", "test.sv:2:1: no value meets"},
      {"rand bit x[];\nx.size() < 3;\nx[5] == 1;", "test.sv:3:1"},
      {"rand int x;\nx dist {1 := 0};", "test.sv:2:1"},
      {"rand f32 x;\nx > $max_finite;", "test.sv:2:1"},
  });
}

TEST(Errors, RefuseARangeThatHoldsNoValue) {
  expect_refusals({
      {"rand f32 x;\nx inside {[2 : 1]};", "test.sv:2:11: this range holds no f32 value"},
      {"rand int x;\nx inside {0, [2 : 1]};", "test.sv:2:14: this range holds no integer"},
      {"rand f16 x;\n\nx inside {[1.0001 : 1.0002]};", "test.sv:3:11: this range holds no f16 value"},
  });
}

TEST(Errors, RefuseByNameWhatIsOutsideTheSubset) {
  expect_refusals({
      {"randc int x;", "`randc` is not supported"},
      {"rand logic x;", "`logic` is not supported: use `bit`"},
      {"rand int x; soft x < 3;", "`soft` is not supported"},
      {"rand int x[2]; unique {x};", "`unique` is not supported"},
      {"rand int x[2]; x.sum() < 3;", "`.sum` is not supported"},
      {"class a extends b; endclass", "`extends` is not supported"},
      {"`define N 3", "macros are not supported"},
      {"rand int x[2][2];", "more than one dimension"},
      {"rand int x; x == 'hx;", "`x` and `z` digits"},
      {"int x;", "put `rand` in front"},
  });
}

TEST(Errors, SayWhatWouldWork) {
  expect_refusals({
      {"", "nothing to draw"},
      {"rand f32 x\nx < 1;", "test.sv:1:11: expected `;`"},
      {"rand f32 x; x == $nan;", "x inside {$nan}"},
      {"rand e4m3fn x; x inside {$inf};", "e4m3fn has no `$inf`"},
      {"rand e4m3fnuz x; x inside {-$zero};", "has no `-$zero`"},
      {"rand f16 a; rand bf16 b; a + b < 1;", "cast one side"},
      {"rand e1m3 x;", "X is 2 to 15"},
      {"rand shortrael x;", "did you mean 'shortreal'?"},
      {"rand f32 x; $sqr(x) < 1;", "did you mean '$sqrt'?"},
      {"rand f32 x; x insde {1};", "did you mean 'inside'?"},
      {"rand f32 x; x = 1;", "did you mean `==`?"},
      {"rand f32 x; 0 < x < 1;", "comparisons do not chain"},
      {"rand f32 x; x > \u22121;", "outside ASCII"},
      {"rand f32 x[];", "`x` needs a largest size"},
      {"rand f32 x[2]; foreach (x[i]) x[i] < x[i + 1];", "`x` has no element 2"},
      {"rand int x, n; x dist {[0 : n]};", "declare `n` first"},
      {"rand int x; x > 3 -> x dist {4, 5};", "cannot depend on `x` itself"},
      {"rand int a, b; solve a before b; solve b before a;", "circular"},
      {"rand bit x[], x_size; x.size() < 2;", "choose another name"},
      {"rand longint a, b, c; a * b * c == 6;", "more than 128 bits"},
  });
}

TEST(Limits, AreMetAndRefusedWhenPassed) {
  const auto nested = [](int depth) {
    return "rand int x;" + repeated("(", depth) + "x" + repeated(")", depth) + " < 1;";
  };
  EXPECT_EQ(refusal(nested(200)), "no error");
  EXPECT_EQ(refusal("rand bit x[4096];"), "no error");
  expect_refusals({
      {nested(201), "nesting is limited to 200"},
      {nested(400'000), "nesting is limited to 200"},
      {"rand int x;" + repeated("if (x) ", 100'000) + "x;", "nesting is limited to 200"},
      {"rand int x;" + repeated("!", 100'000) + "x;", "nesting is limited to 200"},
      {"rand int x; x" + repeated("+x", 100'000) + ";", "operators in a row"},
      {"rand bit x[4096], y;", "at most 4096 values"},
      {"rand bit x[], y[]; x.size() <= 4000; y.size() <= 100;", "at most 4096 values"},
  });
  const Folder folder;
  const auto file = folder.write("long.sv", "rand int x;" + repeated(" ", 1 << 20));
  EXPECT_CONTAINS(error_of<InputError>([&] { floats::SourceFile::read(file); }), "long.sv");
}

TEST(Limits, StopLoopsThatUnrollWithoutEnd) {
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  expect_refusals(
      {{"rand int x[4096]; foreach (x[i]) foreach (x[j]) foreach (x[k]) x[i] + x[j] > x[k];", "too large"}});
}

}  // namespace
}  // namespace sluice::test
