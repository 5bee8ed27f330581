#pragma once

#include "libraries/formats/calibration/calibration.hpp"

namespace sluice::images {

/// In 32nds of a pixel, as remap.cl takes it.
struct Place {
  std::int32_t x, y;
};

/// For each pixel of the undistorted image, where the camera saw it.
std::vector<Place> distorted_places(const calibration::Camera& camera, const Shape& size);

}  // namespace sluice::images
