#include "components/images/lens.hpp"

#include <cmath>

namespace sluice::images {
namespace {

using calibration::Camera;

/// On the plane one unit in front of the camera.
struct Point {
  double x, y;
};

Point through_pinhole(const Camera& camera, Point ideal) {
  const auto& [k1, k2, p1, p2, k3, k4, k5, k6, s1, s2, s3, s4] = camera.distortion;
  const auto [x, y] = ideal;
  const double r2 = x * x + y * y;
  const double radial = (1 + ((k3 * r2 + k2) * r2 + k1) * r2) / (1 + ((k6 * r2 + k5) * r2 + k4) * r2);
  return {x * radial + 2 * p1 * x * y + p2 * (r2 + 2 * x * x) + (s1 + s2 * r2) * r2,
          y * radial + 2 * p2 * x * y + p1 * (r2 + 2 * y * y) + (s3 + s4 * r2) * r2};
}

Point through_fisheye(const Camera& camera, Point ideal) {
  const auto& k = camera.distortion;
  const double radius = std::sqrt(ideal.x * ideal.x + ideal.y * ideal.y), angle = std::atan(radius),
               square = angle * angle;
  const double bent = angle * (1 + (((k[3] * square + k[2]) * square + k[1]) * square + k[0]) * square);
  const double factor = radius == 0 ? 1 : bent / radius;
  return {ideal.x * factor, ideal.y * factor};
}

constexpr std::int32_t far_outside = -1'000'000;

std::int32_t in_32nds(double pixels) {
  return std::abs(pixels) < 2 * Shape::max_side ? static_cast<std::int32_t>(std::lrint(32 * pixels)) : far_outside;
}

}  // namespace

std::vector<Place> distorted_places(const Camera& camera, const Shape& size) {
  const calibration::Matrix &rays = camera.pixels_to_rays, &pixels = camera.matrix;
  std::vector<Place> places;
  places.reserve(size.count());
  for (std::size_t y = 0; y < size.height; ++y) {
    for (std::size_t x = 0; x < size.width; ++x) {
      const auto along = [&](int axis) { return rays[axis][0] * x + rays[axis][1] * y + rays[axis][2]; };
      const Point ideal{along(0) / along(2), along(1) / along(2)};
      const Point seen = camera.is_fisheye ? through_fisheye(camera, ideal) : through_pinhole(camera, ideal);
      const Place place{in_32nds(pixels[0][0] * seen.x + pixels[0][2]), in_32nds(pixels[1][1] * seen.y + pixels[1][2])};
      places.push_back(along(2) > 0 ? place : Place{far_outside, far_outside});
    }
  }
  return places;
}

}  // namespace sluice::images
