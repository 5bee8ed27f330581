#include <map>
#include <string>
#include <utility>

#include "mpfr_oracle.hpp"
#include "rounded_cases.hpp"
#include "tests/support/support.hpp"

namespace sluice::numbers {
namespace {

/// With normal results, a quotient or a root is never a tie, and a widening is always exact.
bool is_reachable(const Format& format, Step step, std::uint64_t tail) {
  if (step == Step::divide || step == Step::sqrt) return tail != tail_tie;
  const Step widening = format.bits > 64 ? Step::from_partner : Step::to_partner;
  return step != widening || tail == tail_exact;
}

using RoundedOperations = testing::TestWithParam<std::string>;
TEST_P(RoundedOperations, EqualMpfrAndHitTheTailsThatTheyAimAt) {
  const Format format = oracle::format_named(GetParam());
  const std::size_t plain = test::small() ? 64 : 6400;
  std::vector<Case> cases = plain_cases(format, plain);
  const std::vector<Case> hard = hard_cases(format, test::small() ? 64 : 20'000);
  cases.insert(cases.end(), hard.begin(), hard.end());
  const std::vector<Answer> answers = answer_on_device(format, cases);
  ASSERT_TRUE(equal_mpfr(format, cases, answers));
  if (test::small()) return;

  std::map<std::pair<Step, std::uint64_t>, int> hits_in_100;
  for (std::size_t i = 0; i < plain; ++i) hits_in_100[{cases[i].step, cases[i].aim}] += answers[i].tail == cases[i].aim;
  for (const auto& [aim, hits] : hits_in_100) {
    const auto [step, tail] = aim;
    if (!is_reachable(format, step, tail)) continue;
    EXPECT_GE(hits, 20) << "step " << static_cast<int>(step) << ", tail " << tail;
  }
}
// One format for each width of the working word.
INSTANTIATE_TEST_SUITE_P(Formats, RoundedOperations, testing::Values("bf16", "f32", "f64", "f128"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace sluice::numbers
