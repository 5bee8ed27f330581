#include <opencv2/imgproc.hpp>

#include "components/vision/frames/requirements.hpp"
#include "components/vision/opencv/module.hpp"

namespace sluice::vision {
namespace {

class TargetMarker : public HostComponent {
  InputPort frame{this, "frame"};
  Input<std::int32_t> target{this, "target"};
  OutputPort marked{this, "frame", like(frame)};

  void configure() override { require_color(frame); }

  void run() override {
    require_image(frame);
    if (target.count() != 4) throw InputError("'target' takes x, y, width and height, as vision_manager gives them");
    std::ranges::copy(frame.bytes(), marked.bytes().begin());
    const int extent = std::min<int>(std::max(target[2], target[3]), Shape::max_side);
    if (extent <= 0) return;

    // White on black shows against any water, and in either channel order.
    cv::Mat image = as_mat(marked);
    const int line = std::max(1, image.cols / 320), radius = extent * 3 / 4 + 4 * line;
    cv::circle(image, {target[0], target[1]}, radius, cv::Scalar::all(0), 3 * line);
    cv::circle(image, {target[0], target[1]}, radius, cv::Scalar::all(255), line);
  }
};

}  // namespace

void add_target_marker(Registry& registry) {
  registry.add<TargetMarker>("target_marker", "Draws a ring around vision_manager's target");
}

}  // namespace sluice::vision
