#pragma once

#include <sluice/registry.hpp>

namespace sluice {

/// Adds the image operations.
void add_image_components(Registry& registry);

namespace images {

void add_convert(Registry& registry);
void add_resize(Registry& registry);
void add_geometry(Registry& registry);
void add_remap(Registry& registry);
void add_blur(Registry& registry);
void add_sobel(Registry& registry);
void add_threshold(Registry& registry);
void add_morphology(Registry& registry);
void add_histogram(Registry& registry);
void add_statistics(Registry& registry);
void add_disparity(Registry& registry);
void add_corners(Registry& registry);
void add_synthetic_stereo(Registry& registry);

}  // namespace images
}  // namespace sluice
