#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

TEST(Layout, TheProjectKeepsToIt) { EXPECT_TRUE(succeeds(shell(R"("$SOURCE/scripts/layout.py")"))); }

/// What the check says of a copy of the code in which `file` includes `header`.
std::string objection_to(const std::string& file, const std::string& header) {
  const Folder folder;
  EXPECT_TRUE(
      succeeds(shell(R"(cp -r "$SOURCE"/{apps,bindings,components,framework,adapters,libraries} .)", folder.path())));
  fs::create_directories((folder / file).parent_path());
  folder.write(file, "#include " + header + "\n");
  const Outcome outcome = shell(R"("$SOURCE/scripts/layout.py" .)", folder.path());
  EXPECT_EQ(outcome.status, 1) << file << " includes " << header;
  return outcome.err;
}

TEST(Layout, AnIncludeAgainstItIsNamed) {
  EXPECT_EQ(objection_to("framework/check/new.cpp", R"("framework/run/job.hpp")"),
            "framework/check/new.cpp:1: includes framework/run/job.hpp, but framework/run/ is not below "
            "framework/check/\n");
  EXPECT_CONTAINS(objection_to("framework/kernel/new.cpp", R"("../component/state.hpp")"), "is not below");
  EXPECT_CONTAINS(objection_to("libraries/numbers/new.cpp", "<sluice/port.hpp>"), "framework/ is not below libraries/");
  EXPECT_CONTAINS(objection_to("libraries/numbers/new.cpp", "<CL/cl.h>"), "a library calls no driver");
  EXPECT_CONTAINS(objection_to("apps/cli/new.cpp", R"("libraries/log/log.hpp")"), "an app uses only public headers");
  EXPECT_CONTAINS(objection_to("bindings/dpi/new.cpp", R"("libraries/log/log.hpp")"), "a binding uses only public");
  EXPECT_CONTAINS(objection_to("components/basic/new.cpp", R"("adapters/calls.hpp")"), "a component uses only");
  EXPECT_CONTAINS(objection_to("components/heron/new.cpp", R"("components/vision/frames/pacer.hpp")"), "insides");
  EXPECT_CONTAINS(objection_to("framework/include/sluice/new.hpp", R"("adapters/calls.hpp")"), "a public header");
}

TEST(Layout, ANewFolderNeedsAPlaceAndATarget) {
  const std::string objection = objection_to("framework/new/new.cpp", "<string>");
  EXPECT_CONTAINS(objection, "framework/new/ has no place");
  EXPECT_CONTAINS(objection, "framework/new/ has no CMake target");
}

}  // namespace
}  // namespace sluice::test
