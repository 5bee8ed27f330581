#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

constexpr const char* build = "cmake -S made -B made/build -DCMAKE_BUILD_TYPE=None && cmake --build made/build";

class Generate : public ::testing::Test {
 protected:
  Outcome run(const std::string& command) const { return shell(command, folder.path()); }
  Outcome generate_small(const std::string& flags = "--memory das") const {
    folder.write("small.toml",
                 "components.camera = { type = 'synthetic_camera', count = 1 }  # één\n"
                 "components.brighten = { kernel = 'brighten.cl', inputs = 'camera', amount = 1 }\n"
                 "components.sink = { type = 'discard', inputs = 'brighten' }\n");
    return run("cp \"$SOURCE/examples/brighten.cl\" . && sluice generate small.toml -o made " + flags);
  }
  Folder folder;
};

// One project is generated again for each mode, so that its main.cpp is compiled once.
TEST_F(Generate, TheVisionSystemHasThePapersAdaptersAndWritesTheSameBytesWithNoSystemFile) {
  if (!fs::exists(build_folder() / "lib/libsluice_opencv.so")) GTEST_SKIP() << "needs the OpenCV module";
  for (const std::string side : {"left", "right"}) {
    folder.write("frames.toml", fmt::format("components.c = {{ type = 'synthetic_camera', count = 3, seed = {} }}\n"
                                            "components.l = {{ type = 'logger', inputs = 'c', path = '{}/%d.bmp' }}",
                                            side.size(), side));
    ASSERT_TRUE(succeeds(run("sluice run frames.toml")));
  }
  const std::string system = " vision.toml --set left.source=left --set right.source=right ";
  const std::string copy = "cp \"$SOURCE/examples/vision.toml\" . && ";
  ASSERT_TRUE(succeeds(run(copy + "sluice run" + system + "--out expected && test -f expected/masks/00002.png")));
  const std::map<std::string, std::string> adapters{{"das", "3\n"}, {"svm", "2\n"}, {"sm", "0\n"}};
  for (const std::string& mode : modes()) {
    ASSERT_TRUE(succeeds(run(fmt::format("{}sluice generate{}-o made --memory {} && {}", copy, system, mode, build))));
    EXPECT_EQ(run("grep -c '^static cl_int' made/adapters.cpp").out, adapters.at(mode));
    const Outcome outcome =
        run(fmt::format("rm vision.toml && cd made && build/bin/vision --out {0} && diff -r ../expected {0}", mode));
    EXPECT_TRUE(succeeds(outcome));
    EXPECT_CONTAINS(outcome.err, "memory mode " + mode + "\n");
  }
  for (const std::string signal : {"HUP", "TERM"}) {
    const Outcome stopped =
        run(fmt::format("made/build/bin/vision --out {0} --set left.fps=0.1 & until [ -e {0}/masks/00000.png ] || ! "
                        "kill -0 $!; do sleep 0.02; done; "
                        "kill -{0} $!; wait $!",
                        signal));
    EXPECT_EQ(stopped.status, 130) << signal;
  }
}

