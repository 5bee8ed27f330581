// A conversion is a chain of functions: unpack a camera's format, arrange the channels, and change the samples' type.
#include <fmt/format.h>

#include <algorithm>

#include "bayer_cl.hpp"
#include "components/images/image_function.hpp"
#include "components/images/images.hpp"
#include "convert_cl.hpp"
#include "hsv_cl.hpp"
#include "yuv_cl.hpp"

namespace sluice::images {
namespace {

struct YuvFormat {
  std::string_view name;
  std::string_view read_pairs;  ///< Empty if the port has pairs already
  int luma;
  bool is_u_first;
};

constexpr std::array<YuvFormat, 7> yuv_formats{{{"nv12", "from_semi_planar", 0, true},
                                                {"nv21", "from_semi_planar", 0, false},
                                                {"i420", "from_planar", 0, true},
                                                {"yv12", "from_planar", 0, false},
                                                {"yuyv", "", 0, true},
                                                {"yvyu", "", 0, false},
                                                {"uyvy", "", 1, true}}};

std::vector<std::string> source_formats() {
  std::vector<std::string> names{"auto", "rgb", "bgr", "hsv8", "bayer_rggb", "bayer_bggr", "bayer_grbg", "bayer_gbrg"};
  for (const YuvFormat& format : yuv_formats) names.emplace_back(format.name);
  return names;
}

std::vector<std::string> target_formats() {
  return {"gray8",  "gray16", "rgb8", "bgr8", "rgba8", "bgra8", "rgb16", "bgr16",
          "rgba16", "bgra16", "hsv8", "u8",   "u16",   "i16",   "f32"};
}

int red_of(const ElementType& type) { return type.order == ChannelOrder::bgr ? 2 : 0; }

class Convert : public ImageFunction {
  Parameter<std::string> to{this,
                            "to",
                            required,
                            "A kind of pixel; or a type of number, which keeps the channels",
                            {.choices = target_formats()}};
  Parameter<std::string> from{
      this, "from", "auto", "What the input holds, where its type does not say", {.choices = source_formats()}};
  Parameter<float> scale{this, "scale", 1, "Multiplies each value"};
  Parameter<float> offset{this, "offset", 0, "Is added after that"};

  std::vector<Source> sources_;
  std::vector<std::string> chain_;

  void configure() override {
    const ElementType color = unpack();
    const ElementType target =
        keeps_channels() ? ElementType{named_target().scalar, color.channels, color.order} : named_target();
    define_pixel("Pixel", as_stored(frame.type()));
    define_pixel("Color", color);
    define_pixel("Arranged", {color.scalar, target.channels});
    define_pixel("Result", target);
    sources_.push_back(macros({{"FROM_CHANNELS", color.channels},
                               {"FROM_FLOAT", color.scalar.is_float()},
                               {"FROM_RED", red_of(color)},
                               {"TO_RED", red_of(target)}}));
    sources_.emplace_back(convert_cl);
    if (!keeps_channels()) arrange(color, target);
    change_samples(color, target);
    if (target.channels == 4 && color.channels < 4) chain_.emplace_back("make_opaque");
    if (*to == "hsv8") chain_.emplace_back("hsv_of_rgb");
    if (*to == "hsv8" || *from == "hsv8") {
      define_pixel("Bytes", {u8, 3});
      sources_.emplace_back(hsv_cl);
    }
    result.set_type(*to == "hsv8" ? ElementType{u8, 3} : target);
    define_function(with_samples(target, sources_), chain_);
  }

  bool keeps_channels() const { return ScalarType::parse(*to).has_value(); }
  ElementType named_target() const { return ElementType::parse(*to).value_or(element_type_of<rgb8>); }

  /// Returns what the chain gives so far.
  ElementType unpack() {
    const auto* const yuv = std::ranges::find(yuv_formats, *from, &YuvFormat::name);
    if (yuv != yuv_formats.end()) return unpack_yuv(*yuv);
    if (from->starts_with("bayer_")) return unpack_bayer(from->substr(from->find('_') + 1));
    ElementType type = as_stored(frame.type());
    // Whole numbers of 32 bits are what users' functions tend to return.
    if (type.channels > 4 || (type.scalar != f32 && (type.scalar.is_float() || type.scalar.bits > 32)))
      frame.refuse_type("up to four channels of f32, or of integers of up to 32 bits");
    if (*from == "auto") return type;
    if (*from == "hsv8") {
      if (type != ElementType{u8, 3}) frame.refuse_type("u8x3, for hsv8");
      chain_.emplace_back("rgb_of_hsv");
    }
    if (type.channels < 3) frame.refuse_type("three or four channels, for " + *from);
    type.order = *from == "bgr" ? ChannelOrder::bgr : ChannelOrder::rgb;
    return type;
  }

