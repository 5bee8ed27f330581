#include <sluice/function.hpp>

#include "components/images/images.hpp"
#include "components/images/samples.hpp"
#include "sobel_cl.hpp"

namespace sluice::images {
namespace {

class Sobel : public FunctionComponent {
  InputPort frame{this, "frame"};
  OutputPort dx{this, "dx"}, dy{this, "dy"};
  Parameter<int> size{this, "size", 3, "The side of the square: 3 or 5", {3, 5}};

  void configure() override {
    if (size % 2 == 0) throw InputError("the size is 3 or 5");
    const ElementType type = usual_pixels(frame), slopes{type.scalar == u8 ? i16 : f32, type.channels};
    for (OutputPort* output : outputs()) {
      output->set_type(slopes);
      derive_shape(*output, frame, [this](const Shape&) { return require_image(frame); });
    }
    define_constant("SIDE", size);
    define_pixel("Pixel", type);
    define_pixel("Slopes", slopes);
    define_scalar("Slope", slopes.scalar);
    define_functions(with_samples(type, {sobel_cl}),
                     {std::vector<std::string>{"across"}, std::vector<std::string>{"down"}}, Border::mirror);
  }
};

}  // namespace

void add_sobel(Registry& registry) { registry.add<Sobel>("sobel", "Takes an image's slopes, across and down"); }

}  // namespace sluice::images
