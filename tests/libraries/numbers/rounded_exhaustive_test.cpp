#include <string>

#include "mpfr_oracle.hpp"
#include "rounded_cases.hpp"

namespace sluice::numbers {
namespace {

const auto named = [](const auto& info) { return info.param; };

std::vector<Case> unaimed_cases(const Format& format, std::size_t count) {
  std::vector<Case> cases = hard_cases(format, count);
  for (Case& row : cases) row.aim = no_aim;
  return cases;
}

using SmallFormat = testing::TestWithParam<std::string>;
TEST_P(SmallFormat, EqualsMpfrOnAllPairsInAllRoundings) {
  const Format format = oracle::format_named(GetParam());
  std::vector<Case> cases = unaimed_cases(format, 50'000);
  const Bits codes = Bits{1} << format.bits;
  for (std::uint64_t mode = 0; mode < 5; ++mode) {
    for (Bits a = 0; a < codes; ++a) {
      for (const Step step : {Step::sqrt, Step::to_partner}) cases.push_back({{a}, step, mode});
      for (Bits b = 0; b < codes; ++b) {
        const Bits c = cases[cases.size() % 50'000].operands[2];
        for (const Step step : {Step::add, Step::subtract, Step::multiply, Step::divide, Step::fma}) {
          cases.push_back({{a, b, c}, step, mode});
        }
      }
    }
  }
  EXPECT_TRUE(equal_mpfr(format, cases, answer_on_device(format, cases)));
}
INSTANTIATE_TEST_SUITE_P(Formats, SmallFormat,
                         testing::Values("e4m3", "e5m2", "e4m3fn", "e4m3fnuz", "e5m2fnuz", "e2m1fn", "e8m0"), named);

using WideFormat = testing::TestWithParam<std::string>;
TEST_P(WideFormat, EqualsMpfrOnAMillionHardCases) {
  expect_right_results_and_good_aim(oracle::format_named(GetParam()), 1'000'000);
}
INSTANTIATE_TEST_SUITE_P(Formats, WideFormat, testing::Values("f16", "bf16", "f32", "f64", "f128"), named);

using FullWord = testing::TestWithParam<std::string>;
TEST_P(FullWord, EqualsMpfrOnHardCases) {
  const Format format = oracle::format_named(GetParam());
  const std::vector<Case> cases = unaimed_cases(format, 50'000);
  EXPECT_TRUE(equal_mpfr(format, cases, answer_on_device(format, cases)));
}
// These fill their working word to its last bit, and the second has subnormal roots.
INSTANTIATE_TEST_SUITE_P(Formats, FullWord, testing::Values("e15m13", "e2m29"), named);

}  // namespace
}  // namespace sluice::numbers