TEST_F(Generate, KeepsOddNamesAndValuesAsTheyAreAndRunsTheAdaptersThatItWrote) {
  const std::string place = "in \"$x\" [é];?\?/", system = quote(place + "/all);@name@.toml");
  folder.write(place + "/a*/ \\.csv", "x\n1\n2\n");
  folder.write(place + "/k.cl",
               "kernel void k(global const float* a, global const float* b, global float* y, global long* z,\n"
               "              float2 f, long n) {\n"
               "  size_t i = get_global_id(0); y[i] = min(a[i] * b[i] * f.x, f.y); z[i] = n; }");
  folder.write(place + "/all);@name@.toml", R"(
    components."a\"); */ @entries@ \\" = { type = "table_reader", path = 'a*/ \.csv', format = "f32" }
    components."a\n#error entries" = { type = "table_reader", path = 'a*/ \.csv', columns = ["x:f32"] }
    components."a entries" = { type = "table_reader", path = 'a*/ \.csv', format = "f32" }
    [components.1]
    kernel = "k.cl"
    inputs = { a = "a\"); */ @entries@ \\.x", b = "a entries.x" }
    f = [0.1, inf]
    n = -9223372036854775808
    work = { local = [2] }
    [components.out]
    type = "table_writer"
    inputs = { "y?" = "1.y", "z\u0000é" = "1.z", x = "a\n#error entries.x" }
    path = '$(x) "%s".jsonl')");
  ASSERT_TRUE(succeeds(run("sluice run " + system + " --out expected")));
  ASSERT_TRUE(
      succeeds(run("sluice generate " + system + " -o made --memory das && CXXFLAGS='-Wall -Werror' " + build)));
  const std::string program = "made/build/bin/all_name --inputs moved";
  EXPECT_TRUE(succeeds(run("mv " + quote(place) + " moved && " + program + " --out found && diff -r expected found")));
  EXPECT_CONTAINS(run("cat found/*").out, "0.4");
  EXPECT_EQ(run(program + " --frames").status, 2);
  if (modes().size() > 1) {
    EXPECT_CONTAINS(run(program + " --set platform.memory=" + modes().back()).err, "generate them again");
  }

  const Outcome traced =
      run("sed -i 's/  return apiTransfer/  fputs(\"adapter\\\\n\", stdout);&/' made/adapters.cpp && "
          "cmake --build made/build >&2 && " +
          program + " --out found");
  EXPECT_EQ(traced.out, "adapter\nadapter\nadapter\nadapter\n") << traced.err;
}

TEST_F(Generate, CountsEveryCharacterOnce) {
  const std::string table = generate_small().out;
  std::istringstream total(table.substr(table.find("\nTotal") + 6));
  long by_hand = 0, from_template = 0, generated = 0, adapters = 0;
  total >> by_hand >> from_template >> generated >> adapters;
  const auto characters = [this](const std::string& files) {
    return std::stol(run("cat " + files + " | LC_ALL=C.UTF-8 wc -m").out);
  };
  EXPECT_EQ(by_hand, characters("small.toml brighten.cl"));
  EXPECT_EQ(from_template + generated, characters("made/*"));
  EXPECT_GT(from_template, characters("made/main.cpp made/project.hpp"));
  EXPECT_EQ(adapters, 2);
}

TEST_F(Generate, AgainKeepsTheUsersFilesAndTheirMain) {
  ASSERT_TRUE(succeeds(generate_small()));
  const std::string edited = folder.read("made/main.cpp") + "// mine\n";
  folder.write("made/main.cpp", edited);
  folder.write("made/notes.txt", "mine");
  const Outcome again = generate_small("--memory das --set brighten.amount=77");
  EXPECT_TRUE(succeeds(again));
  EXPECT_CONTAINS(again.err, "kept your edited main.cpp");
  EXPECT_EQ(folder.read("made/main.cpp"), edited);
  EXPECT_EQ(folder.read("made/notes.txt"), "mine");
  EXPECT_CONTAINS(folder.read("made/system.cpp"), "{\"amount\", 77}");
}

TEST_F(Generate, WritesNothingOverAnEditedAdapter) {
  ASSERT_TRUE(succeeds(generate_small()));
  const std::string before = run("echo // mine >> made/adapters.cpp; cat made/*").out;
  const Outcome again = generate_small("--memory das --set brighten.amount=77");
  EXPECT_EQ(again.status, 2);
  EXPECT_CONTAINS(again.err, "made/adapters.cpp has been edited");
  EXPECT_EQ(run("cat made/*").out, before);
}

TEST_F(Generate, WritesNothingIntoAnotherProjectOrForABadSystem) {
  EXPECT_EQ(generate_small("--set brighten.amuont=1").status, 2);
  EXPECT_FALSE(fs::exists(folder / "made"));
  folder.write("made/main.cpp", "mine");
  const Outcome outcome = generate_small();
  EXPECT_EQ(outcome.status, 2);
  EXPECT_CONTAINS(outcome.err, "made/main.cpp is not from");
  EXPECT_EQ(run("ls made; cat made/*").out, "main.cpp\nmine");
}

}  // namespace
}  // namespace sluice::test
