#include <fmt/format.h>

#include <sluice/function.hpp>

#include "components/vision/frames/requirements.hpp"
#include "components/vision/vision.hpp"
#include "image_merger_cl.hpp"

namespace sluice::vision {
namespace {

/// What image_merger.cl needs, by the number of channels.
constexpr std::array kChannelMacros{
    "#define PIXEL uchar\n#define SUM ushort\n#define EACH(F) F()",
    "#define PIXEL uchar2\n#define SUM ushort2\n#define EACH(F) F(.x), F(.y)",
    "#define PIXEL rgb8\n#define SUM rgb16\n#define EACH(F) F(.r), F(.g), F(.b)",
    "#define PIXEL rgba8\n#define SUM rgba16\n#define EACH(F) F(.r), F(.g), F(.b), F(.a)"};

class ImageMerger : public FunctionComponent {
  InputPort a{this, "a"};
  InputPort b{this, "b"};
  OutputPort frame{this, "frame", like(a)};

  void configure() override {
    if (a.type().scalar != scalar_type_of<gray8>() || a.type().channels > 4)
      a.refuse_type("rgb8, bgr8, rgba8 or gray8");
    if (b.type() != a.type()) b.refuse_type(a.type().name() + ", as 'a' has");
    if (a.shape().known() && b.shape().known()) require_equal_sizes();
    define_function({{"channels", kChannelMacros.at(a.type().channels - 1)}, image_merger_cl},
                    {"add", "smooth_along", "smooth_down"});
  }

  void check_frame() override {
    require_image(a);
    require_equal_sizes();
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
