#include <fmt/format.h>

#include "components/images/image_function.hpp"
#include "components/images/images.hpp"
#include "geometry_cl.hpp"

namespace sluice::images {
namespace {

struct Orientation {
  bool swaps = false, from_right = false, from_bottom = false;
};

class PixelMover : public ImageFunction {
 protected:
  void define(const std::string& entry, Orientation orientation = {}) {
    constexpr std::size_t max_pixel_bytes = 64;
    if (frame.type().bytes() > max_pixel_bytes)
      frame.refuse_type(fmt::format("pixels of up to {} bytes", max_pixel_bytes));
    const std::size_t word = std::min<std::size_t>(frame.type().scalar.bytes(), 8);
    define_pixel("Pixel", {ScalarType::unsigned_integer(static_cast<int>(8 * word)),
                           static_cast<int>(frame.type().bytes() / word)});
    result.set_type(frame.type());
    define_function({macros({{"SWAPS", orientation.swaps},
                             {"FROM_RIGHT", orientation.from_right},
                             {"FROM_BOTTOM", orientation.from_bottom}}),
                     geometry_cl},
                    {entry});
  }
};

class Crop : public PixelMover {
  Parameter<std::array<cl_int, 4>> box{
      this, "box", required, "[x, y, width, height] of the part to keep", {0, Shape::max_side}};

  void configure() override {
    if ((*box)[2] == 0 || (*box)[3] == 0) throw InputError("the box is [x, y, width, height], and cannot be empty");
    derive_size([this](const Shape& size) {
      const auto& [x, y, width, height] = *box;
      if (std::cmp_less_equal(x + width, size.width) && std::cmp_less_equal(y + height, size.height))
        return Shape::image(width, height);
      throw InputError(
          fmt::format("a box of {}x{} at ({}, {}) does not fit in a frame of {}", width, height, x, y, size.name()));
    });
    bind(box);
    define("crop");
  }
};

class Flip : public PixelMover {
  Parameter<std::string> axis{
      this, "axis", required, "\"horizontal\" swaps left and right", {.choices = {"horizontal", "vertical", "both"}}};

  void configure() override {
    derive_size();
    define("reorient", {.from_right = *axis != "vertical", .from_bottom = *axis != "horizontal"});
  }
};

class Rotate : public PixelMover {
  Parameter<int> turns{this, "turns", required, "Quarter turns, clockwise", {-3, 3}};

  void configure() override {
    const int clockwise = (turns + 4) % 4;
    const bool swaps = clockwise % 2 == 1;
    derive_size([swaps](const Shape& size) { return swaps ? Shape::image(size.height, size.width) : size; });
    define("reorient", {.swaps = swaps, .from_right = clockwise >= 2, .from_bottom = clockwise == 1 || clockwise == 2});
  }
};

}  // namespace

void add_geometry(Registry& registry) {
  registry.add<Crop>("crop", "Keeps a box of an image");
  registry.add<Flip>("flip", "Mirrors an image");
  registry.add<Rotate>("rotate", "Turns an image by quarters");
}

}  // namespace sluice::images
