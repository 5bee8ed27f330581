#include "tests/packaging/installed.hpp"

namespace sluice::test {
namespace {

class Shipped : public Installed {
 protected:
  /// Runs both systems with `program`, which must load no library from the build and must write what the build does.
  void expect_both_systems(const std::string& program) const {
    const std::string both = R"("$SOURCE/tests/packaging/both_systems" "$PREFIX/share/sluice/examples" out )";
    ASSERT_TRUE(succeeds(run(both + "\"$BUILD/bin/sluice\" && mv out expected")));
    ASSERT_TRUE(
        succeeds(run(both + "env LD_DEBUG=files LD_DEBUG_OUTPUT=loaded " + program + " && diff -r expected out")));
    const std::string loaded = run("grep -h 'calling init: .*libsluice' loaded.*").out;
    EXPECT_CONTAINS(loaded, "libsluice_opencv.so");
    EXPECT_FALSE(contains(loaded, build_folder())) << loaded;
  }
};

TEST_F(Shipped, TheMovedProgramRunsBothSystems) {
  if (!has_opencv()) GTEST_SKIP() << "needs the OpenCV module";
  expect_both_systems("\"$PREFIX/bin/sluice\"");
}

TEST_F(Shipped, AProgramBuiltWithFindPackageRunsBothSystems) {
  if (!has_opencv()) GTEST_SKIP() << "needs the OpenCV module";
  const Outcome built =
      run("cmake -S \"$SOURCE/tests/packaging/consumer\" -B build -DCMAKE_PREFIX_PATH=\"$PREFIX\" && "
          "cmake --build build --target all version");
  ASSERT_TRUE(succeeds(built));
  EXPECT_CONTAINS(built.out, run("sluice --version").out);
  expect_both_systems("build/consumer");
}

TEST_F(Shipped, TheUnpackedDebRunsBothSystemsAndDependsOnWhatItLoads) {
  if (!has_opencv() || run("command -v dpkg-shlibdeps").status != 0) GTEST_SKIP() << "needs OpenCV and dpkg-dev";
  ASSERT_TRUE(succeeds(run("cpack --config \"$BUILD/CPackConfig.cmake\" -B . && dpkg-deb -x sluice_*.deb root")));
  const std::string depends = run("dpkg-deb --field sluice_*.deb Depends").out;
  for (const char* package : {"opencl-icd", "libopencl1", "libfmt", "libspdlog", "libopencv-imgcodecs", "libstdc++"}) {
    EXPECT_CONTAINS(depends, package);
  }
  expect_both_systems("root/usr/bin/sluice");
}

TEST_F(Shipped, TheFourCallsBuildAsCThroughPkgConfigAndWorkInEveryMode) {
  ASSERT_TRUE(succeeds(run(
      "cc -std=c99 -Wall -Wpedantic -Werror \"$SOURCE/examples/four_calls.c\" $(pkg-config --cflags --libs sluice)")));
  for (const std::string& mode : modes()) EXPECT_EQ(run("SLUICE_MEMORY=" + mode + " ./a.out").out, "2080\n") << mode;
}

TEST_F(Shipped, AProjectInCAloneFindsThePackage) {
  folder.write("CMakeLists.txt", R"(cmake_minimum_required(VERSION 3.25)
    project(calls C)
    find_package(sluice 1 REQUIRED)
    add_executable(calls $ENV{SOURCE}/examples/four_calls.c)
    target_link_libraries(calls PRIVATE sluice::sluice))");
  EXPECT_EQ(run("(cmake -B build && cmake --build build) >&2 && build/calls").out, "2080\n");
}

TEST_F(Shipped, NoTextAndNoRunPathLeadsBackToTheCheckout) {
  // Whole paths only: a checkout at /sluice is not named by "${CMAKE_CURRENT_LIST_DIR}/sluice-targets.cmake".
  const Outcome named = run(R"sh(grep -rIlP "(?<!\w)(\Q$SOURCE\E|\Q$BUILD\E)(?![\w-])" "$PREFIX")sh");
  EXPECT_EQ(named.status, 1) << named.out << named.err;
  const std::string run_paths =
      run(R"(find "$PREFIX" -type f \( -name sluice -o -name '*.so*' \) -exec readelf -d {} + | grep PATH)").out;
  EXPECT_CONTAINS(run_paths, "[$ORIGIN/");
  EXPECT_FALSE(contains(run_paths, "[/") || contains(run_paths, ":/")) << run_paths;
}

TEST_F(Shipped, TheLibraryExportsOnlyWhatItsHeadersMarkAsPublic) {
  // A symbol's owner is the C function itself, or the class or function that comes next to `sluice::`.
  const Outcome unmarked = run(R"sh(
    nm -DC --defined-only $(find "$PREFIX" -name libsluice.so) | cut -d' ' -f3- > symbols
    grep -e 'detail::[A-Z]\w*::' -e '::Parts::' symbols
    for owner in $(sed -E 's/^(typeinfo( name)?|vtable) for //; s/^sluice:://; s/\W.*//' symbols | sort -u); do
      grep -rqE "(SLUICE_API|inline constexpr) [^(]*\b$owner\b" "$PREFIX/include" || echo "$owner"
    done)sh");
  EXPECT_EQ(unmarked.out, "");
  EXPECT_CONTAINS(folder.read("symbols"), "apiTransferBuffer");
}

TEST_F(Shipped, TheHeadersNeedNothingButOpenClAndTheStandardLibrary) {
  EXPECT_EQ(run(R"(grep -rh '#include' "$PREFIX/include" | grep -vE '<([a-z_]+|CL/cl\.h|sluice/[a-z_.]+)>')").out, "");
  EXPECT_TRUE(succeeds(run(R"(c++ -std=c++20 -M -x c++ "$PREFIX"/include/sluice/* $(pkg-config --cflags sluice))")));
}

TEST_F(Shipped, TheLayerLoadsFromThePrefix) {
  const Outcome devices =
      run(R"(OPENCL_LAYERS=$(find "$PREFIX" -name libsluice_layer.so) SLUICE_LAYER=mali sluice devices --json)");
  EXPECT_CONTAINS(devices.out, "\"opencl\": \"1.2\"");
}

}  // namespace
}  // namespace sluice::test
