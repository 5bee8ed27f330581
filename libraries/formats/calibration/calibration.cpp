#include "libraries/formats/calibration/calibration.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <sluice/files.hpp>

#include "libraries/formats/calibration/entries.hpp"
#include "libraries/support/errors.hpp"

namespace sluice::calibration {
namespace {

using Names = std::vector<std::string>;

std::string lower_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](unsigned char letter) { return std::tolower(letter); });
  return text;
}

/// One key of the file, under whichever of its names it has. They are given in lower case.
class Field {
 public:
  Field(const std::multimap<std::string, Entry>& entries, const std::string& file, const Names& names)
      : place_(file), name_(names[0]) {
    for (const auto& [key, entry] : entries) {
      if (std::ranges::count(names, lower_case(key)) == 0) continue;
      if (words_) throw InputError(fmt::format("{}:{}: '{}' says again what '{}' says", file, entry.line, key, name_));
      words_ = entry.words;
      name_ = key;
      place_ = fmt::format("{}:{}", file, entry.line);
    }
  }

  bool is_given() const { return words_.has_value(); }
  std::string word() const { return words_ && !words_->empty() ? words_->front() : ""; }
  [[noreturn]] void refuse(const std::string& cause) const {
    throw InputError(fmt::format("{}: {} {}", place_, name_, cause));
  }

  std::vector<double> numbers(const std::vector<std::size_t>& counts) const {
    if (!words_) refuse("is missing; this should be one camera's calibration, as OpenCV or ROS saves it");
    std::vector<double> numbers;
    for (const std::string& word : *words_) {
      double& number = numbers.emplace_back();
      const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
      if (error != std::errc() || end != word.data() + word.size() || !std::isfinite(number))
        refuse(fmt::format("holds '{}', which is no finite number", word));
    }
    if (std::ranges::count(counts, numbers.size()) == 0)
      refuse(fmt::format("has {} numbers, and should have {}", numbers.size(), fmt::join(counts, " or ")));
    return numbers;
  }

  /// The first three columns of three rows.
  Matrix matrix(const std::vector<std::size_t>& counts = {9}) const {
    const std::vector<double> all = numbers(counts);
    Matrix matrix{};
    for (std::size_t row = 0; row < 3; ++row) std::copy_n(&all[row * all.size() / 3], 3, matrix[row].begin());
    return matrix;
  }

  Matrix camera_matrix(const std::vector<std::size_t>& counts = {9}) const {
    const Matrix found = matrix(counts);
    if (found[0][0] <= 0 || found[1][1] <= 0 || found[1][0] != 0 || found[2] != std::array<double, 3>{0, 0, 1})
      refuse("should be [fx, 0, cx; 0, fy, cy; 0, 0, 1], with focal lengths above 0");
    return found;
  }

  std::size_t side(std::size_t index = 0, std::size_t count = 1) const {
    const double pixels = numbers({count})[index];
    if (pixels < 1 || pixels > Shape::max_side || pixels != std::floor(pixels))
      refuse(fmt::format("should be a whole number from 1 to {}", Shape::max_side));
    return static_cast<std::size_t>(pixels);
  }

 private:
  std::string place_, name_;
  std::optional<std::vector<std::string>> words_;
};

Matrix product(const Matrix& a, const Matrix& b) {
  Matrix result{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) result[i][j] = a[i][0] * b[0][j] + a[i][1] * b[1][j] + a[i][2] * b[2][j];
  }
  return result;
}

double cofactor(const Matrix& m, int row, int column) {
  const int i = (row + 1) % 3, j = (row + 2) % 3, k = (column + 1) % 3, l = (column + 2) % 3;
  return m[i][k] * m[j][l] - m[i][l] * m[j][k];
}

double determinant(const Matrix& m) {
  return m[0][0] * cofactor(m, 0, 0) + m[0][1] * cofactor(m, 0, 1) + m[0][2] * cofactor(m, 0, 2);
}

Matrix inverse(const Matrix& m) {
  Matrix result{};
  for (int i = 0; i < 3; ++i) {
    for (int j = 0; j < 3; ++j) result[i][j] = cofactor(m, j, i) / determinant(m);
  }
  return result;
}

bool names_fisheye(const Field& model) {
  const std::string name = model.word();
  if (name == "equidistant" || name == "fisheye" || name == "1") return true;
  if (!model.is_given() || name == "plumb_bob" || name == "pinhole" || name == "rational_polynomial" || name == "0")
    return false;
  model.refuse(fmt::format("is '{}'; the known ones are plumb_bob, rational_polynomial and equidistant", name));
}

void read_distortion(const Field& field, const Field& model, Camera& camera) {
  std::vector<double> all = camera.is_fisheye ? field.numbers({4}) : field.numbers({4, 5, 8, 12, 14});
  if (all.size() == 14 && (all[12] != 0 || all[13] != 0))
    field.refuse("describes a tilted sensor, which is not supported");
  camera.may_be_fisheye = all.size() == 4 && !model.is_given();
  all.resize(camera.distortion.size());
  std::ranges::copy(all, camera.distortion.begin());
}

}  // namespace

Camera read_camera(const std::filesystem::path& path) {
  // OpenCV's sample saves every corner that it has seen beside the result.
  constexpr std::size_t max_bytes = 16 << 20;
  const auto entries = read_entries(read_text_file(path, max_bytes), path.string());
  const auto field = [&](const Names& names) { return Field(entries, path.string(), names); };

  Camera camera;
  camera.matrix = field({"camera_matrix", "cameramatrix", "k", "mtx"}).camera_matrix();
  const Field usual_model = field({"distortion_model", "fisheye_model"});
  const Field model = usual_model.is_given() ? usual_model : field({"camera_model"});
  camera.is_fisheye = names_fisheye(model);
  read_distortion(field({"distortion_coefficients", "distcoeffs", "dist_coeffs", "dist_coeff", "d", "dist"}), model,
                  camera);
  const Field width = field({"image_width", "width"}), height = field({"image_height", "height"});
  if (const Field both = field({"dim"}); both.is_given()) camera.size = Shape::image(both.side(0, 2), both.side(1, 2));
  if (width.is_given() || height.is_given()) camera.size = Shape::image(width.side(), height.side());

  // With no projection beside it, a bare R is more likely the camera's pose.
  const Field projection = field({"projection_matrix", "p"});
  const Field rotation = projection.is_given() ? field({"rectification_matrix", "r"}) : field({"rectification_matrix"});
  Matrix rays_to_pixels = projection.is_given() ? projection.camera_matrix({9, 12}) : camera.matrix;
  if (rotation.is_given()) {
    if (std::abs(determinant(rotation.matrix()) - 1) > 0.01) rotation.refuse("is no rotation");
    rays_to_pixels = product(rays_to_pixels, rotation.matrix());
  }
  camera.pixels_to_rays = inverse(rays_to_pixels);
  return camera;
}

}  // namespace sluice::calibration
