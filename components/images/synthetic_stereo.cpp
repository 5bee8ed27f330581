// Two parallel cameras that see a mottled disc pass in front of a mottled wall. A camera's focal length is the frame's
// width, and its axis goes through (width / 2, height / 2).
#include <cmath>
#include <sluice/component.hpp>

#include "components/images/images.hpp"

namespace sluice::images {
namespace {

struct ScenePoint {
  double x, y;
};

double brightness_of_cell(std::int64_t column, std::int64_t row, std::uint64_t surface) {
  std::uint64_t bits = (column * 0x9E3779B97F4A7C15 ^ row * 0xC2B2AE3D27D4EB4F) + surface;
  bits = (bits ^ bits >> 31) * 0xBF58476D1CE4E5B9;
  bits = (bits ^ bits >> 29) * 0x94D049BB133111EB;
  return static_cast<double>(bits >> 56) / 255;
}

/// From 0 to 1, and smooth enough to survive halving.
double mottle(ScenePoint point, std::uint64_t surface) {
  constexpr double cell = 6;
  const double left = std::floor(point.x / cell), top = std::floor(point.y / cell);
  const double across = point.x / cell - left, down = point.y / cell - top;
  const auto along = [&](double row) {
    const auto at = [&](double column) { return brightness_of_cell(std::lrint(column), std::lrint(row), surface); };
    return at(left) * (1 - across) + at(left + 1) * across;
  };
  return along(top) * (1 - down) + along(top + 1) * down;
}

/// For each pixel, where a camera with no distortion would have seen the same thing.
std::vector<ScenePoint> ideal_points(int width, int height, double k1) {
  constexpr int refinements = 20;
  std::vector<ScenePoint> points;
  for (int row = 0; row < height; ++row) {
    for (int column = 0; column < width; ++column) {
      const double x = column - width / 2.0, y = row - height / 2.0, square = (x * x + y * y) / width / width;
      double factor = 1;
      for (int i = 0; i < refinements; ++i) factor = 1 / std::max(1 + k1 * square * factor * factor, 0.5);
      points.push_back({width / 2.0 + x * factor, height / 2.0 + y * factor});
    }
  }
  return points;
}

class SyntheticStereo : public HostComponent {
  Output<gray8> left{this, "left"}, right{this, "right"};
  Parameter<int> width{this, "width", 640, "Pixels; even", {2, 8192}};
  Parameter<int> height{this, "height", 480, "Likewise", {2, 8192}};
  Parameter<std::uint64_t> count{this, "count", 10, "How many pairs"};
  Parameter<double> near{this, "near", 48, "The disc's disparity, in pixels", {0, 8192}};
  Parameter<double> far{this, "far", 16, "The wall's", {0, 8192}};
  Parameter<std::array<double, 2>> distortion{this, "distortion", {-0.2, -0.1}, "Each lens's k1", {-0.3, 0.3}};
  std::array<std::vector<ScenePoint>, 2> ideal_;

  void configure() override {
    if (width % 2 != 0 || height % 2 != 0) throw InputError("NV12 has an even width and height");
    for (OutputPort* eye : outputs()) eye->resize(Shape::image(*width, *height * 3 / 2));
    declare_frames(count);
  }

  void start() override {
    for (std::size_t eye = 0; eye < 2; ++eye) ideal_.at(eye) = ideal_points(width, height, distortion->at(eye));
  }

  /// In the left image the disc's centre starts in the middle, and moves a 100th of the width a frame for 20 frames.
  void draw(const Output<gray8>& eye, std::size_t side) const {
    const auto step = static_cast<double>(frame_info().index % 20);
    const ScenePoint centre{width * (0.5 + step / 100), height / 2.0};
    const double radius = height / 5.0, baseline = static_cast<double>(side);
    for (int y = 0; y < height; ++y) {
      for (int x = 0; x < width; ++x) {
        const ScenePoint seen = ideal_.at(side)[y * width + x];
        const ScenePoint on_disc{seen.x + baseline * near - centre.x, seen.y - centre.y};
        const bool is_disc = on_disc.x * on_disc.x + on_disc.y * on_disc.y <= radius * radius;
        const double shade = is_disc ? mottle(on_disc, 1) : mottle({seen.x + baseline * far, seen.y}, 2);
        eye.at(x, y) = static_cast<gray8>(40 + 170 * shade);
        const bool is_v = x % 2 == 1;
        if (y % 2 == 0) eye.at(x, height + y / 2) = is_disc == is_v ? 150 : 110;
      }
    }
  }

  void run() override {
    constexpr std::int64_t frame_ns = 40'000'000;
    if (frame_info().index >= count) return end_stream();
    draw(left, 0);
    draw(right, 1);
    stamp(static_cast<std::int64_t>(frame_info().index + 1) * frame_ns);
  }
};

}  // namespace

void add_synthetic_stereo(Registry& registry) {
  registry.add<SyntheticStereo>("synthetic_stereo", "Draws NV12 pairs of a scene whose depth is known");
}

}  // namespace sluice::images
