#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "components/accuracy/accuracy.hpp"
#include "components/accuracy/setup.hpp"
#include "components/campaigns/common_count.hpp"
#include "components/campaigns/ranking.hpp"
#include "findings_h.hpp"
#include "judge_cl.hpp"
#include "libraries/numbers/arithmetic.hpp"
#include "libraries/numbers/device_library.hpp"
#include "libraries/support/errors.hpp"
#include "tally_cl.hpp"

namespace sluice::accuracy {
namespace {

using numbers::Bits;

constexpr ScalarType f128_type = ScalarType::floating(15, 112);

ScalarType float_format_of(const InputPort& port, int most_bits) {
  const ElementType& type = port.type();
  if (!type.scalar.is_float() || type.channels != 1 || type.scalar.bits > most_bits)
    port.refuse_type(fmt::format("one float a row, of up to {} bits", most_bits));
  return type.scalar;
}

bool is_wider(const ScalarType& wide, const ScalarType& narrow) {
  return wide.mantissa_bits() > narrow.mantissa_bits() &&
         std::is_gteq(numbers::compare(wide, numbers::max_finite(wide), narrow, numbers::max_finite(narrow))) &&
         std::is_lteq(numbers::compare(wide, numbers::min_normal(wide), narrow, numbers::min_normal(narrow)));
}

/// The least float of `wide` that would round to one past the largest of `narrow`.
Bits overflow_threshold(const ScalarType& wide, const ScalarType& narrow) {
  const Bits largest = numbers::max_finite(narrow);
  const Bits widened = numbers::convert(wide, narrow, largest);
  const Bits tie = widened + (Bits{1} << (wide.mantissa_bits() - narrow.mantissa_bits() - 1));
  return largest % 2 == 1 ? tie : tie + 1;
}

void require_number(const double& value) {
  if (std::isnan(value)) throw InputError("must be a number");
}

class Check : public campaigns::RankingCheck {
  InputPort x{this, "x"}, y{this, "y", {}, Presence::optional}, z{this, "z", {}, Presence::optional};
  InputPort value{this, "value"}, reference{this, "reference"};
  Output<double> ulps{this, "ulps", like(value)};
  Output<std::uint8_t> verdict{this, "verdict", like(value)};
  Output<std::uint32_t> findings{this, "findings"};
  Parameter<double> max_ulps{
      this, "max_ulps", 1, "The largest error that is ok", {.min = 0, .max = 1e18, .check = require_number}};
  Parameter<std::vector<std::string>> allow{this,
                                            "allow",
                                            {},
                                            "Verdicts that are counted, but not as wrong",
                                            {.choices = {verdict_names.begin() + ULP_FLUSHED, verdict_names.end()}}};
  Parameter<std::vector<double>> plot{this, "plot", {}, "The least and the greatest x to plot; empty for all"};
  Kernel judge{this};
  Buffer tags{this};

  Setup setup_;

  /// An input that is not connected reads `x` again.
  const InputPort& y_or_x() const { return y.connected() ? y : x; }
  const InputPort& z_or_x() const { return z.connected() ? z : x; }

  void configure() override {
    auto& formats = setup_.formats;
    formats[port_x] = float_format_of(x, 64);
    if (y.connected()) formats[port_y] = float_format_of(y, 64);
    if (z.connected()) formats[port_z] = float_format_of(z, 64);
    formats[port_value] = float_format_of(value, 64);
    formats[port_reference] = float_format_of(reference, 128);
    if (!is_wider(*formats[port_reference], *formats[port_value]))
      reference.refuse_type(fmt::format("a format with more digits than {}, and no less range", value.type().name()));
    setup_.max_ulps = std::abs(*max_ulps);
    for (const std::string& name : *allow)
      setup_.allowed |= 1U << (std::ranges::find(verdict_names, name) - verdict_names.begin());
    setup_.plot = at("plot", [&] { return InputSpan::between(*formats[port_x], plot); });

    findings.resize(Shape::batch(ULP_FINDINGS_WORDS));
    define_judge();
    define_tally({findings_h, tally_cl}, ULP_VERDICTS, ULP_COUNTER_WORDS);
  }

  void define_judge() {
    const ScalarType narrow = value.type().scalar, given = reference.type().scalar;
    const ScalarType wide = given.exponent_bits <= 11 && given.mantissa_bits() <= 52 ? numbers::f64_type : f128_type;
    std::vector<ScalarType> formats{wide, numbers::f64_type};
    std::string settings;
    const auto name_format = [&](const char* macro, const InputPort& port) {
      formats.push_back(port.type().scalar);
      settings += fmt::format("#define {}(name) {}_##name\n", macro, formats.back().name());
    };
    name_format("X", x);
    name_format("Y", y_or_x());
    name_format("Z", z_or_x());
    name_format("VALUE", value);
    name_format("REFERENCE", reference);
    settings += fmt::format("#define VALUE_MIN_NORMAL {}\n#define VALUE_OVERFLOWS_FROM {}\n",
                            numbers::device_literal(wide, numbers::convert(wide, narrow, numbers::min_normal(narrow))),
                            numbers::device_literal(wide, overflow_threshold(wide, narrow)));
    judge.define({{"numbers", numbers::device_library(formats, device())},
                  {"settings", settings},
                  cases_source(),
                  findings_h,
                  {"judge.cl", numbers::instantiate(judge_cl.text, wide)}},
                 "judge");
  }

  void run() override {
    const Columns columns{&x, &y_or_x(), &z_or_x(), &value, &reference};
    const std::uint32_t count = campaigns::common_count({columns.begin(), columns.end()});
    tags.resize(count * sizeof(std::uint32_t));
    clear(findings);
    judge.launch_over(Range(count), x, y_or_x(), z_or_x(), value, reference,
                      std::bit_cast<std::uint64_t>(setup_.max_ulps), setup_.allowed, setup_.plot.first,
                      setup_.plot.last, setup_.plot.shift(), ulps, verdict, tags);
    tally_and_rank(tags, ulps, count, columns, setup_.to_header(count), findings);
  }
};

}  // namespace

void add_check(Registry& registry) {
  registry.add<Check>("ulp_check", "Measures the error of results, in ulps, against references of a wider format");
}

}  // namespace sluice::accuracy
