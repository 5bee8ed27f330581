#include <fmt/format.h>

#include <algorithm>

#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

struct Kind {
  std::string name, source;
  std::optional<long> line_limit;
};

class New : public ::testing::TestWithParam<Kind> {
 protected:
  Outcome in_project(const std::string& command) const { return shell(command, folder / "a b/mark-red"); }
  Folder folder;
};

// One case for each kind, because building the project takes most of the time.
TEST_P(New, BuildsPassesItsTestAndGivesTheSameFilesInEveryModeAndAtAnyWorkSize) {
  const auto& [kind, source, line_limit] = GetParam();
  ASSERT_EQ(shell("sluice new " + kind + " 'a b/mark-red/'", folder.path()).status, 0);
  if (line_limit) {
    EXPECT_LT(std::ranges::count(folder.read("a b/mark-red/" + source), '\n'), *line_limit);
  }
  ASSERT_TRUE(
      succeeds(in_project("CFLAGS='-Wall -Wextra -Wpedantic -Werror' CXXFLAGS='-Wall -Wextra -Werror' cmake -B build "
                          "-DCMAKE_BUILD_TYPE=None"
                          " && cmake --build build")));

  const Outcome test = in_project("ctest --test-dir build --verbose");
  EXPECT_TRUE(succeeds(test));
  for (const std::string& mode : modes()) EXPECT_CONTAINS(test.out, ", " + mode + ": right");

  ASSERT_TRUE(succeeds(in_project("sluice run system.toml --frames 2 --out first && ls first/masks/00001.*")));
  const char* work = kind == "host" ? "" : "--set 'mark-red.work={ global = [50, 9], local = [16, 4] }'";
  for (const std::string& mode : modes()) {
    EXPECT_TRUE(succeeds(in_project(
        fmt::format("sluice run system.toml --frames 2 --out {0} --memory {0} {1} && diff -r first {0}", mode, work))));
  }
}

INSTANTIATE_TEST_SUITE_P(Kinds, New,
                         ::testing::Values(Kind{"function", "mark-red.cl", 3}, Kind{"kernel", "mark-red.cl", 10},
                                           Kind{"device", "mark-red.cpp", 25}, Kind{"host", "mark-red.cpp", 25},
                                           Kind{"c", "mark-red.c", {}}),
                         [](const auto& test) { return test.param.name; });

TEST(NewProject, HasATestThatFailsWhenTheComponentIsWrong) {
  const Folder folder;
  ASSERT_TRUE(
      succeeds(shell("sluice new kernel kernel && cd kernel && sed -i 's/> level/>= level/' kernel.cl && "
                     "cmake -B build -DCMAKE_BUILD_TYPE=None && cmake --build build",
                     folder.path())));
  const Outcome test = shell("ctest --test-dir kernel/build --output-on-failure", folder.path());
  EXPECT_NE(test.status, 0);
  EXPECT_CONTAINS(test.out, "das: WRONG");
}

TEST(NewProject, OverwritesNothing) {
  const Folder folder;
  folder.write("blur/system.toml", "mine");
  folder.write("file", "mine");
  fs::create_directory(folder / "linked");
  fs::create_symlink("nowhere", folder / "linked/linked.cl");
  for (const std::string name : {"blur", "file", "linked"}) {
    const Outcome outcome = shell("sluice new kernel " + name, folder.path());
    EXPECT_EQ(outcome.status, 2);
    EXPECT_CONTAINS(outcome.err, name);
  }
  EXPECT_EQ(shell("find . ! -type d | sort; cat blur/system.toml file", folder.path()).out,
            "./blur/system.toml\n./file\n./linked/linked.cl\nminemine");
}

TEST(NewProject, JoinsOtherFilesInAFolderAndTakesItsName) {
  const Folder folder;
  folder.write("half/notes.txt", "mine");
  EXPECT_TRUE(succeeds(shell("sluice new kernel . && test -f half.cl && sluice plan system.toml", folder / "half")));
  EXPECT_EQ(folder.read("half/notes.txt"), "mine");
}

TEST(NewProject, RefusesAKindOrANameThatCannotWork) {
  const Folder folder;
  for (const auto& [arguments, message] : {std::pair("kernal blur", "did you mean 'kernel'"),
                                           {"c 3d", "a letter first"},
                                           {"c ''", "a letter first"},
                                           {"c 'a\"); evil('", "cannot name a component"},
                                           {"c café", "cannot name a component"},
                                           {"host camera", "my_camera"},
                                           {"host platform", "my_platform"}}) {
    const Outcome outcome = shell(std::string("sluice new ") + arguments, folder.path());
    EXPECT_EQ(outcome.status, 2);
    EXPECT_CONTAINS(outcome.err, message);
  }
  EXPECT_TRUE(fs::is_empty(folder.path()));
}

TEST(NewProject, IsRefusedByNameWhenBuiltForAnotherPluginVersion) {
  const Folder folder;
  ASSERT_TRUE(
      succeeds(shell("sluice new c old && cd old && CFLAGS=-DSLUICE_PLUGIN_VERSION=999 cmake -B build && "
                     "cmake --build build --target plugin",
                     folder.path())));
  const Outcome outcome = shell("sluice run system.toml --out out", folder / "old");
  EXPECT_EQ(outcome.status, 2);
  EXPECT_CONTAINS(outcome.err, "build/libold.so was built for plugin version 999");
  EXPECT_FALSE(fs::exists(folder / "old/out"));
}

}  // namespace
}  // namespace sluice::test
