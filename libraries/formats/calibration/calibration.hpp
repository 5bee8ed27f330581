// A camera's calibration, as OpenCV's FileStorage and ROS save it.
#pragma once

#include <array>
#include <filesystem>
#include <sluice/types.hpp>

namespace sluice::calibration {

using Matrix = std::array<std::array<double, 3>, 3>;

struct Camera {
  Shape size{};  ///< Unknown if the file does not say
  Matrix matrix{};
  std::array<double, 12> distortion{};  ///< In OpenCV's order
  bool is_fisheye = false;
  bool may_be_fisheye = false;  ///< The file does not say, and its coefficients would fit one
  Matrix pixels_to_rays{};      ///< From the undistorted and rectified image, into the camera's own axes
};

/// Throws an InputError that names the file, and the line where there is one.
Camera read_camera(const std::filesystem::path& path);

}  // namespace sluice::calibration
