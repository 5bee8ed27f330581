#include <algorithm>
#include <cmath>

#include "components/images/image_function.hpp"
#include "components/images/images.hpp"
#include "threshold_cl.hpp"

namespace sluice::images {
namespace {

constexpr double largest_level = std::numeric_limits<float>::max();

class Threshold : public ImageFunction {
  Parameter<double> level{
      this, "level", required, "Values above it become 255, and the others 0", {-largest_level, largest_level}};

  void configure() override {
    const ElementType type = as_stored(frame.type());
    const ScalarType sample = type.scalar;
    if (type.channels > 4 || (sample != f32 && (sample.is_float() || sample.bits > 32)))
      frame.refuse_type("up to four channels of f32, or of integers of up to 32 bits");
    bind("level", [this, sample]() -> Value {
      if (sample.is_float()) return static_cast<double>(static_cast<float>(*level));
      return static_cast<std::int64_t>(std::clamp<double>(std::floor(*level), least_of(sample), greatest_of(sample)));
    });
    bind("is_below_all", [this, sample] { return !sample.is_float() && *level < least_of(sample) ? 1 : 0; });
    result.set_type({u8, type.channels, type.order});
    define_pixel("Pixel", type);
    define_pixel("Mask", result.type());
    define_scalar("Level", sample);
    define_function(with_samples(type, {threshold_cl}), {"threshold"});
  }
};

}  // namespace

void add_threshold(Registry& registry) { registry.add<Threshold>("threshold", "Marks the values above a level"); }

}  // namespace sluice::images
