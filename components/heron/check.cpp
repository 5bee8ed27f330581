#include <fmt/format.h>

#include <algorithm>

#include "components/heron/findings.h"
#include "components/heron/parts.hpp"
#include "findings_h.hpp"
#include "judge_cl.hpp"
#include "libraries/numbers/device_library.hpp"
#include "reference_cl.hpp"
#include "tally_cl.hpp"

namespace sluice::heron {
namespace {

class Check : public DeviceComponent {
  InputPort a{this, "a"}, b{this, "b"}, c{this, "c"}, area{this, "area"};
  InputPort size{this, "size", {}, Presence::optional};
  Output<std::uint8_t> shape{this, "shape", like(a)};
  OutputPort reference{this, "reference", like(a)};
  Output<std::uint8_t> verdict{this, "verdict", like(a)};
  Output<std::uint32_t> findings{this, "findings"};
  Parameter<std::uint64_t> max_ulps{this, "max_ulps", 8, "Most floats that an area may lie from the reference"};
  Kernel judge{this};
  GroupKernel tally{this}, sift{this}, rank{this};
  Buffer tags{this}, errors{this}, rankings{this}, candidates{this};

  std::array<std::uint32_t, 8> header_{};
  std::uint64_t triangles_seen_ = 0;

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
    tally.define({findings_h, tally_cl}, "tally");
    sift.define({findings_h, tally_cl}, "sift");
    rank.define({findings_h, tally_cl}, "rank");
    // A lone work-item counts without atomics, which are slow on processors.
    tally.prefer_local(device().kind == DeviceInfo::Kind::cpu ? 1 : 256);
    sift.prefer_local(1);
    rank.prefer_local(1);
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
    candidates.resize((count + 1) * sizeof(std::uint32_t));
    rankings.resize(2 * sizeof(std::uint64_t) * CASE_SLOTS * (1 + SIFTERS));

    header_[HEADER_ROWS] = a.count();
    clear(findings);
    judge.launch_over(Range(count), a, b, c, area, sizes, max_ulps, shape, reference, verdict, tags, errors);
    // Any triangle is a candidate for an empty ranking, and ranking is slow. So a run begins with short stretches,
    // each of which raises the bar for the next.
    for (std::uint32_t begin = 0, end = 0; begin < count; begin = end) {
      end = std::min<std::uint64_t>(count, begin + std::max<std::uint64_t>(256, 16 * (triangles_seen_ + begin)));
      tally_stretch(begin, end);
    }
    triangles_seen_ += count;
  }

  void tally_stretch(std::uint32_t begin, std::uint32_t end) {
    const std::size_t lanes = tally.local_size()[0];
    const std::uint32_t share = lanes == 1 ? 32768 : 8192;
    const std::size_t groups = (end - begin + share - 1) / share;
    tally.launch_over(Range(groups * lanes), tags, errors, begin, end, share, rankings, candidates, findings);
    sift.launch_over(Range(SIFTERS), tags, errors, triangles_seen_, rankings, candidates, findings);
    const auto value_bytes = static_cast<std::uint32_t>(a.type().scalar.bytes());
    rank.launch_over(Range(1), tags, errors, a, b, c, area, reference, value_bytes, header_[HEADER_TRIANGLES_A_ROW],
                     triangles_seen_, header_, rankings, candidates, findings);
  }
};

}  // namespace

void add_check(Registry& registry) {
  registry.add<Check>("heron_check", "Judges areas of triangles against a reference that is right to the last place");
}

}  // namespace sluice::heron
