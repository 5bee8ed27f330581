// Each operation from one image to another, beside OpenCV.
#include <fmt/format.h>

#include <opencv2/calib3d.hpp>

#include "tests/components/images/pictures.hpp"

namespace sluice::test {
namespace {

using cv::Mat;
/// Leaves the result empty for a size that the operation does not take.
using Oracle = std::function<void(const Mat& frame, Mat& result)>;

struct Case {
  std::string type, keys;
  Oracle oracle;
  double distance = 0;
  std::string port = "frame";
};

std::ostream& operator<<(std::ostream& out, const Case& one) { return out << one.type << ": " << one.keys; }

constexpr double float_distance = 2e-6;

Case colors(const std::string& type, const std::string& from, const std::string& to, int code, double distance = 0) {
  const auto oracle = [=](const Mat& frame, Mat& result) {
    const bool is_bayer = from.starts_with("bayer"),
               is_yuv = !is_bayer && from.size() == 4 && from != "auto" && from != "hsv8";
    if (is_bayer && std::min(frame.cols, frame.rows) < 3) return;
    if (is_yuv && (frame.cols % 2 != 0 || (frame.channels() == 1 && frame.rows % 3 != 0))) return;
    cv::cvtColor(frame, result, code);
  };
  return {type, fmt::format("type = 'convert', from = '{}', to = '{}'", from, to), oracle, distance};
}

Case samples(const std::string& type, const std::string& keys, int depth, double scale = 1, double offset = 0) {
  return {type, "type = 'convert', " + keys,
          [=](const Mat& frame, Mat& result) { frame.convertTo(result, depth, scale, offset); }};
}

Case sized(const std::string& type, const std::string& method, cv::Size size, int flag, double distance = 0) {
  return {type, fmt::format("type = 'resize', method = '{}', width = {}, height = {}", method, size.width, size.height),
          [=](const Mat& frame, Mat& result) { cv::resize(frame, result, size, 0, 0, flag); }, distance};
}

Case scaled(const std::string& type, const std::string& method, double scale, int flag, double distance = 0) {
  const auto oracle = [=](const Mat& frame, Mat& result) {
    if (cvRound(std::min(frame.cols, frame.rows) * scale) != 0) cv::resize(frame, result, {}, scale, scale, flag);
  };
  return {type, fmt::format("type = 'resize', method = '{}', scale = {}", method, scale), oracle, distance};
}

/// OpenCV 4 rounds its step, and so is off at some sizes. This is the pixel under the centre, as in OpenCV 5.
Case nearest(const std::string& type, cv::Size size) {
  Case one = sized(type, "nearest", size, 0);
  one.oracle = [size](const Mat& frame, Mat& result) {
    Mat places(size, CV_16SC2);
    const auto under = [](int at, int from, int to) { return static_cast<short>((at + 0.5) * from / to); };
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x)
        places.at<cv::Vec2s>(y, x) = {under(x, frame.cols, size.width), under(y, frame.rows, size.height)};
    }
    cv::remap(frame, result, places, {}, cv::INTER_NEAREST);
  };
  return one;
}

Case gaussian(const std::string& type, int size, double sigma = 0, double distance = 0) {
  return {type, fmt::format("type = 'blur', size = {}, sigma = {}", size, sigma),
          [=](const Mat& frame, Mat& result) {
            cv::GaussianBlur(frame, result, {size, size}, sigma);
          },
          distance};
}

Case box(const std::string& type, int size, double distance = 0) {
  return {type, fmt::format("type = 'blur', method = 'box', size = {}", size),
          [=](const Mat& frame, Mat& result) {
            cv::blur(frame, result, {size, size});
          },
          distance};
}

Case median(const std::string& type, int size) {
  return {type, fmt::format("type = 'blur', method = 'median', size = {}", size),
          [=](const Mat& frame, Mat& result) { cv::medianBlur(frame, result, size); }};
}

Case sobel(const std::string& type, int size, const std::string& port, double distance = 0) {
  const auto oracle = [=](const Mat& frame, Mat& result) {
    cv::Sobel(frame, result, frame.depth() == CV_8U ? CV_16S : CV_32F, port == "dx" ? 1 : 0, port == "dy" ? 1 : 0,
              size);
  };
  return {type, fmt::format("type = 'sobel', size = {}", size), oracle, distance, port};
}

