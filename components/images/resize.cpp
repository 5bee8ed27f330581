#include <fmt/format.h>

#include <cmath>

#include "components/images/image_function.hpp"
#include "components/images/images.hpp"
#include "components/images/resize_taps.hpp"
#include "resize_cl.hpp"

namespace sluice::images {
namespace {

class Resize : public ImageFunction {
  Parameter<int> width{this, "width", 0, "Pixels; by itself it keeps the proportions", {1, Shape::max_side}};
  Parameter<int> height{this, "height", 0, "Likewise", {1, Shape::max_side}};
  Parameter<double> scale{this, "scale", 0, "In place of those: the factor for both sides", {0, Shape::max_side}};
  Parameter<std::string> method{
      this, "method", "linear", "How pixels are mixed", {.choices = {"linear", "nearest", "area"}}};
  int fraction_bits_ = 0;
  bool halves_ = false;  ///< In this frame

  bool always_halves() const { return *scale == 0.5 && *method != "nearest"; }

  void configure() override {
    if (scale.is_set() == (*width != 0 || *height != 0))
      throw InputError("give either a width and a height, or a scale");
    const ScalarType sample = usual_pixels(frame).scalar;
    fraction_bits_ = sample.is_float() ? 22 : sample.bits;
    const auto wider = [&](int times) {
      return sample.is_float() ? f32 : ScalarType{sample.kind, times * sample.bits};
    };
    define_constant("FRACTION_BITS", fraction_bits_);
    define_scalar("RowSum", wider(2));
    define_scalar("Sum", wider(4));
    bind("halves", [this] { return halves_ ? 1 : 0; });
    bind_table("columns");
    bind_table("rows");
    derive_size([this](const Shape& size) { return resized(size); });
    define_on_pixels({resize_cl}, {always_halves() ? "halve" : *method});
  }

  Shape resized(const Shape& size) const {
    const double factor = scale.is_set() ? *scale
                          : *width != 0  ? *width / static_cast<double>(size.width)
                                         : *height / static_cast<double>(size.height);
    const auto side = [factor](int given, std::size_t before) {
      return static_cast<std::size_t>(given != 0 ? given : std::lrint(static_cast<double>(before) * factor));
    };
    const Shape after = Shape::image(side(width, size.width), side(height, size.height));
    if (after.count() == 0) throw InputError(fmt::format("a frame of {} would become {}", size.name(), after.name()));
    if (*method == "area") {
      constexpr std::size_t pixels_an_item = 4;
      const std::size_t rounds =
          (size.width / after.width + 4) * (size.height / after.height + 3) * frame.type().channels;
      require_within(loop_limit(), pixels_an_item * rounds,
                     fmt::format("shrinking {} to {} by area", size.name(), after.name()));
    }
    return after;
  }

  ResizedSide side(std::size_t from, std::size_t to) const {
    return {static_cast<int>(from), static_cast<int>(to),
            scale.is_set() ? *scale : static_cast<double>(to) / static_cast<double>(from)};
  }

  void check_frame() override {
    if (always_halves() || !has_new_size()) return;
    const ResizedSide across = side(frame.width(), result.width()), down = side(frame.height(), result.height());
    halves_ = across.scale == 0.5 && down.scale == 0.5;
    for (const auto& [name, along] : {std::pair("columns", across), std::pair("rows", down)}) {
      if (*method == "nearest") bind_array(name, nearest_taps(along));
      if (*method == "linear") bind_array(name, linear_taps(along, fraction_bits_));
      if (*method == "area") bind_array(name, area_taps(along, across.scale <= 1 && down.scale <= 1));
    }
  }
};

}  // namespace

void add_resize(Registry& registry) { registry.add<Resize>("resize", "Gives an image another size"); }

}  // namespace sluice::images
