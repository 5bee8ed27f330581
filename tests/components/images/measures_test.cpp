// The operations that give counts, numbers, matches and lists, beside OpenCV.
#include <fmt/format.h>

#include <opencv2/calib3d.hpp>
#include <opencv2/features2d.hpp>

#include "tests/components/images/pictures.hpp"

namespace sluice::test {
namespace {

using cv::Mat;

std::vector<Mats> as_frames(const std::vector<Mat>& all) {
  std::vector<Mats> frames;
  frames.reserve(all.size());
  for (const Mat& picture : all) frames.push_back({{"frame", picture}});
  return frames;
}

void expect_histogram(const std::string& type, const std::string& keys, int bins, const std::vector<float>& range) {
  const std::vector<Mat> all = pictures(type);
  const std::vector<Mats> found = apply_to_mats("type = 'histogram'" + keys, as_frames(all));
  for (std::size_t i = 0; i < all.size(); ++i) {
    for (int channel = 0; channel < all[i].channels(); ++channel) {
      Mat expected, counts;
      cv::calcHist(std::vector{all[i]}, {channel}, {}, expected, {bins}, range);
      expected.convertTo(expected, CV_32S);
      cv::extractChannel(found.at(i).at("counts"), counts, channel);
      ASSERT_TRUE(is_near(counts, expected.t())) << type << keys << all[i].size();
    }
  }
}

TEST(Histogram, EqualsOpenCV) { expect_histogram("u8x3", "", 256, {0, 256}); }

TEST(WiderHistogram, EqualsOpenCVForOtherBinsAndTypes) {
  expect_histogram("u8", ", bins = 7, range = [10, 200], loops = 'pixels'", 7, {10, 200});
  expect_histogram("u16", ", bins = 1000", 1000, {0, 65536});
  expect_histogram("f32", ", bins = 16, range = [0, 0.5]", 16, {0, 0.5});
}

void expect_statistics(const std::string& type, const std::string& keys, bool has_mask, double distance) {
  std::vector<Mats> frames = as_frames(pictures(type));
  for (Mats& frame : frames) {
    if (!has_mask) break;
    frame["mask"] = noise(frame["frame"].size(), "u8") > 100;
    frame["mask"].at<uchar>(0, 0) = 1;
  }
  const std::vector<Mats> found = apply_to_mats("type = 'statistics'" + keys, frames);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    const Mat &frame = frames[i]["frame"], mask = has_mask ? frames[i]["mask"] : Mat(frame.size(), CV_8U, 1);
    EXPECT_EQ(found.at(i).at("count").at<int>(0), cv::countNonZero(mask));
    for (int channel = 0; channel < frame.channels(); ++channel) {
      Mat plane;
      cv::extractChannel(frame, plane, channel);
      plane.convertTo(plane, CV_64F);
      double least = 0, greatest = 0;
      cv::minMaxLoc(plane, &least, &greatest, nullptr, nullptr, mask);
      const cv::Moments moments = cv::moments(plane.setTo(0, mask == 0));
      const auto value = [&](const char* port) { return found[i].at(port).ptr<double>()[channel]; };
      SCOPED_TRACE(fmt::format("{} at {}x{}", type, frame.cols, frame.rows));
      EXPECT_EQ(value("least"), least);
      EXPECT_EQ(value("greatest"), greatest);
      EXPECT_NEAR(value("mean"), moments.m00 / cv::countNonZero(mask), distance);
      EXPECT_NEAR(value("centroid_x"), moments.m10 / moments.m00, 1e5 * distance);
      EXPECT_NEAR(value("centroid_y"), moments.m01 / moments.m00, 1e5 * distance);
    }
  }
}

TEST(Statistics, EqualOpenCVsUnderAMask) { expect_statistics("i16", "", true, 0); }

TEST(WiderStatistics, EqualOpenCVsForOtherTypes) {
  expect_statistics("u8x3", "", false, 0);
  expect_statistics("u16", ", loops = 'pixels'", true, 0);
  expect_statistics("f32", "", false, 1e-9);
}

TEST(WiderStatistics, AreNanWhereThereIsNoAnswer) {
  const float infinity = std::numeric_limits<float>::infinity(), tiny = std::numeric_limits<float>::denorm_min();
  const auto frame = [](float a, float b) { return Mats{{"frame", Mat(cv::Matx12f(a, b))}}; };
  const auto found = apply_to_mats("type = 'statistics'",
                                   {frame(0, 0), frame(-infinity, 1), frame(std::nanf(""), 1), frame(tiny, 2 * tiny)});
  const auto value = [&](int index, const char* port) { return found.at(index).at(port).at<double>(0); };
  EXPECT_EQ(value(0, "mean"), 0);
  EXPECT_TRUE(std::isnan(value(0, "centroid_x")));
  EXPECT_EQ(value(1, "least"), -infinity);
  EXPECT_TRUE(std::isnan(value(1, "mean")));
  EXPECT_TRUE(std::isnan(value(2, "least")));
  EXPECT_EQ(value(3, "mean"), 1.5 * tiny);
}

/// The right image is the left one moved, further in the lower half, with some noise.
Mats pair_from(const Mat& left) {
  Mat right = left.clone();
  for (int y = 0; y < left.rows; ++y) {
    const int shift = y < left.rows / 2 ? 3 : 14;
    left.row(y).colRange(shift, left.cols).copyTo(right.row(y).colRange(0, left.cols - shift));
  }
  return {{"left", left}, {"right", right + noise(left.size(), "u8") / 32}};
}

void expect_disparity(int disparities, int size, const std::string& keys) {
  std::vector<Mats> frames;
  std::vector<Mat> all = pictures("u8");
  all.push_back(noise({disparities + size + 5, size + 5}, "u8"));
  for (const Mat& picture : all) {
    if (picture.cols >= disparities + size && picture.rows > size) frames.push_back(pair_from(picture));
  }
  const auto found =
      apply_to_mats(fmt::format("type = 'disparity', disparities = {}, size = {}{}", disparities, size, keys), frames);
  int known = 0;
  for (std::size_t i = 0; i < frames.size(); ++i) {
    Mat expected;
    cv::StereoBM::create(disparities, size)->compute(frames[i]["left"], frames[i]["right"], expected);
    EXPECT_TRUE(is_near(found.at(i).at("frame"), expected)) << keys;
    known += cv::countNonZero(expected >= 0);
  }
  EXPECT_GT(known, 10);
}

TEST(Disparity, EqualsStereoBM) { expect_disparity(16, 5, ""); }

TEST(WiderDisparity, EqualsStereoBMForLargerBlocksAndInBothLoops) {
  expect_disparity(64, 21, "");
  expect_disparity(32, 9, ", loops = 'pixels'");
}

/// Row by row, as OpenCV finds them. Of more than `room`, the strongest.
std::vector<cv::KeyPoint> fast_corners(const Mat& picture, int level, std::size_t room) {
  std::vector<cv::KeyPoint> corners;
  cv::FAST(picture, corners, level);
  std::ranges::stable_sort(corners, std::greater(), &cv::KeyPoint::response);
  corners.resize(std::min(room, corners.size()));
  std::ranges::sort(corners, {}, [](const cv::KeyPoint& corner) { return std::pair(corner.pt.y, corner.pt.x); });
  return corners;
}

void expect_corners(int level, std::size_t room, const std::string& keys) {
  const std::vector<Mat> all = pictures("u8");
  const auto found =
      apply_to_mats(fmt::format("type = 'corners', level = {}, max_count = {}{}", level, room, keys), as_frames(all));
  std::size_t total = 0;
  for (std::size_t i = 0; i < all.size(); ++i) {
    const std::vector<cv::KeyPoint> corners = fast_corners(all[i], level, room);
    ASSERT_EQ(found.at(i).at("points").total(), corners.size()) << all[i].size();
    ASSERT_EQ(found[i].at("count").at<int>(0), std::ssize(corners));
    for (int n = 0; n < std::ssize(corners); ++n) {
      ASSERT_EQ(found[i].at("points").at<cv::Point>(n), cv::Point(corners[n].pt));
      ASSERT_EQ(found[i].at("scores").at<uchar>(n), corners[n].response);
    }
    total += corners.size();
  }
  EXPECT_GT(total, 5U);
}

TEST(Corners, AreFastsInItsOrder) { expect_corners(20, 20000, ""); }
TEST(Corners, KeepTheStrongestWhenThereAreTooMany) { expect_corners(5, 7, ""); }
TEST(WiderCorners, AreTheSameInTheLoopForPixels) { expect_corners(0, 1000, ", loops = 'pixels'"); }

}  // namespace
}  // namespace sluice::test