  ElementType unpack_yuv(const YuvFormat& format) {
    const bool is_planar = !format.read_pairs.empty();
    const ElementType wanted{u8, is_planar ? 1 : 2};
    if (frame.type() != wanted) frame.refuse_type(fmt::format("{}, for {}", wanted.name(), format.name));
    derive_size([=](const Shape& size) {
      if (size.width % 2 == 0 && !is_planar) return size;
      if (size.width % 2 == 0 && size.height % 3 == 0) return Shape::image(size.width, size.height / 3 * 2);
      throw InputError(fmt::format("the frame is {}, but {} has an even width{}", size.name(), format.name,
                                   is_planar ? ", and three rows for each two of the picture" : ""));
    });
    define_pixel("Pair", {u8, 2});
    define_pixel("Luma", {u8});
    define_pixel("Rgb", {u8, 3});
    sources_ = {macros({{"LUMA", format.luma}, {"U_FIRST", format.is_u_first}}), yuv_cl};
    if (to->starts_with("gray")) {
      chain_.emplace_back(is_planar ? "luma_of_plane" : "luma_of_pair");
      return {u8};
    }
    if (is_planar) chain_.emplace_back(format.read_pairs);
    chain_.emplace_back("rgb_of_pairs");
    return element_type_of<rgb8>;
  }

  /// `sites` names the first two pixels of the first two rows.
  ElementType unpack_bayer(const std::string& sites) {
    const ElementType type = as_stored(frame.type());
    if (type != ElementType{u8} && type != ElementType{u16}) frame.refuse_type("gray8 or gray16, for a Bayer pattern");
    derive_size([](const Shape& size) {
      if (size.width >= 3 && size.height >= 3) return size;
      throw InputError(fmt::format("the frame is {}, and a Bayer pattern needs at least 3x3", size.name()));
    });
    const auto red = static_cast<int>(sites.find('r'));
    define_pixel("Rgb", {type.scalar, 3});
    define_scalar("Sum", ScalarType::unsigned_integer(2 * type.scalar.bits));
    sources_ = {macros({{"RED_X", red % 2}, {"RED_Y", red / 2}}), bayer_cl};
    chain_.emplace_back("demosaic");
    return {type.scalar, 3, ChannelOrder::rgb};
  }

  void arrange(const ElementType& color, const ElementType& target) {
    if (color.channels != 1 && color.order == ChannelOrder::none) {
      throw InputError(fmt::format("{} gives {}, which does not say what its channels are; set from to {}",
                                   frame.producer(), frame.type().name(),
                                   color.channels == 2 ? R"("yuyv", "yvyu" or "uyvy")" : R"("rgb", "bgr" or "hsv8")"));
    }
    if (color.channels != 1 && color.scalar.bits == 32 && !color.scalar.is_float())
      frame.refuse_type("colours of 8 or 16 bits, or of f32");
    chain_.emplace_back(target.channels == 1 ? "to_gray" : "to_color");
  }

  void change_samples(const ElementType& color, const ElementType& target) {
    if (color.scalar == u16 && target.scalar == u8 && !scale.is_set())
      warn("values over 255 become 255; set scale = 0.00390625 to keep the upper 8 bits, or scale = 1 to mean this");
    // Through a float, a u32 saturates rightly.
    const bool scales = scale.is_set() || offset.is_set() || color.scalar == scalar_type_of<std::uint32_t>();
    chain_.emplace_back(scales ? "scale_samples" : "keep_samples");
    if (scales) {
      bind(scale);
      bind(offset);
    } else {
      // Reading them fixes them, so that a later change is refused and not ignored.
      static_cast<void>(*scale + *offset);
    }
  }
};

}  // namespace

void add_convert(Registry& registry) {
  registry.add<Convert>("convert", "Changes the kind of pixel, and unpacks YUV and Bayer frames");
}

}  // namespace sluice::images
