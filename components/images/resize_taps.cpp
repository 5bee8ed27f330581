#include "components/images/resize_taps.hpp"

#include <algorithm>
#include <cmath>

namespace sluice::images {
namespace {

AreaTap one_pixel(int at) { return {at, at, 0.5, 0.5, 1}; }

AreaTap covered_pixels(const ResizedSide& side, int at) {
  constexpr double rounding_error = 1e-6;
  const double step = 1 / side.scale, begin = at * step, end = std::min<double>(begin + step, side.from);
  const int first = std::min(static_cast<int>(begin + rounding_error), side.from - 1);
  const int last = std::max(static_cast<int>(end - rounding_error), first);
  if (first == last) return one_pixel(first);
  return {first, last, static_cast<float>(first + 1 - begin), static_cast<float>(end - last),
          static_cast<float>(1 / (end - begin))};
}

AreaTap two_pixels(const ResizedSide& side, int at) {
  const int first = static_cast<int>(at * (1 / side.scale));
  if (first >= side.from - 1) return one_pixel(side.from - 1);
  const auto past = static_cast<float>(at + 1 - (first + 1) * side.scale);
  const float weight = past <= 0 ? 0 : past - std::floor(past);
  return weight == 0 ? one_pixel(first) : AreaTap{first, first + 1, 1 - weight, weight, 1};
}

}  // namespace

std::vector<std::int32_t> nearest_taps(const ResizedSide& side) {
  std::vector<std::int32_t> taps(side.to);
  for (int at = 0; at < side.to; ++at) taps[at] = (2 * at + 1) * side.from / (2 * side.to);
  return taps;
}

std::vector<LinearTap> linear_taps(const ResizedSide& side, int fraction_bits) {
  std::vector<LinearTap> taps(side.to);
  for (int at = 0; at < side.to; ++at) {
    const double centre = std::clamp<double>(1 / side.scale * (at + 0.5) - 0.5, 0, side.from - 1);
    const int first = static_cast<int>(centre);
    taps[at] = {first, static_cast<std::int32_t>(std::lrint(std::ldexp(centre - first, fraction_bits)))};
  }
  return taps;
}

std::vector<AreaTap> area_taps(const ResizedSide& side, bool shrinks) {
  std::vector<AreaTap> taps(side.to);
  for (int at = 0; at < side.to; ++at) taps[at] = shrinks ? covered_pixels(side, at) : two_pixels(side, at);
  return taps;
}

}  // namespace sluice::images
