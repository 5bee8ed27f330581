#include <fmt/format.h>

#include <algorithm>

#include "components/campaigns/ranking.hpp"
#include "components/heron/findings.h"
#include "components/heron/parts.hpp"
#include "findings_h.hpp"
#include "judge_cl.hpp"
#include "libraries/numbers/device_library.hpp"
#include "reference_cl.hpp"
#include "tally_cl.hpp"

namespace sluice::heron {
namespace {

class Check : public campaigns::RankingCheck {
  InputPort a{this, "a"}, b{this, "b"}, c{this, "c"}, area{this, "area"};
  InputPort size{this, "size", {}, Presence::optional};
  Output<std::uint8_t> shape{this, "shape", like(a)};
  OutputPort reference{this, "reference", like(a)};
  Output<std::uint8_t> verdict{this, "verdict", like(a)};
  Output<std::uint32_t> findings{this, "findings"};
  Parameter<std::uint64_t> max_ulps{this, "max_ulps", 8, "Most floats that an area may lie from the reference"};
  Kernel judge{this};
  Buffer tags{this}, errors{this};

  Header header_{};

  void configure() override {
    const ElementType type = common_float_type({&a, &b, &c, &area});
    shape.set_type({ScalarType::unsigned_integer(8), type.channels});
    verdict.set_type(shape.type());
    findings.resize(Shape::batch(FINDINGS_WORDS));

    header_[HEADER_BITS] = type.scalar.bits;
    header_[HEADER_EXPONENT_BITS] = type.scalar.exponent_bits;
    header_[HEADER_SPECIALS] = static_cast<std::uint32_t>(type.scalar.specials);
    header_[HEADER_MAX_ULPS_LOW] = static_cast<std::uint32_t>(*max_ulps);
    header_[HEADER_MAX_ULPS_HIGH] = *max_ulps >> 32;
    header_[HEADER_TRIANGLES_A_ROW] = type.channels;

    define_judge(type);
    define_tally({findings_h, tally_cl}, VERDICTS, COUNTER_WORDS);
  }

  void define_judge(const ElementType& type) {
    const ScalarType format = type.scalar;
    const bool in_f64 = format == numbers::f32_type;
    const std::string settings = fmt::format(
        "#define REFERENCE_IN_F64 {:d}\n#define HAS_SIZES {:d}\n#define SIZE_TYPE {}\n#define TRIANGLES_A_ROW {}\n",
        in_f64, size.connected(), size.connected() ? size_type(size) : "uchar", type.channels);
    const int word_bits = std::max(64, 2 * (format.mantissa_bits() + 1 + 8));
    judge.define({{"numbers", numbers::device_library({format, in_f64 ? numbers::f64_type : format}, device())},
                  {"settings", settings},
                  cases_source(),
                  findings_h,
                  {"reference.cl", numbers::instantiate(reference_cl.text, format, word_bits)},
                  {"judge.cl", numbers::instantiate(judge_cl.text, format)}},
                 "judge");
  }

  void run() override {
    const std::uint32_t count = common_count({&a, &b, &c, &area});
    const InputPort& sizes = size.connected() ? size : a;
    common_count({&a, &sizes});
    tags.resize(count * sizeof(std::uint32_t));
    errors.resize(count * sizeof(std::uint64_t));

    header_[HEADER_ROWS] = a.count();
    clear(findings);
    judge.launch_over(Range(count), a, b, c, area, sizes, max_ulps, shape, reference, verdict, tags, errors);
    tally_and_rank(tags, errors, count, {&a, &b, &c, &area, &reference}, header_, findings);
  }
};

}  // namespace

void add_check(Registry& registry) {
  registry.add<Check>("heron_check", "Judges areas of triangles against a reference that is right to the last place");
}

}  // namespace sluice::heron
