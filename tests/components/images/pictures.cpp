#include "tests/components/images/pictures.hpp"

#include <opencv2/imgcodecs.hpp>

namespace sluice::test {
namespace {

/// By OpenCV's number for a depth. It has no u32.
const std::vector<std::string> depth_names{"u8", "i8", "u16", "i16", "i32", "f32", "f64"};

int mat_type_of(const ElementType& type) {
  const std::string name = type.scalar.name() == "u32" ? "i32" : type.scalar.name();
  return CV_MAKETYPE(static_cast<int>(std::ranges::find(depth_names, name) - depth_names.begin()), type.channels);
}

ElementType type_named(const std::string& name) { return ElementType::parse(name).value_or(ElementType()); }

Array to_array(const cv::Mat& mat, const std::string& type) {
  const cv::Mat whole = mat.clone();
  const ElementType own{type_named(depth_names.at(mat.depth())).scalar, mat.channels()};
  return {type.empty() ? own : type_named(type),
          Shape::image(mat.cols, mat.rows),
          {whole.ptr<std::byte>(), whole.ptr<std::byte>() + whole.total() * whole.elemSize()}};
}

cv::Mat to_mat(const Array& array) {
  cv::Mat mat(static_cast<int>(array.shape.height), static_cast<int>(array.shape.width), mat_type_of(array.type));
  std::ranges::copy(array.bytes, reinterpret_cast<std::byte*>(mat.data));
  return mat;
}

std::vector<cv::Mat> read_photographs() {
  std::vector<cv::Mat> photographs;
  if (small() || data_folder().empty()) return photographs;
  std::vector<std::string> paths;
  cv::glob(data_folder() / "buoys/photos/*", paths);
  for (std::size_t i = 0; i < paths.size(); i += 20) photographs.push_back(cv::imread(paths[i]));
  photographs.push_back(cv::imread(data_folder() / "images/Landscape_6.jpg")(cv::Rect(300, 200, 641, 483)));
  return photographs;
}

}  // namespace

cv::Mat noise(cv::Size size, const std::string& type) {
  cv::Mat mat(size, mat_type_of(type_named(type)));
  const ScalarType sample = type_named(type).scalar;
  const double span = sample.is_float() ? 2 : std::ldexp(1, std::min(sample.bits, 24));
  const double least = sample.kind == ScalarType::Kind::unsigned_integer ? 0 : -span / 2;
  static cv::RNG random(1);
  random.fill(mat, cv::RNG::UNIFORM, cv::Scalar::all(least), cv::Scalar::all(least + span));
  return mat;
}

std::vector<cv::Mat> pictures(const std::string& type) {
  std::vector<cv::Size> sizes{{1, 1}, {1, 7}, {7, 1}, {2, 3}, {3, 3}, {6, 6}, {11, 7}, {38, 9}};
  if (!small()) sizes.insert(sizes.end(), {{2054, 6}, {131, 67}, {192, 96}});
  std::vector<cv::Mat> all;
  all.reserve(sizes.size());
  for (const cv::Size& size : sizes) all.push_back(noise(size, type));

  static const std::vector<cv::Mat> photographs = read_photographs();
  const int depth = all[0].depth();
  for (const cv::Mat& photograph : photographs) {
    std::vector<cv::Mat> planes;
    cv::split(photograph, planes);
    planes.resize(all[0].channels(), planes[0]);
    cv::Mat merged;
    cv::merge(planes, merged);
    merged.convertTo(all.emplace_back(), depth, depth == CV_8U ? 1 : depth == CV_32F ? 1.0 / 255 : 127);
  }
  return all;
}

std::vector<Mats> apply_to_mats(const std::string& keys, const std::vector<Mats>& frames, const std::string& type,
                                const std::string& memory) {
  std::vector<Ports> given;
  for (const Mats& mats : frames) {
    Ports& ports = given.emplace_back();
    for (const auto& [port, mat] : mats) ports[port] = to_array(mat, port == "frame" ? type : "");
  }
  std::vector<Mats> results;
  for (const Ports& ports : apply_frames(Value::parse("{" + keys + "}").as_table(), given, memory)) {
    Mats& mats = results.emplace_back();
    for (const auto& [port, array] : ports) mats[port] = to_mat(array);
  }
  return results;
}

::testing::AssertionResult is_near(const cv::Mat& found, const cv::Mat& expected, double distance) {
  if (found.size() != expected.size() || found.type() != expected.type()) {
    return ::testing::AssertionFailure() << cv::typeToString(found.type()) << found.size() << " and not "
                                         << cv::typeToString(expected.type()) << expected.size();
  }
  if (!cv::checkRange(found)) return ::testing::AssertionFailure() << "not finite, at " << found.size();
  const double worst = found.empty() ? 0 : cv::norm(found, expected, cv::NORM_INF);
  if (worst <= distance) return ::testing::AssertionSuccess();
  return ::testing::AssertionFailure() << "off by " << worst << " at " << found.size();
}

}  // namespace sluice::test
