// Configuring on a machine that has only some of the libraries.
#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

TEST(AMissingTestLibrary, LeavesOutTheTestsByDefaultAndIsAnErrorIfTheyAreAskedFor) {
  const Folder folder;
  const auto configure = [&](const std::string& flags) {
    return shell("cmake -S \"$SOURCE\" -B build -UCMAKE_DISABLE_* -UMPFR_* " + flags, folder.path());
  };
  for (const auto& [hiding, name] :
       std::map<std::string, std::string>{{"-DCMAKE_DISABLE_FIND_PACKAGE_rapidcheck=ON", "RapidCheck"},
                                          {"-DCMAKE_DISABLE_FIND_PACKAGE_GTest=ON", "GoogleTest"},
                                          {"-DMPFR_INCLUDE_DIR=/nowhere", "MPFR"}}) {
    const Outcome plain = configure("-USLUICE_TESTS " + hiding);
    EXPECT_TRUE(succeeds(plain));
    EXPECT_CONTAINS(plain.out, "Building without the tests, which need " + name);
    const Outcome asked = configure("-DSLUICE_TESTS=ON " + hiding);
    EXPECT_NE(asked.status, 0);
    EXPECT_CONTAINS(asked.err, "The tests need " + name);
  }
}

TEST(MissingLibraries, AreNamedTogetherByTheirPackages) {
  const Folder folder;
  const Outcome outcome =
      shell("cmake -S \"$SOURCE\" -B build -DCMAKE_DISABLE_FIND_PACKAGE_{spdlog,pugixml}=ON", folder.path());
  EXPECT_NE(outcome.status, 0);
  EXPECT_CONTAINS(outcome.err, "apt install libspdlog-dev libpugixml-dev\n");
}

}  // namespace
}  // namespace sluice::test
