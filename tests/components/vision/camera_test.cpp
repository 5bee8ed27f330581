#include <opencv2/videoio.hpp>

#include "tests/components/vision/mats.hpp"

namespace sluice::test {
namespace {

std::string encode(const char* ending, const cv::Mat& image) {
  std::vector<unsigned char> bytes;
  cv::imencode(ending, image, bytes);
  return {bytes.begin(), bytes.end()};
}

std::string refusal(const std::string& name, const std::string& contents) {
  const Folder folder;
  std::string error = error_of<InputError>([&] { read_camera(folder.write(name, contents)); });
  EXPECT_CONTAINS(error, name);
  return error;
}

TEST(Camera, GivesRgbForGreyDeepAndAlphaImagesUnderOddNames) {
  const cv::Mat color = random_mat(7, 5), grey = random_mat(3, 2, CV_8UC1);
  cv::Mat deep, alpha, grey_as_color;
  color.convertTo(deep, CV_16U, 257);
  cv::cvtColor(color, alpha, cv::COLOR_BGR2BGRA);
  cv::cvtColor(grey, grey_as_color, cv::COLOR_GRAY2BGR);
  const Folder folder;
  folder.write("é 50%d/2 %s.PNG", encode(".png", deep));
  folder.write("é 50%d/3.Tif", encode(".tif", alpha));
  folder.write("é 50%d/10.bmp", encode(".bmp", grey));
  folder.write("é 50%d/notes.txt", "dive 1");
  EXPECT_TRUE(read_camera(folder / "é 50%d") ==
              (std::vector{to_array(color), to_array(color), to_array(grey_as_color)}));
}

TEST(Camera, TurnsAnImageAsItsExifSays) {
  cv::Mat stored(16, 32, CV_8UC3, cv::Scalar::all(0));
  stored.colRange(0, 16) = cv::Scalar::all(255);
  const std::string turn_right(
      "\xff\xe1\0\x22"
      "Exif\0\0MM\0*\0\0\0\x08\0\x01\x01\x12\0\x03\0\0\0\x01\0\x06\0\0\0\0\0\0",
      36);
  const Folder folder;
  const Array frame = read_camera(folder.write("a.jpg", encode(".jpg", stored).insert(2, turn_right))).at(0);
  EXPECT_EQ(frame.shape.name(), "16x32");
  EXPECT_GT(level_at(frame, 8, 4, 0), 250);
  EXPECT_LT(level_at(frame, 8, 28, 0), 5);
}

/// An uncompressed TIFF file of 3x2 RGBA pixels, laid out by hand as the standard describes.
std::string tiff(std::uint32_t orientation, const std::string& pixels) {
  std::string file("II*\0\x08\0\0\0\x09\0", 10);
  constexpr std::uint32_t kLong = 4, kPixelsAt = 10 + 9 * 12 + 4, kStraightAlpha = 2;
  for (const auto& [tag, value] : std::map<std::uint32_t, std::uint32_t>{{256, 3},
                                                                         {257, 2},
                                                                         {258, 8},
                                                                         {262, 2},
                                                                         {273, kPixelsAt},
                                                                         {274, orientation},
                                                                         {277, 4},
                                                                         {279, 24},
                                                                         {338, kStraightAlpha}}) {
    const std::array<std::uint32_t, 3> entry{tag | kLong << 16, 1, value};
    file.append(reinterpret_cast<const char*>(entry.data()), sizeof entry);
  }
  return file + std::string(4, '\0') + pixels;
}

TEST(Camera, TurnsATiffEveryWayAndIgnoresItsAlpha) {
  const std::array upright{"abcdef", "cbafed", "fedcba", "defabc", "adbecf", "daebfc", "fcebda", "cfbead"};
  for (std::uint32_t orientation = 1; orientation <= 8; ++orientation) {
    const Folder folder;
    const Array frame = read_camera(folder.write("a.tif", tiff(orientation, "agg!bgg!cgg!dgg!egg!fgg!"))).at(0);
    std::string reds;
    for (const rgb8 pixel : frame.values<rgb8>()) reds += static_cast<char>(pixel.r);
    EXPECT_EQ(reds, upright[orientation - 1]);
    EXPECT_EQ(frame.shape.name(), orientation <= 4 ? "3x2" : "2x3");
  }
}

TEST(Camera, ScalesNetpbmLevelsByTheirStatedWhite) {
  for (const char* file : {"P5\n# ten bits\n2 1\n1023\n\x03\xff\x01\x55", "P5 2 1 15\n\x0f\x05", "P2 2 1 15\n15 5\n",
                           "P2 2 1 4095\n4095 1365\n"}) {
    const Folder folder;
    EXPECT_EQ(read_camera(folder.write("a.pgm", file)).at(0).values<rgb8>(),
              (std::vector<rgb8>{{255, 255, 255}, {85, 85, 85}}));
  }
}

TEST(Camera, ReadsEveryPublicTestImage) {
  if (data_folder().empty()) GTEST_SKIP() << "needs SLUICE_TEST_DATA";
  if (small()) GTEST_SKIP() << "too slow for SLUICE_TEST_SMALL";
  std::vector<std::string> shapes;
  for (const Array& frame : read_camera(data_folder() / "images")) shapes.push_back(frame.shape.name());
  std::vector<std::string> expected(8, "32x32");
  expected.insert(expected.end(), {"1800x1200", "1x1", "7x7", "33x33"});
  EXPECT_EQ(shapes, expected);
}

TEST(Camera, NamesADamagedImage) {
  const cv::Mat image = random_mat(64, 64);
  for (const std::string ending : {".jpg", ".png", ".bmp", ".tif", ".webp", ".ppm"}) {
    const std::string whole = encode(ending.c_str(), image);
    EXPECT_CONTAINS(refusal("cut" + ending, whole.substr(0, whole.size() * 3 / 4)), "damaged");
  }
  EXPECT_CONTAINS(refusal("hole.jpg", encode(".jpg", image).erase(2000, 1000)), "damaged");
  EXPECT_CONTAINS(refusal("blot.tif", encode(".tif", image).replace(2000, 400, 400, '\xff')), "damaged");
  EXPECT_CONTAINS(refusal("notes.txt", std::string(4000, 'a')), "neither an image nor a video");
  EXPECT_CONTAINS(refusal("empty.png", ""), "empty");
  EXPECT_CONTAINS(refusal("page.jpg", "<html>Not found</html>"), "no image");
  EXPECT_CONTAINS(refusal("clip.mp4", "<html>Not found</html>"), "neither an image nor a video");
}

TEST(Camera, RefusesAnOversizeImageFromItsHeader) {
  EXPECT_CONTAINS(refusal("wide.png", encode(".png", random_mat(16385, 1))), "16385x1, and the limit is 16384");
  EXPECT_CONTAINS(refusal("tall.jpg", encode(".jpg", random_mat(1, 16385))), "1x16385, and the limit is 16384");
  EXPECT_CONTAINS(refusal("wide.tif", encode(".tif", random_mat(16385, 1))), "16385x1, and the limit is 16384");
  // These have no pixels, so decoding them first would call them damaged.
  EXPECT_CONTAINS(refusal("big.ppm", "P6 30000 30000 255 "), "30000x30000, and the limit is 16384");
  EXPECT_CONTAINS(refusal("huge.ppm", "P6 900000 900000 255 "), "limit of 16384");
  const Folder folder;
  EXPECT_EQ(read_camera(folder.write("a.png", encode(".png", random_mat(16384, 1)))).at(0).shape.width, 16384);
}

TEST(Camera, ReadsAVideoAndScalesIt) {
  const Folder folder;
  const fs::path clip = folder / "dive: 100%.avi";
  {
    cv::VideoWriter writer(clip, cv::CAP_FFMPEG, cv::VideoWriter::fourcc('F', 'F', 'V', '1'), 30, {32, 24});
    for (int i = 0; i < 5; ++i) writer.write(cv::Mat(24, 32, CV_8UC3, cv::Scalar(9, 99, 40 * i)));
  }
  const auto frames = read_camera(clip, {{"width", 16}, {"height", 10}, {"fps", 1000}});
  ASSERT_EQ(frames.size(), 5);
  EXPECT_TRUE(frames[4] == Array::of(std::vector(160, rgb8{160, 99, 9}), Shape::image(16, 10)));
}

TEST(Camera, WarnsOfAVideoThatIsCutShort) {
  const Folder folder;
  feed({{"type", "logger"}, {"path", "a.avi"}}, std::vector(20, random_image(64, 64, 1)), folder.path());
  fs::resize_file(folder / "a.avi", fs::file_size(folder / "a.avi") / 2);
  std::string warnings;
  read_camera(folder / "a.avi", {}, {.on_warning = [&](const std::string& warning) { warnings += warning; }});
  EXPECT_CONTAINS(warnings, "of its 20 frames");
}

/// Runs a camera on the stand-in of fake_camera.c, and lists the sides of the frames that it gave.
Outcome run_on_fake_camera(const std::string& keys, int frames) {
  const Folder folder;
  folder.write("system.toml", "[components.camera]\ntype = 'camera'\nsource = '/dev/zero'\n" + keys +
                                  "\n[components.log]\ntype = 'logger'\ninputs = 'camera'\npath = '%d.ppm'\n");
  return shell("LD_PRELOAD=$BUILD/tests/lib/libfake_camera.so sluice run system.toml --frames " +
                   std::to_string(frames) + " >&2 && for frame in *.ppm; do sed -n '2{p;q}' $frame; done",
               folder.path());
}

TEST(Camera, AsksADeviceForItsSizeAndRateAndSaysWhatItGot) {
  if (small()) GTEST_SKIP() << "nothing can be preloaded before a sanitizer";
  EXPECT_EQ(run_on_fake_camera("", 2).out, "640 480\n640 480\n");
  const Outcome granted = run_on_fake_camera("width = 320\nheight = 240\nfps = 15", 1);
  EXPECT_EQ(granted.out, "320 240\n");
  EXPECT_EQ(granted.err.find("warning"), std::string::npos) << granted.err;
  const Outcome denied = run_on_fake_camera("width = 100\nheight = 50\nfps = 60", 1);
  EXPECT_EQ(denied.out, "100 50\n");
  EXPECT_CONTAINS(denied.err, "gives 320x240, which is scaled");
  EXPECT_CONTAINS(denied.err, "gives 30 frames a second, not 60");
  const Outcome unplugged = run_on_fake_camera("", 100);
  EXPECT_EQ(unplugged.status, 1);
  EXPECT_CONTAINS(unplugged.err, "the camera /dev/zero stopped giving frames");
}

TEST(Camera, HandsOnADevicesOwnFormat) {
  if (small()) GTEST_SKIP() << "nothing can be preloaded before a sanitizer";
  const Folder folder;
  folder.write("system.toml", R"([components]
      camera = { type = "camera", source = "/dev/zero", format = "yuyv", width = 320, height = 240 }
      log = { type = "logger", inputs = "camera", path = "-", format = "raw" })");
  const auto run = [&](const std::string& flags) {
    return shell("LD_PRELOAD=$BUILD/tests/lib/libfake_camera.so sluice run system.toml --frames 2 " + flags,
                 folder.path());
  };
  EXPECT_TRUE(run("").out == std::string(2 * 320 * 240 * 2, '\0'));
  EXPECT_CONTAINS(run("--set camera.format=nv12").err, "does not offer nv12");
  EXPECT_CONTAINS(run("--set camera.width=100").err, "raw frames are not scaled");
}

TEST(Camera, NamesADeviceThatIsNoCamera) {
  EXPECT_CONTAINS(error_of([] { read_camera("0"); }), "/dev/video0");
  EXPECT_CONTAINS(error_of([] { read_camera("/dev/null"); }), "/dev/null: it is in use, or no V4L2 camera");
}

}  // namespace
}  // namespace sluice::test
