#include "components/images/image_function.hpp"

namespace sluice::images {

void ImageFunction::derive_size(std::function<Shape(const Shape&)> rule) {
  derive_shape(result, frame, [this, rule = std::move(rule)](const Shape&) { return rule(require_image(frame)); });
}

void ImageFunction::define_on_pixels(const std::vector<Source>& sources, const std::vector<std::string>& entries,
                                     Border border) {
  const ElementType type = usual_pixels(frame);
  define_pixel("Pixel", type);
  define_function(with_samples(type, sources), entries, border);
}

}  // namespace sluice::images
