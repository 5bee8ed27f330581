#include <sluice/function.hpp>

#include "color_filter_cl.hpp"
#include "components/vision/frames/requirements.hpp"
#include "components/vision/vision.hpp"

namespace sluice::vision {
namespace {

using Bounds = std::array<cl_int, 2>;

void require_ascending(const Bounds& bounds) {
  if (bounds[0] > bounds[1]) throw InputError("the lower end comes first; only hue wraps");
}

class ColorFilter : public FunctionComponent {
  InputPort frame{this, "frame"};
  Output<gray8> mask{this, "mask", like(frame)};
  Parameter<Bounds> hue{this, "hue", {170, 10}, "Hues to keep, in half degrees; [170, 10] wraps through red", {0, 180}};
  Parameter<Bounds> saturation{this, "saturation", {100, 255}, "Saturations to keep", {0, 255, {}, require_ascending}};
  Parameter<Bounds> value{this, "value", {70, 255}, "Brightnesses to keep", {0, 255, {}, require_ascending}};

  void configure() override {
    require_color(frame);
    bind(hue);
    bind(saturation);
    bind(value);
    define_function({{"pixel", "#define PIXEL " + frame.type().name()}, color_filter_cl}, {"filter"});
  }

  void check_frame() override { require_image(frame); }
};

}  // namespace

void add_color_filter(Registry& registry) {
  registry.add<ColorFilter>("color_filter", "Marks the pixels inside a range of hue, saturation and value");
}

}  // namespace sluice::vision
