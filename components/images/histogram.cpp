#include <algorithm>
#include <cmath>

#include "components/images/images.hpp"
#include "components/images/samples.hpp"
#include "histogram_cl.hpp"

namespace sluice::images {
namespace {

class Histogram : public DeviceComponent {
  using Bounds = std::array<double, 2>;

  InputPort frame{this, "frame"};
  OutputPort counts{this, "counts"};
  Parameter<cl_uint> bins{this, "bins", 256, "How many, of equal width", {1, 65536}};
  Parameter<Bounds> range{
      this, "range", {0, 0}, "The least value, and the first that is too large; unset, the whole type", {-1e38, 1e38}};
  GroupKernel count_parts{this}, add_parts{this};
  Buffer bins_by_value{this}, counters{this};
  ElementType type_;
  Bounds bounds_{};
  cl_uint parts_ = 1, lanes_ = 1;

  void configure() override {
    type_ = usual_pixels(frame);
    bounds_ = choose_bounds();
    counts.set_type({scalar_type_of<cl_uint>(), type_.channels});
    counts.resize(Shape::batch(bins));
    if (frame.shape().known()) require_image(frame);

    constexpr cl_uint most_counters = 1 << 20, items_side_by_side = 1 << 16;
    parts_ = std::clamp<cl_uint>(most_counters / bins, 1, prefers_long_loops() ? 4 * device().compute_units : 256);
    lanes_ = prefers_long_loops() ? 1 : items_side_by_side / parts_;
    const std::vector<Source> sources =
        with_samples(type_, {macros({{"BINS", *bins}, {"LANES", lanes_}}), histogram_cl});
    count_parts.define(sources, "count_parts");
    count_parts.prefer_local(std::min<cl_uint>(lanes_, 256));
    add_parts.define(sources, "add_parts");
  }

  Bounds choose_bounds() const {
    if ((*range)[0] < (*range)[1]) return range;
    if (range.is_set()) throw InputError("range: the lower end comes first");
    if (type_.scalar.is_float()) throw InputError("a histogram of floats needs a range, such as [0, 1]");
    const ScalarType& given = frame.type().scalar;
    return {static_cast<double>(least_of(given)), static_cast<double>(greatest_of(given) + 1)};
  }

  double bins_a_unit() const { return bins / (bounds_[1] - bounds_[0]); }

  void start() override {
    counters.resize(std::size_t{parts_} * (bins + 1) * type_.channels * sizeof(cl_uint));
    if (type_.scalar.is_float()) return bins_by_value.resize(sizeof(cl_uint));
    std::vector<cl_uint> table;
    for (std::int64_t whole = least_of(type_.scalar); whole <= greatest_of(type_.scalar); ++whole) {
      const auto value = static_cast<double>(whole);
      const double bin = std::clamp(std::floor(value * bins_a_unit() - bounds_[0] * bins_a_unit()), 0.0, bins - 1.0);
      table.push_back(value >= bounds_[0] && value < bounds_[1] ? static_cast<cl_uint>(bin) : *bins);
    }
    bins_by_value.write(std::as_bytes(std::span(table)));
  }

  void run() override {
    count_parts.launch_over({lanes_, parts_}, frame, bins_by_value, counters,
                            static_cast<cl_uint>(require_image(frame).count()), parts_, static_cast<float>(bounds_[0]),
                            static_cast<float>(bounds_[1]), static_cast<float>(bins_a_unit()));
    add_parts.launch_over(Range(std::size_t{bins} * type_.channels), counters, counts, parts_);
  }
};

}  // namespace

void add_histogram(Registry& registry) { registry.add<Histogram>("histogram", "Counts each channel's values in bins"); }

}  // namespace sluice::images
