#include "components/vision/frames/frame_files.hpp"
#include "components/vision/frames/numbered_path.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Names = std::vector<std::string>;

vision::FrameFiles list(const fs::path& folder, const std::string& source) {
  return vision::list_frame_files({folder, source}, std::array<std::string_view, 1>{".png"});
}

Names names(const fs::path& folder, const std::string& source) {
  Names found;
  for (const fs::path& path : list(folder, source).paths) found.push_back(path.lexically_relative(folder).string());
  return found;
}

TEST(FrameFiles, ComeInNaturalOrder) {
  const Names ordered{"02",  "2", "10", "99999999999999999999998", "100000000000000000000000", "a", "a9",
                      "A10", "b", "é"};
  for (std::size_t i = 0; i < ordered.size(); ++i) {
    for (std::size_t j = 0; j < ordered.size(); ++j) {
      EXPECT_EQ(vision::natural_less(ordered[i], ordered[j]), i < j) << ordered[i] << " and " << ordered[j];
    }
  }
}

TEST(FrameFiles, LeaveOutStraysAndSaySo) {
  const Folder folder;
  for (const char* name : {"10.PNG", "2.png", "._2.png", "Thumbs.db", "old.png/1.png"}) folder.write(name, "");
  EXPECT_EQ(names(folder.path(), "."), (Names{"./2.png", "./10.PNG"}));
  EXPECT_CONTAINS(list(folder.path(), ".").note, "old.png and 1 more");
}

TEST(FrameFiles, ExpandGlobsButNotNamesThatExist) {
  const Folder folder;
  for (const char* name : {"dive [2]/1.png", "dive [2]/x.png", "dive 2/3.png", "dive 10/4.png"}) folder.write(name, "");
  EXPECT_EQ(names(folder.path(), "dive [2]/[0-9].png"), Names{"dive [2]/1.png"});
  EXPECT_EQ(names(folder.path(), "dive [0-9]*/*"), (Names{"dive 2/3.png", "dive 10/4.png"}));
}

TEST(FrameFiles, NameWhatIsMissing) {
  const Folder folder;
  EXPECT_CONTAINS(error_of<InputError>([&] { list(folder.path(), "gone"); }), "gone: No such file");
  EXPECT_CONTAINS(error_of<InputError>([&] { list(folder.path(), "%05d.png"); }), "put * for the number");
  EXPECT_CONTAINS(error_of<InputError>([&] { list(folder.path(), "*.jpg"); }), "*.jpg holds no file that ends in .png");
}

TEST(NumberedPath, FillsInTheNumberAndLeavesAllElseAsText) {
  const auto seventh = [](const char* pattern) { return vision::NumberedPath({"50%d", pattern}).take(7).string(); };
  EXPECT_EQ(seventh("masks/%05d.png"), "50%d/masks/00007.png");
  EXPECT_EQ(seventh("%d/a.png"), "50%d/7/a.png");
  EXPECT_EQ(seventh("100% é {}%s%n%%d-%3d%"), "50%d/100% é {}%s%n%d-007%");
  EXPECT_CONTAINS(error_of<InputError>([&] { seventh("%d%d"); }), "two frame numbers");
  EXPECT_CONTAINS(error_of<InputError>([&] { seventh("%099999999999d"); }), "at most 20 digits");
}

TEST(NumberedPath, NeverOverwritesOneFrameWithTheNext) {
  vision::NumberedPath path({"", "out/mask.png"});
  EXPECT_EQ(path.take(0), "out/mask.png");
  EXPECT_CONTAINS(error_of<InputError>([&] { path.take(1); }), "out/mask_%05d.png");
}

}  // namespace
}  // namespace sluice::test
