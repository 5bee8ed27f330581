#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

/// The message for one component behind a camera of 64x48, before any frame.
std::string refusal_of(const std::string& keys, const std::string& from = "grey") {
  const System system = System::parse(
      "[components]\ncamera = { type = 'synthetic_camera', width = 64, height = 48 }\n"
      "grey = { type = 'convert', inputs = 'camera', to = 'gray8' }\n"
      "hsv = { type = 'convert', inputs = 'camera', to = 'hsv8' }\n"
      "odd = { type = 'crop', inputs = 'grey', box = [0, 0, 5, 2] }\n"
      "step = { " +
      (from.empty() ? "" : "inputs = '" + from + "', ") + keys + " }");
  return error_of<InputError>([&] { Pipeline{system}; });
}

TEST(ImageRefusals, NameAnImpossibleSize) {
  EXPECT_EQ(refusal_of("type = 'crop', box = [60, 0, 5, 5]"),
            "system.toml:6: step: a box of 5x5 at (60, 0) does not fit in a frame of 64x48");
  EXPECT_CONTAINS(refusal_of("type = 'crop', box = [0, 0, 0, 5]"), "cannot be empty");
  EXPECT_CONTAINS(refusal_of("type = 'resize', scale = 0.001"), "a frame of 64x48 would become 0x0");
  EXPECT_CONTAINS(refusal_of("type = 'resize', scale = 1000"), "over the limit of 16384 pixels a side");
  EXPECT_CONTAINS(refusal_of("type = 'resize', scale = 2, width = 5"), "either a width and a height, or a scale");
  EXPECT_CONTAINS(refusal_of("type = 'resize'"), "either a width and a height, or a scale");
  EXPECT_CONTAINS(refusal_of("type = 'blur', size = 4"), "size is odd, and cannot be 4");
  EXPECT_CONTAINS(refusal_of("type = 'morphology', operation = 'open', size = 33"), "from 1 to 31, not 33");
  EXPECT_CONTAINS(refusal_of("type = 'convert', from = 'nv12', to = 'rgb8'", "odd"),
                  "the frame is 5x2, but nv12 has an even width");
  EXPECT_CONTAINS(refusal_of("type = 'convert', from = 'bayer_rggb', to = 'rgb8'", "odd"), "needs at least 3x3");
  EXPECT_CONTAINS(refusal_of("type = 'disparity', inputs = { left = 'grey', right = 'grey' }", ""),
                  "need at least 84x21");
  EXPECT_CONTAINS(refusal_of("type = 'disparity', inputs = { left = 'grey', right = 'odd' }", ""),
                  "the sizes must match");
  EXPECT_CONTAINS(refusal_of("type = 'statistics', inputs = { frame = 'grey', mask = 'odd' }", ""),
                  "the sizes must match");
}

TEST(ImageRefusals, NameAnUnknownMethodOrAnUnfitType) {
  EXPECT_CONTAINS(refusal_of("type = 'blur', method = 'gausian'"), "did you mean 'gaussian'?");
  EXPECT_CONTAINS(refusal_of("type = 'resize', scale = 2, method = 'cubic'"), "step.method: cannot be \"cubic\"");
  EXPECT_CONTAINS(refusal_of("type = 'convert', from = 'yuyv', to = 'rgb8'"), "takes u8x2, for yuyv");
  EXPECT_CONTAINS(refusal_of("type = 'convert', to = 'rgb8'", "hsv"), "does not say what its channels are");
  EXPECT_CONTAINS(refusal_of("type = 'corners'", "camera"), "takes u8 (gray8), but camera.frame gives rgb8");
  EXPECT_CONTAINS(refusal_of("type = 'histogram', range = [9, 3]"), "the lower end comes first");
}

TEST(ImageRefusals, KeepAListsCapacityFromPassingForItsLength) {
  const Folder folder;
  const std::string file = folder.write("f.cl", R"(int2 moved(int2 a, int2 b) { return a - b; }
      int share(uchar score, int count) { return score / count; })");
  const auto refusal = [&](const std::string& keys) {
    return refusal_of("type = 'corners', inputs = 'grey' }\nf = { function = '" + file + "', " + keys, "");
  };
  EXPECT_CONTAINS(refusal("entry = 'moved', inputs = { a = 'step.points', b = { from = 'step.points', delay = 1 } }"),
                  "'b' is a list of another length");
  EXPECT_CONTAINS(refusal("entry = 'share', inputs = 'step.scores'"),
                  "'count' would be the capacity of the list 'score'");
  folder.write("f.cl", "int first(uchar score, global const int2* all) { return all[0].x; }");
  EXPECT_CONTAINS(refusal("inputs = { score = 'step.scores', all = 'step.points' }"),
                  "only a part is in use; connect step.count to a pointer");
}

TEST(ImageRefusals, NameACalibrationForAnotherSize) {
  const std::string file = source_folder() / "apps/stereo/left.yaml";
  EXPECT_CONTAINS(refusal_of("type = 'undistort', calibration = '" + file + "'"),
                  "left.yaml is for frames of 640x480, and grey.frame gives 64x48");
}

}  // namespace
}  // namespace sluice::test
