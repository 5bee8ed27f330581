#include <fmt/format.h>

#include "components/vision/frames/requirements.hpp"
#include "components/vision/opencv/blobs.hpp"
#include "components/vision/opencv/module.hpp"
#include "libraries/support/frame_file.hpp"

namespace sluice::vision {
namespace {

std::string to_json(const Blob& blob) {
  return fmt::format(R"({{"x": {}, "y": {}, "size": {}, "width": {}, "height": {}, "roundness": {:.3f}}})", blob.x,
                     blob.y, blob.size, blob.width, blob.height, blob.roundness);
}

class VisionManager : public HostComponent {
  Input<gray8> mask{this, "mask"};
  Output<std::int32_t> target{this, "target"};  ///< x, y, width and height; zeros for none
  Parameter<OutputPath> path{this, "path", required, "A JSON line a frame; \"-\" is standard output"};
  Parameter<int> min_size{this, "min_size", 16, "Blobs of fewer pixels are noise", {.min = 1}};
  Parameter<double> tolerance{
      this, "tolerance", 0.1, "How far off the middle is straight ahead, as a share of a side", {0, 0.5}};
  std::unique_ptr<FrameFile> file;

  void configure() override {
    target.resize(Shape::batch(4));
    keep_finished_work();
  }

  void start() override { file = std::make_unique<FrameFile>(path->path()); }

  void run() override {
    require_image(mask);
    const cv::Mat image = as_mat(mask);
    const std::vector<Blob> blobs = rank_blobs(image, min_size);
    const bool found = !blobs.empty();
    const Blob best = found ? blobs[0] : Blob{};
    std::ranges::copy(std::array{best.x, best.y, best.width, best.height}, target.begin());
    file->write(fmt::format("{{\"frame\": {}, \"blobs\": {}, \"target\": {}, \"action\": \"{}\"}}\n",
                            frame_info().index, blobs.size(), found ? to_json(best) : "null",
                            found ? steer_towards(best, image.size(), tolerance) : "search"));
    file->end_frame();
  }

  void finish() override { file->commit(); }
};

}  // namespace

void add_vision_manager(Registry& registry) {
  registry.add<VisionManager>("vision_manager", "Picks the blob most like a buoy, and says how to steer to it");
}

}  // namespace sluice::vision
