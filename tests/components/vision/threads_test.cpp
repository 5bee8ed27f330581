// Image files that are decoded and encoded several at once.
#include <fmt/format.h>

#include <thread>

#include "tests/components/vision/mats.hpp"

namespace sluice::test {
namespace {

/// Every fourth is far larger, so that later ones overtake it.
std::vector<Array> uneven_frames(int count) {
  std::vector<Array> frames(count);
  for (int i = 0; i < count; ++i) frames[i] = i % 4 == 1 ? random_image(300, 200, i) : random_image(3, 2 + i, i);
  return frames;
}

/// Has OpenCV write 0.png, 1.png and so on.
void save_frames(const std::vector<Array>& frames, const Folder& folder) {
  for (std::size_t i = 0; i < frames.size(); ++i) {
    std::vector<std::byte> bytes = frames[i].bytes;
    cv::Mat image(static_cast<int>(frames[i].shape.height), static_cast<int>(frames[i].shape.width), CV_8UC3,
                  bytes.data());
    cv::cvtColor(image, image, cv::COLOR_RGB2BGR);
    cv::imwrite(folder / fmt::format("{}.png", i), image);
  }
}

std::ptrdiff_t count_files(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

TEST(CameraThreads, GivesAFoldersImagesInOrder) {
  const Folder folder;
  const std::vector<Array> frames = uneven_frames(20);
  save_frames(frames, folder);
  for (const int threads : {1, 4}) EXPECT_TRUE(read_camera(folder.path(), {{"threads", threads}}) == frames) << threads;
}

TEST(CameraThreads, ADamagedImageFailsItsOwnFrameAndNoEarlierOne) {
  const Folder folder;
  save_frames(uneven_frames(12), folder);
  folder.write("6.png", "damaged");
  folder.write("7.png", "");
  const std::string error = error_of<InputError>([&] { read_camera(folder.path(), {{"threads", 4}}); });
  EXPECT_CONTAINS(error, "frame 6: cannot read " + (folder / "6.png").string());
  EXPECT_EQ(read_camera(folder.path(), {{"threads", 4}}, {.frames = 6}).size(), 6);
}

TEST(LoggerThreads, WritesEveryFrameUnderItsNumber) {
  const std::vector<Array> frames = uneven_frames(20);
  for (const int threads : {1, 4}) {
    const Folder folder;
    feed({{"type", "logger"}, {"path", "%d.png"}, {"threads", threads}}, frames, folder.path());
    ASSERT_EQ(count_files(folder.path()), 20);
    for (int i = 0; i < 20; ++i) EXPECT_TRUE(to_array(cv::imread(folder / fmt::format("{}.png", i))) == frames[i]) << i;
  }
}

TEST(LoggerThreads, AFailureNamesItsFrameAndNoLaterFileAppears) {
  for (const auto& [threads, count] : {std::pair{1, 20}, {4, 20}, {4, 6}}) {
    const Folder folder;
    fs::create_directory(folder / "5.png");
    const std::string error = error_of([&, threads = threads, count = count] {
      feed({{"type", "logger"}, {"path", "%d.png"}, {"threads", threads}}, uneven_frames(count), folder.path());
    });
    EXPECT_CONTAINS(error, "frame 5");
    EXPECT_CONTAINS(error, "cannot write " + (folder / "5.png").string());
    EXPECT_EQ(count_files(folder.path()), 6);
  }
}

TEST(LoggerThreads, AFileDoesNotWaitForTheNextFrame) {
  const Folder folder;
  System system;
  system.add("source", "app_source").set("format", "rgb8");
  system.add("log", "logger").input("frame", "source.frame").set("path", "%d.png").set("threads", 4);
  Pipeline pipeline(system, {.out = folder.path()});
  for (const Array& frame : uneven_frames(3)) pipeline.push("source", View::of(frame));
  for (int tries = 0; tries < 6000 && !fs::exists(folder / "2.png"); ++tries) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  EXPECT_EQ(count_files(folder.path()), 3);
}

}  // namespace
}  // namespace sluice::test
