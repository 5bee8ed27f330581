#include "framework/system/sizes.hpp"

#include "framework/system/variables.hpp"

#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

const Value::Table constants{{"TILE", 16}, {"SIDE", "TILE + 2"}, {"REAL", "float"}, {"LOOP", "LOOP + 1"}};
const Sizes sizes{constants, {{"in", Shape::image(150, 100), 4}, {"later"}}};

TEST(Expressions, GiveWhatCWould) {
  const std::vector<std::pair<const char*, std::int64_t>> cases{{"1 + 2 * 3", 7},
                                                                {"(1+2)*3", 9},
                                                                {"10 - 4 - 3", 3},
                                                                {"7 / 2", 3},
                                                                {"-7 / 2", -3},
                                                                {"-7 % 3", -1},
                                                                {"0x10", 16},
                                                                {"2 * -3", -6},
                                                                {"min(3, max(1, 2))", 2},
                                                                {"ceil_div(7, 2)", 4},
                                                                {"ceil_div(8, 2)", 4},
                                                                {"ceil_div(-7, 2)", -3},
                                                                {"round_up(in.width, TILE)", 160},
                                                                {"SIDE * SIDE", 324},
                                                                {"in.height", 100},
                                                                {"in.count", 15000},
                                                                {"in.bytes", 60000}};
  for (const auto& [text, value] : cases) EXPECT_EQ(sizes.integer(text), value) << text;
}

TEST(Expressions, AreUnknownWhileAShapeIs) {
  EXPECT_FALSE(sizes.integer("min(later.width, 3) + 1"));
  EXPECT_FALSE(sizes.all({1, "frame_index"}));
}

TEST(Expressions, SayWhatIsWrongWithThem) {
  const std::vector<std::pair<std::string, const char*>> cases{
      {"in.widht", "unknown name 'in.widht'; did you mean 'in.width'?"},
      {"roundup(1, 2)", "did you mean 'round_up'?"},
      {"(1 + 2", "it ends where it needs a ')'"},
      {"1 << 2", "at '<< 2' it needs an operator"},
      {"", "needs a number or a name"},
      {"min(1)", "second of min's two values"},
      {"later.width / 0", "divides by zero"},
      {"round_up(1, 0)", "divides by zero"},
      {"0.5 * TILE", "'0.5' is no integer"},
      {"4611686018427387904 * 2", "passes 64 bits"},
      {"LOOP", "'LOOP' depends on itself"},
      {"REAL", "unknown name 'float'"},
      {std::string(100000, '('), "at most 500 characters"}};
  for (const auto& one : cases) EXPECT_CONTAINS(error_of<InputError>([&] { sizes.integer(one.first); }), one.second);
  EXPECT_CONTAINS(error_of<InputError>([] { sizes.size("TILE - 17"); }), "is -1, and has to be at least 0");
  EXPECT_CONTAINS(error_of<InputError>([] { sizes.integer("1 / 2", Division::exact); }), "lose its fraction");
}

TEST(Vars, AreReadFromAnyPlaceInTheFileAndSetByName) {
  System system = System::parse("[vars]\nhalf = 'whole / 2'\nwhole = 8\n[platform]\nmemory = 'das'");
  system.set("vars.whole=20");
  EXPECT_EQ(Value(Variables(system.platform).constants()).to_toml(), "{ half = 10, whole = 20 }");
  EXPECT_CONTAINS(error_of<InputError>([&] { system.set("vars.hole=1"); }), "did you mean 'whole'?");
}

}  // namespace
}  // namespace sluice::test