Case threshold(const std::string& type, double level) {
  const auto oracle = [=](const Mat& frame, Mat& result) {
    Mat values;
    frame.convertTo(values, CV_32F);
    cv::threshold(values, values, level, 255, cv::THRESH_BINARY);
    values.convertTo(result, CV_8U);
  };
  return {type, fmt::format("type = 'threshold', level = {}", level), oracle};
}

Case morphology(const std::string& type, const std::string& operation, int size, int code) {
  return {type, fmt::format("type = 'morphology', operation = '{}', size = {}", operation, size),
          [=](const Mat& frame, Mat& result) { cv::morphologyEx(frame, result, code, Mat::ones(size, size, CV_8U)); }};
}

Case flipped(const std::string& type, const std::string& axis, int code) {
  return {type, fmt::format("type = 'flip', axis = '{}'", axis),
          [=](const Mat& frame, Mat& result) { cv::flip(frame, result, code); }};
}

Case turned(const std::string& type, int turns, int code) {
  return {type, fmt::format("type = 'rotate', turns = {}", turns),
          [=](const Mat& frame, Mat& result) { cv::rotate(frame, result, code); }};
}

Case cropped(const std::string& type) {
  return {type, "type = 'crop', box = [2, 1, 4, 5]", [](const Mat& frame, Mat& result) {
            if (frame.cols >= 6 && frame.rows >= 6) result = frame(cv::Rect(2, 1, 4, 5));
          }};
}

std::vector<Case> one_of_each_function() {
  return {colors("u8", "nv12", "bgr8", cv::COLOR_YUV2BGR_NV12),
          colors("u8", "bayer_grbg", "rgb8", cv::COLOR_BayerGB2RGB),
          colors("bgr8", "auto", "hsv8", cv::COLOR_BGR2HSV),
          sized("u8", "linear", {19, 3}, cv::INTER_LINEAR_EXACT),
          scaled("u8", "area", 0.4, cv::INTER_AREA, 1),
          turned("rgb8", 1, cv::ROTATE_90_CLOCKWISE),
          gaussian("u8", 7),
          median("u8", 3),
          sobel("u8", 3, "dy"),
          morphology("u8", "open", 4, cv::MORPH_OPEN)};
}

std::vector<Case> conversions() {
  return {colors("u8", "nv12", "gray8", cv::COLOR_YUV2GRAY_NV12),
          colors("u8", "nv21", "rgba8", cv::COLOR_YUV2RGBA_NV21),
          colors("u8", "i420", "rgb8", cv::COLOR_YUV2RGB_I420),
          colors("u8", "yv12", "rgb8", cv::COLOR_YUV2RGB_YV12),
          colors("u8x2", "yuyv", "rgb8", cv::COLOR_YUV2RGB_YUYV),
          colors("u8x2", "yvyu", "rgb8", cv::COLOR_YUV2RGB_YVYU),
          colors("u8x2", "uyvy", "bgr8", cv::COLOR_YUV2BGR_UYVY),
          colors("u8x2", "uyvy", "gray8", cv::COLOR_YUV2GRAY_UYVY),
          colors("u16", "bayer_rggb", "rgb16", cv::COLOR_BayerBG2RGB),
          colors("u8", "bayer_bggr", "gray8", cv::COLOR_BayerRG2GRAY, 2),
          colors("u8", "bayer_gbrg", "bgr8", cv::COLOR_BayerGR2BGR),
          colors("rgb8", "auto", "gray8", cv::COLOR_RGB2GRAY),
          colors("bgra16", "auto", "gray16", cv::COLOR_BGRA2GRAY),
          colors("u8x4", "bgr", "rgb8", cv::COLOR_BGRA2RGB),
          colors("u8", "auto", "bgra8", cv::COLOR_GRAY2BGRA),
          colors("u8x3", "hsv8", "rgb8", cv::COLOR_HSV2RGB, 1),
          samples("rgb8", "to = 'f32'", CV_32F),
          samples("i16", "to = 'gray8'", CV_8U),
          samples("u16", "to = 'gray8', scale = 0.00390625", CV_8U, 1.0 / 256),
          samples("f32", "to = 'i16', scale = 65536, offset = 0.5", CV_16S, 65536, 0.5)};
}

