// Which pixels along one side make each pixel of a resized image. The layouts are those of resize.cl.
#pragma once

#include <cstdint>
#include <vector>

namespace sluice::images {

struct ResizedSide {
  int from, to;  ///< Pixels
  double scale;  ///< Near to / from
};

/// The pixel `first`, and with `weight` the next.
struct LinearTap {
  std::int32_t first, weight;
};

/// Those between the ends have the weight 1. Both ends count, also if they are one pixel.
struct AreaTap {
  std::int32_t first, last;
  float first_weight, last_weight, reciprocal_of_sum;
};

std::vector<std::int32_t> nearest_taps(const ResizedSide& side);
std::vector<LinearTap> linear_taps(const ResizedSide& side, int fraction_bits);
/// `shrinks` says that neither side grows. OpenCV otherwise takes at most two pixels.
std::vector<AreaTap> area_taps(const ResizedSide& side, bool shrinks);

}  // namespace sluice::images
