#include <bit>

#include "components/images/images.hpp"
#include "components/images/samples.hpp"
#include "statistics_cl.hpp"

namespace sluice::images {
namespace {

/// How many bits of each float are summed: as many as leave room for a moment in 62.
cl_int precision_for(const Shape& size) {
  const auto room = std::bit_width(size.count() - 1) + std::bit_width(std::max(size.width, size.height) - 1);
  return std::min(62 - static_cast<cl_int>(room), 48);
}

class Statistics : public DeviceComponent {
  static constexpr std::size_t totals_bytes = 40;
  static constexpr cl_int few_parts = 128;

  InputPort frame{this, "frame"};
  Input<gray8> mask{this, "mask", Presence::optional};
  Output<cl_uint> count{this, "count"};
  OutputPort least{this, "least"}, greatest{this, "greatest"}, mean{this, "mean"};
  OutputPort centroid_x{this, "centroid_x"}, centroid_y{this, "centroid_y"};
  GroupKernel total_rows{this}, fold_rows{this}, fold_parts{this}, find_results{this};
  Buffer rows{this}, parts{this}, totals{this};
  std::size_t lanes_ = 1, channels_ = 1;

  void configure() override {
    const ElementType type = usual_pixels(frame);
    if (frame.shape().known()) require_equal_images(frame, mask);
    for (OutputPort* output : outputs()) {
      if (output != &count) output->set_type({scalar_type_of<double>(), type.channels});
      output->resize(Shape::batch(1));
    }
    channels_ = type.channels;
    lanes_ = prefers_long_loops() ? 1 : 32;
    const std::vector<Source> sources =
        with_samples(type, {macros({{"LANES", lanes_}, {"HAS_MASK", mask.connected()}}), statistics_cl});
    total_rows.define(sources, "total_rows");
    total_rows.prefer_local(lanes_, 8);
    fold_rows.define(sources, "fold");
    fold_parts.define(sources, "fold");
    find_results.define(sources, "conclude");
  }

  void start() override {
    parts.resize(few_parts * channels_ * totals_bytes);
    totals.resize(channels_ * totals_bytes);
  }

  void find_totals(const Shape& size) {
    const auto row_parts = static_cast<cl_int>(size.height * lanes_);
    rows.resize(row_parts * channels_ * totals_bytes);
    total_rows.launch_over({lanes_, size.height}, frame, mask.connected() ? Argument(mask) : Argument(frame), totals,
                           rows, static_cast<cl_int>(size.width), static_cast<cl_int>(size.height),
                           precision_for(size));
    fold_rows.launch_over(Range(few_parts * channels_), rows, parts, row_parts, few_parts);
    fold_parts.launch_over(Range(channels_), parts, totals, few_parts, 1);
  }

  void run() override {
    const Shape size = require_equal_images(frame, mask);
    // Floats are gone through once more, since their sums are scaled by the largest.
    if (frame.type().scalar.is_float()) find_totals(size);
    find_totals(size);
    find_results.launch_over(Range(channels_), totals, count, least, greatest, mean, centroid_x, centroid_y,
                             precision_for(size));
  }
};

}  // namespace

void add_statistics(Registry& registry) {
  registry.add<Statistics>("statistics", "Finds each channel's least, greatest, mean and centroid");
}

}  // namespace sluice::images
