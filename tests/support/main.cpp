#include <cstdio>
#include <cstdlib>

#include "tests/support/support.hpp"

namespace {

/// CTest shows a program with skipped cases as passed, so scripts/test lists these lines from its log.
class SkipLister : public testing::EmptyTestEventListener {
  void OnTestEnd(const testing::TestInfo& test) override {
    const testing::TestResult& result = *test.result();
    if (!result.Skipped()) return;
    std::printf("Skipped %s.%s: %s\n", test.test_suite_name(), test.name(), result.GetTestPartResult(0).message());
  }
};

}  // namespace

int main(int argc, char** argv) {
  // Compiled programs are shared between the tests, and kept out of the user's own cache.
  ::setenv("XDG_CACHE_HOME", (sluice::test::build_folder() / "tests/cache").c_str(), 1);
  ::unsetenv("SLUICE_MEMORY");
  const bool is_brief = sluice::test::small() || std::getenv("SLUICE_TEST_BRIEF") != nullptr;
  if (is_brief && std::getenv("GTEST_FILTER") == nullptr) GTEST_FLAG_SET(filter, "-*Exhaustive*");
  ::testing::InitGoogleTest(&argc, argv);
  testing::UnitTest::GetInstance()->listeners().Append(new SkipLister);
  return RUN_ALL_TESTS();
}
