#include <fmt/format.h>

#include "components/vision/frames/requirements.hpp"
#include "components/vision/vision.hpp"
#include "components/vision/work_sizes.hpp"
#include "image_merger_cl.hpp"
#include "pixels_cl.hpp"

namespace sluice::vision {
namespace {

class ImageMerger : public DeviceComponent {
  /// The block that a work-item of image_merger.cl makes.
  static constexpr std::size_t kBytes = 16, kRows = 4;

  InputPort a{this, "a"};
  InputPort b{this, "b"};
  OutputPort frame{this, "frame", like(a)};
  GroupKernel kernel{this};

  void configure() override {
    if (a.type().scalar != scalar_type_of<gray8>() || a.type().channels > 4)
      a.refuse_type("rgb8, bgr8, rgba8 or gray8");
    if (b.type() != a.type()) b.refuse_type(a.type().name() + ", as 'a' has");
    if (a.shape().known() && b.shape().known()) require_equal_sizes();
    kernel.define({pixels_cl, image_merger_cl}, "merge");
    prefer_row_groups(kernel, device());
  }

  void run() override {
    require_image(a);
    require_equal_sizes();
    const cl_int channels = a.type().channels;
    const auto row_bytes = static_cast<cl_int>(a.width()) * channels;
    kernel.launch_over({divide_up(row_bytes, kBytes), divide_up(a.height(), kRows)}, a, b, frame, row_bytes,
                       static_cast<cl_int>(a.height()), channels);
  }

  void require_equal_sizes() const {
    if (a.shape() == b.shape()) return;
    throw InputError(
        fmt::format("{} is {} and {} is {}, but the sizes must match; a camera's width and height scale it",
                    a.producer(), a.shape().name(), b.producer(), b.shape().name()));
  }
};

}  // namespace

void add_image_merger(Registry& registry) {
  registry.add<ImageMerger>("image_merger", "Averages two frames of one size, and smooths their noise");
}

}  // namespace sluice::vision
