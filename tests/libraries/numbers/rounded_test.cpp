#include "rounded_cases.hpp"
#include "tests/support/support.hpp"

namespace sluice::numbers {
namespace {

// With its partner f128, this takes the words that drivers are most likely to get wrong.
TEST(RoundedOperations, EqualMpfrInF64AndHitTheTailsThatTheyAimAt) {
  expect_right_results_and_good_aim(f64_type, test::small() ? 200 : 20'000);
}

}  // namespace
}  // namespace sluice::numbers
