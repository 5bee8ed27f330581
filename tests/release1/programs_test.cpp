// Programs written against release 1, built with what is installed now. They stay as they are.
#include "tests/packaging/installed.hpp"

namespace sluice::test {
namespace {

class Release1Programs : public Installed {
 protected:
  testing::AssertionResult builds(const std::string& compiler, const std::string& file,
                                  const std::string& flags) const {
    return succeeds(run(compiler + " -Wall -Wextra -Werror \"$SOURCE/tests/release1/programs/" + file + "\" " + flags +
                        " $(pkg-config --cflags --libs sluice)"));
  }
};

TEST_F(Release1Programs, InCGiveTheSameInEveryMode) {
  ASSERT_TRUE(builds("cc -std=c99", "calls.c", "-o calls"));
  for (const std::string& mode : modes()) {
    const Outcome outcome = run("SLUICE_MEMORY=" + mode + " ./calls");
    EXPECT_TRUE(succeeds(outcome)) << mode;
    EXPECT_EQ(outcome.out, "22 115 22\n1\n") << mode;
  }
}

TEST_F(Release1Programs, InCppLoadTheirPluginsAndGiveTheSame) {
  ASSERT_TRUE(builds("cc -std=c99", "plugin.c", "-shared -fPIC -o libplugin.so"));
  ASSERT_TRUE(builds("c++ -std=c++20", "components.cpp", "-shared -fPIC -o libcomponents.so"));
  ASSERT_TRUE(builds("c++ -std=c++20", "embedding.cpp", "-o embedding"));
  const Outcome outcome = run("./embedding");
  EXPECT_TRUE(succeeds(outcome));
  EXPECT_EQ(outcome.out, R"(2 adapters, 6 rows, 3
lister: saw 6 rows
2 frames, scale: total 333, lister: on purpose
16 scale.out i32 4
20 scale.out i32 2
7: 40 4
8: 41 4
das [1, 2.5, "x"] 6 2 1; did you mean 'height'?
refused
)");
}

TEST_F(Release1Programs, FindThePublicTypesAtTheirSizes) {
  EXPECT_TRUE(builds("c++ -std=c++20", "layouts.cpp", "-fsyntax-only"));
}

}  // namespace
}  // namespace sluice::test
