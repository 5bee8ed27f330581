#include <sluice/component.hpp>

#include "components/vision/frames/pacer.hpp"
#include "components/vision/underwater_scene.hpp"
#include "components/vision/vision.hpp"

namespace sluice::vision {
namespace {

class SyntheticCamera : public HostComponent {
  Output<rgb8> frame{this, "frame"};
  Parameter<int> width{this, "width", 640, "Pixels", {1, Shape::max_side}};
  Parameter<int> height{this, "height", 480, "Pixels", {1, Shape::max_side}};
  Parameter<std::uint64_t> count{this, "count", 100, "How many frames"};
  Parameter<std::uint64_t> seed{this, "seed", 0, "Picks the noise"};
  Parameter<bool> still{this, "still", false, "Repeat the first frame, written once per buffer, for measuring"};
  Parameter<double> fps{this, "fps", 0, "Frames a second; 0 is as fast as they are taken", {.min = 0}};
  std::vector<rgb8> first;  ///< If still
  Pacer pacer;

  void configure() override {
    frame.resize(Shape::image(*width, *height));
    declare_frames(count);
    declare_paced(fps);
  }

  void start() override {
    if (!still) return;
    first.resize(static_cast<std::size_t>(width) * height);
    draw_underwater_scene(first.data(), width, height, 0, seed);
  }

  void run() override {
    if (frame_info().index >= count || !pacer.wait(fps)) return end_stream();
    if (first.empty()) return draw_underwater_scene(frame.data(), width, height, frame_info().index, seed);
    if (frame.is_fresh()) std::ranges::copy(first, frame.begin());
  }

  void interrupt() override { pacer.cancel(); }
};

}  // namespace

void add_synthetic_camera(Registry& registry) {
  registry.add<SyntheticCamera>("synthetic_camera", "Draws a red buoy that moves in noisy water");
}

}  // namespace sluice::vision