std::vector<Case> geometry() {
  return {sized("rgb8", "linear", {96, 48}, cv::INTER_LINEAR_EXACT),
          scaled("u16", "linear", 1.7, cv::INTER_LINEAR_EXACT),
          scaled("f32", "linear", 0.75, cv::INTER_LINEAR, 5e-4),
          scaled("u8", "linear", 0.5, cv::INTER_LINEAR_EXACT),
          scaled("bgr8", "area", 0.5, cv::INTER_AREA),
          sized("rgba8", "area", {96, 48}, cv::INTER_AREA, 1),
          nearest("rgb8", {37, 12}),
          cropped("f32x3"),
          flipped("u8", "horizontal", 1),
          flipped("rgb16", "vertical", 0),
          flipped("f64", "both", -1),
          turned("u16", 2, cv::ROTATE_180),
          turned("u8", -1, cv::ROTATE_90_COUNTERCLOCKWISE)};
}

std::vector<Case> filters() {
  return {gaussian("rgb8", 3),
          gaussian("u8", 5),
          gaussian("u8", 9),
          gaussian("u8", 15),
          gaussian("u16", 5, 1.3),
          gaussian("i16", 3, 0, 1),
          gaussian("f32", 5, 0, float_distance),
          box("u8", 5),
          box("u16", 4, 1),
          box("f32", 3, float_distance),
          median("u8", 5),
          median("f32", 3),
          median("rgb8", 7),
          sobel("u8", 5, "dx"),
          sobel("u16", 3, "dx"),
          sobel("f32", 3, "dy", float_distance),
          threshold("rgb8", 127.5),
          threshold("u8", -1),
          threshold("u8", 300),
          threshold("i16", -3.5),
          threshold("f32", 0.25),
          morphology("rgb8", "erode", 3, cv::MORPH_ERODE),
          morphology("f32", "dilate", 5, cv::MORPH_DILATE),
          morphology("u16", "close", 3, cv::MORPH_CLOSE)};
}

std::vector<Case> in_the_loop_for_pixels() {
  std::vector<Case> cases = one_of_each_function();
  for (Case& one : cases) one.keys += ", loops = 'pixels'";
  return cases;
}

class Operation : public ::testing::TestWithParam<Case> {};

