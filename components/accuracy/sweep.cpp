#include <fmt/format.h>

#include <algorithm>
#include <limits>
#include <sluice/component.hpp>

#include "components/accuracy/accuracy.hpp"
#include "components/accuracy/input_order.hpp"
#include "libraries/numbers/opencl_types.hpp"
#include "libraries/support/errors.hpp"
#include "sweep_cl.hpp"

namespace sluice::accuracy {
namespace {

/// The encodings of a sweep, as sweep.cl counts through them.
struct Course {
  std::uint64_t negatives = 0, first_negative = 0, first_positive = 0;
  numbers::Bits length = 0;
};

Course course_through(const ScalarType& format, const std::vector<double>& range) {
  if (range.empty()) return {.length = numbers::Bits{1} << format.bits};
  const InputSpan span = InputSpan::between(format, range);
  const std::uint64_t zero = key_of(format, 0);
  // A format with no negative zero has its NaN in that place.
  const std::uint64_t last_negative = std::min(span.last, zero - (numbers::has_negative_zero(format) ? 1 : 2));
  const std::uint64_t first_positive = std::max(span.first, zero);
  const std::uint64_t negatives = span.first <= last_negative ? last_negative - span.first + 1 : 0;
  const std::uint64_t positives = first_positive <= span.last ? span.last - first_positive + 1 : 0;
  return {negatives, static_cast<std::uint64_t>(encoding_of(format, span.first)), first_positive - zero,
          numbers::Bits{negatives} + positives};
}

class Sweep : public DeviceComponent {
  OutputPort x{this, "x", element_type_of<float>};
  Parameter<std::string> format{this, "format", "f32", "A float format of up to 64 bits"};
  Parameter<std::vector<double>> range{this, "range", {}, "The least and the greatest value; empty for every encoding"};
  Parameter<std::uint64_t> step{this, "step", 1, "Give only every Nth of them", {.min = 1}};
  Parameter<std::uint64_t> first{this, "first", 0, "The index of the first row"};
  Parameter<std::uint64_t> count{this, "count", 0, "How many rows to give, if not all that follow"};
  Parameter<std::uint32_t> batch{this, "batch", 0, "Rows a frame; 0 suits it to the device", {0, 1 << 28}};
  Kernel kernel{this};

  Course course_;
  std::uint64_t step_ = 1;

  void declare() override {
    const auto type = ScalarType::parse(*format);
    if (!type || !type->is_float() || type->bits > 64)
      throw InputError(fmt::format("format: '{}' is no float format of up to 64 bits", *format));
    x.set_type({*type});
    course_ = at("range", [&] { return course_through(*type, range); });
    step_ = step;
    declare_rows(chosen_rows((course_.length + step_ - 1) / step_), *batch > 0 ? *batch : suitable_batch());
  }

  Rows chosen_rows(numbers::Bits all) const {
    const numbers::Bits end = count.is_set() ? numbers::Bits{*first} + *count : all;
    if (*first > all || end > all) throw InputError(fmt::format("`first` and `count` pass the sweep's {} rows", all));
    if (end > std::numeric_limits<std::uint64_t>::max())
      throw InputError("a sweep of 2^64 rows would never end; give a `range`, a `step` or a `count`");
    return {first, static_cast<std::uint64_t>(end - *first)};
  }

  /// With its results and their errors, a processor's batch stays in its cache, and a GPU's hides the launches.
  std::size_t suitable_batch() const {
    if (device().kind != DeviceInfo::Kind::gpu) return 1 << 18;
    return std::clamp<std::uint64_t>(device().memory_bytes / 4096, 1 << 18, 1 << 24);
  }

  void configure() override {
    const std::string stored = fmt::format("#define STORED {}\n", numbers::opencl_bits_name(x.type().scalar));
    kernel.define({{"settings", stored}, sweep_cl}, "sweep");
  }

  void run() override {
    kernel.launch(x, rows().first, step_, course_.negatives, course_.first_negative, course_.first_positive);
  }
};

}  // namespace

void add_sweep(Registry& registry) { registry.add<Sweep>("sweep", "Gives every encoding of a float format in turn"); }

}  // namespace sluice::accuracy
