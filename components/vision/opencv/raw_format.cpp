#include "components/vision/opencv/raw_format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <sluice/error.hpp>

namespace sluice::vision {
namespace {

constexpr std::array<RawFormat, 17> raw_formats{{{"rgb8", "rgb8", "RGB3"},
                                                 {"bgr8", "bgr8", "BGR3"},
                                                 {"rgba8", "rgba8", "AB24"},
                                                 {"bgra8", "bgra8", "AR24"},
                                                 {"gray8", "gray8", "GREY"},
                                                 {"gray16", "gray16", "Y16 "},
                                                 {"nv12", "gray8", "NV12", true, true},
                                                 {"nv21", "gray8", "NV21", true, true},
                                                 {"i420", "gray8", "YU12", true, true},
                                                 {"yv12", "gray8", "YV12", true, true},
                                                 {"yuyv", "u8x2", "YUYV", true},
                                                 {"yvyu", "u8x2", "YVYU", true},
                                                 {"uyvy", "u8x2", "UYVY", true},
                                                 {"bayer_rggb", "gray8", "RGGB"},
                                                 {"bayer_bggr", "gray8", "BA81"},
                                                 {"bayer_grbg", "gray8", "GRBG"},
                                                 {"bayer_gbrg", "gray8", "GBRG"}}};

}  // namespace

const RawFormat* RawFormat::named(std::string_view name) {
  const auto* const format = std::ranges::find(raw_formats, name, &RawFormat::name);
  return format != raw_formats.end() ? format : nullptr;
}

std::vector<std::string> RawFormat::names() {
  std::vector<std::string> names{"auto"};
  for (const RawFormat& format : raw_formats) names.emplace_back(format.name);
  return names;
}

ElementType RawFormat::element_type() const { return ElementType::parse(type).value_or(ElementType()); }

Shape RawFormat::shape_for(int width, int height) const {
  if (width == 0) throw InputError(fmt::format("raw frames of {} need a width and a height", name));
  if ((shares_chroma && width % 2 != 0) || (is_planar && height % 2 != 0))
    throw InputError(fmt::format("{} has an even width{}, and cannot be {}x{}", name, is_planar ? " and height" : "",
                                 width, height));
  return Shape::image(width, is_planar ? height * 3 / 2 : height);
}

}  // namespace sluice::vision