TEST_P(Operation, EqualsOpenCVAtEverySizeInEveryMode) {
  const auto& [type, keys, oracle, distance, port] = GetParam();
  std::vector<Mats> frames;
  std::vector<Mat> expected;
  for (const Mat& picture : pictures(type)) {
    Mat result;
    oracle(picture, result);
    if (result.empty()) continue;
    frames.push_back({{"frame", picture}});
    expected.push_back(result);
  }
  ASSERT_GE(frames.size(), 3U);
  for (const std::string& memory : modes()) {
    const std::vector<Mats> found = apply_to_mats(keys, frames, type, memory);
    ASSERT_EQ(found.size(), frames.size());
    for (std::size_t i = 0; i < found.size(); ++i)
      ASSERT_TRUE(is_near(found[i].at(port), expected[i], distance))
          << memory << ", from " << frames[i]["frame"].size();
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Operation, ::testing::ValuesIn(one_of_each_function()));
INSTANTIATE_TEST_SUITE_P(WiderConversions, Operation, ::testing::ValuesIn(conversions()));
INSTANTIATE_TEST_SUITE_P(WiderGeometry, Operation, ::testing::ValuesIn(geometry()));
INSTANTIATE_TEST_SUITE_P(WiderFilters, Operation, ::testing::ValuesIn(filters()));
INSTANTIATE_TEST_SUITE_P(WiderLoops, Operation, ::testing::ValuesIn(in_the_loop_for_pixels()));

void expect_remap(const std::string& type, const std::string& method, int flag, double distance) {
  std::vector<Mats> frames;
  for (const Mat& picture : pictures(type)) {
    const cv::Size size(picture.rows + 2, std::min(picture.cols, 40));
    Mat map_x = (noise(size, "f32") * 0.6 + 0.5) * (picture.cols + 1),
        map_y = (noise(size, "f32") * 0.6 + 0.5) * (picture.rows + 1);
    map_x.at<float>(0, 0) = std::numeric_limits<float>::quiet_NaN();
    map_y.at<float>(0, 1) = 1e30F;
    frames.push_back({{"frame", picture}, {"map_x", map_x}, {"map_y", map_y}});
  }
  const std::vector<Mats> found = apply_to_mats("type = 'remap', method = '" + method + "'", frames, type);
  for (std::size_t i = 0; i < frames.size(); ++i) {
    Mat expected;
    cv::remap(frames[i]["frame"], expected, frames[i]["map_x"], frames[i]["map_y"], flag);
    EXPECT_TRUE(is_near(found.at(i).at("frame"), expected, distance)) << type << " " << method;
  }
}

TEST(Remap, EqualsOpenCVAlsoOutsideTheFrame) { expect_remap("u8", "linear", cv::INTER_LINEAR, 0); }

TEST(WiderRemap, EqualsOpenCVForOtherTypes) {
  expect_remap("rgb8", "nearest", cv::INTER_NEAREST, 0);
  expect_remap("u16", "linear", cv::INTER_LINEAR, 1);
  expect_remap("f32", "linear", cv::INTER_LINEAR, float_distance);
}

class WiderUndistort : public ::testing::Test {
 protected:
  /// A place that lies on the border between two 32nds of a pixel may go either way.
  void expect_like(const fs::path& file, const Mat& expected) const {
    const Mat found =
        apply_to_mats(fmt::format("type = 'undistort', calibration = '{}'", file.string()), {{{"frame", frame}}})
            .at(0)
            .at("frame");
    ASSERT_TRUE(is_near(found, expected, 16)) << file;
    EXPECT_LE(cv::countNonZero(found != expected), frame.total() / 1000) << file;
    EXPECT_GT(cv::countNonZero(found), frame.total() / 2) << file;
  }

  Folder folder;
  Mat frame = noise({161, 119}, "u8");
  cv::Matx33d camera{150.5, 0, 79.3, 0, 148.25, 61.7, 0, 0, 1};
};

TEST_F(WiderUndistort, EqualsOpenCVFromEachFormatThatItSaves) {
  const std::vector<double> all{-0.31,  0.12,  0.003, -0.002, -0.02, 0.05, 0.01,
                                -0.004, 0.001, 0.002, -0.003, 0.001, 0,    0};
  for (const auto& [name, count] : {std::pair("a.yml", 5), {"b.xml", 8}, {"c.json", 14}}) {
    const Mat distortion = Mat(all, true).rowRange(0, count);
    cv::FileStorage file(folder / name, cv::FileStorage::WRITE);
    file << "calibration_time"
         << "Mon Jan  5 10:00:00 2026"
         << "image_width" << frame.cols << "image_height" << frame.rows;
    file.writeComment("flags: +fix_aspectRatio");
    file << "camera_matrix" << Mat(camera) << "distortion_coefficients" << distortion;
    file.release();
    Mat expected;
    cv::undistort(frame, expected, camera, distortion);
    expect_like(folder / name, expected);
  }
}

TEST_F(WiderUndistort, RectifiesAsRosDoes) {
  cv::Matx33d rotation;
  cv::Rodrigues(cv::Vec3d(0.02, -0.05, 0.01), rotation);
  const cv::Matx34d projection{130, 0, 82, -15.6, 0, 130, 58, 0, 0, 0, 1, 0};
  const cv::Vec4d distortion(-0.05, 0.02, 0.004, -0.003);
  for (const std::string model : {"plumb_bob", "equidistant"}) {
    const auto matrix = [](const auto& numbers) {
      return fmt::format("\n  rows: {}\n  cols: {}\n  data: [{}]", numbers.rows, numbers.cols,
                         fmt::join(numbers.val, ", "));
    };
    const fs::path file = folder.write(
        model + ".yaml",
        fmt::format(
            "image_width: 161\nimage_height: 119\ncamera_matrix:{}\ndistortion_model: {}\ndistortion_coefficients:{}\n"
            "rectification_matrix:{}\nprojection_matrix:{}\n",
            matrix(camera), model, matrix(distortion), matrix(rotation), matrix(projection)));
    Mat places, fractions, expected;
    if (model == "plumb_bob") {
      cv::initUndistortRectifyMap(camera, distortion, rotation, projection, frame.size(), CV_16SC2, places, fractions);
    } else {
      cv::fisheye::initUndistortRectifyMap(camera, distortion, rotation, projection, frame.size(), CV_16SC2, places,
                                           fractions);
    }
    cv::remap(frame, expected, places, fractions, cv::INTER_LINEAR);
    expect_like(file, expected);
  }
}

}  // namespace
}  // namespace sluice::test
