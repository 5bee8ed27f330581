#include "tests/components/vision/images.hpp"

namespace sluice::test {
namespace {

std::vector<Array> synthetic(int seed, bool still) {
  return frames_of(
      {{"type", "synthetic_camera"}, {"width", 40}, {"height", 30}, {"count", 12}, {"seed", seed}, {"still", still}});
}

TEST(SyntheticCamera, MovesAndDependsOnlyOnTheSeed) {
  const auto frames = synthetic(1, false);
  ASSERT_EQ(frames.size(), 12);
  EXPECT_TRUE(frames == synthetic(1, false));
  EXPECT_FALSE(frames[0] == synthetic(2, false)[0]);
  EXPECT_GT(level_at(frames[0], 20, 15, 0), 190);
  EXPECT_LT(level_at(frames[11], 20, 15, 0), 50);
}

TEST(SyntheticCamera, RepeatsItsFirstFrameWhenStill) {
  EXPECT_TRUE(synthetic(1, true) == std::vector(12, synthetic(1, false)[0]));
}

/// A .npy file, laid out by hand as NumPy's documentation describes.
std::string npy(const std::string& type, const std::string& order, const std::string& shape, const std::string& data) {
  std::string header = "{'descr': '" + type + "', 'fortran_order': " + order + ", 'shape': (" + shape + "), }";
  header.resize(117, ' ');
  return std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + "\n" + data;
}

std::vector<Array> read_raw(const fs::path& source) { return frames_of({{"type", "raw_camera"}, {"source", source}}); }

TEST(RawCamera, ReadsBothOfNumPysLayouts) {
  const Folder folder;
  folder.write("1.npy", npy("|u1", "False", "2, 2, 3", "abcdefghijkl"));
  folder.write("2.NPY", npy("|u1", "True", "2, 2, 3", "agdjbhekcifl"));
  const std::vector<rgb8> pixels{{'a', 'b', 'c'}, {'d', 'e', 'f'}, {'g', 'h', 'i'}, {'j', 'k', 'l'}};
  EXPECT_TRUE(read_raw(folder.path()) == std::vector(2, Array::of(pixels, Shape::image(2, 2))));
}

TEST(RawCamera, ReadsBigEndianFrames) {
  const Folder folder;
  folder.write("1.npy", npy(">u2", "False", "1, 2", "\x01\x02\x03\x04"));
  EXPECT_EQ(read_raw(folder.path()).at(0).values<gray16>(), (std::vector<gray16>{0x0102, 0x0304}));
}

TEST(RawCamera, NamesABadFile) {
  for (const auto& [contents, cause] :
       std::map<std::string, std::string>{{npy("|u1", "False", "2, 2", "abc"), "3 of 4 bytes"},
                                          {npy("|u1", "False", "16385, 99999", ""), "16384 pixels a side"},
                                          {npy("|u1", "False", "3, 2, 9", ""), "(3, 2, 9)"},
                                          {npy("<u2", "False", "1, 1", "ab"), "the first frame"},
                                          {npy("<U1", "False", "1, 1", "abcd"), "'<U1' is no integer or float"},
                                          {"not an array", "2.npy"}}) {
    const Folder folder;
    folder.write("1.npy", npy("|u1", "False", "1, 1", "a"));
    folder.write("2.npy", contents);
    const std::string error = error_of([&] { read_raw(folder.path()); });
    EXPECT_CONTAINS(error, "2.npy");
    EXPECT_CONTAINS(error, cause);
  }
}

TEST(RawLogger, WritesWhatRawCameraReads) {
  for (const char* type : {"rgb8", "gray16", "rgba8", "f32x2"}) {
    const Folder folder;
    const std::vector frames{random_image(5, 3, 1, type), random_image(1, 7, 2, type)};
    feed({{"type", "raw_logger"}, {"path", "é 1/%03d.npy"}}, frames, folder.path());
    EXPECT_CONTAINS(folder.read("é 1/000.npy"), "(3, 5");
    EXPECT_TRUE(read_raw(folder / "é 1") == frames) << type;
  }
}

TEST(RawLogger, ReportsAFullDisk) {
  EXPECT_CONTAINS(error_of([] {
                    feed({{"type", "raw_logger"}, {"path", "/dev/full"}}, {random_image(2, 2, 1)}, "");
                  }),
                  "No space left");
}

}  // namespace
}  // namespace sluice::test
