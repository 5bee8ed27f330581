#include "components/images/images.hpp"

namespace sluice {

void add_image_components(Registry& registry) {
  images::add_convert(registry);
  images::add_resize(registry);
  images::add_geometry(registry);
  images::add_remap(registry);
  images::add_blur(registry);
  images::add_sobel(registry);
  images::add_threshold(registry);
  images::add_morphology(registry);
  images::add_histogram(registry);
  images::add_statistics(registry);
  images::add_disparity(registry);
  images::add_corners(registry);
  images::add_synthetic_stereo(registry);
}

}  // namespace sluice
