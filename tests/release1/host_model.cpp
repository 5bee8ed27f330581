#include "tests/release1/host_model.hpp"

#include <Random123/philox.h>
#include <gmpxx.h>

#include <stdexcept>

#include "tests/components/floats/evaluator.hpp"

namespace sluice::test {
namespace {

using namespace floats;
using Big = mpz_class;

constexpr std::uint32_t retries = 1000, redraws = 31, rounds_a_redraw = 2048, attempts_a_share = 64;

Big big(Integer value) { return (Big(static_cast<long>(value >> 64)) << 64) + static_cast<unsigned long>(value); }

/// For a value from 0 up that fits.
Integer from_big(const Big& value) { return Integer{Big(value >> 64).get_ui()} << 64 | value.get_ui(); }

int bit_length(const Big& value) { return value == 0 ? 0 : static_cast<int>(mpz_sizeinbase(value.get_mpz_t(), 2)); }
int word_for(int bits) { return bits <= 32 ? 32 : bits <= 64 ? 64 : 128; }

/// The rounds of random bits of one draw.
struct Rounds {
  std::uint64_t seed, index;
  std::uint32_t attempt, first_unit, round = 0;

  /// Two words.
  Big next(int word) {
    const std::uint64_t pair = index / 256 * 128 + index % 128;
    const philox4x32_key_t key{{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32)}};
    const std::size_t half = index / 128 % 2 * 2;
    Big bits;
    for (std::uint32_t unit = first_unit; unit < first_unit + word / 32; ++unit) {
      const philox4x32_ctr_t counter{
          {static_cast<std::uint32_t>(pair), static_cast<std::uint32_t>(pair >> 32), unit + 65536 * round, attempt}};
      const philox4x32_ctr_t block = philox4x32(counter, key);
      bits = (bits << 64) + (Big(block.v[half]) << 32) + block.v[half + 1];
    }
    ++round;
    return bits;
  }

  Big one_of(const Big& count, int word) {
    const Big whole = Big(1) << 2 * word;
    while (true) {
      const Big product = next(word) * count;
      if (product % whole >= whole % count) return product / whole;
    }
  }
  Big one_of(const Big& count) { return one_of(count, word_for(bit_length(count - 1))); }
};

Integer draw_evenly(Rounds rounds, const IntervalSet& runs) {
  const auto size = [](const Interval& run) -> Big { return big(run.high) - big(run.low) + 1; };
  Big count;
  for (const Interval& run : runs) count += size(run);
  Big offset = rounds.one_of(count);
  auto run = runs.begin();
  for (; offset >= size(*run); ++run) offset -= size(*run);
  const Big key = big(run->low) + offset;
  return key < 0 ? -from_big(-key) : from_big(key);
}

/// A uniform real, rounded. Reals are counted in halves of the format's least subnormal.
class ValueDraw {
 public:
  explicit ValueDraw(const Format& format)
      : format_(format),
        precision_(format.mantissa_bits() + 1),
        word_(word_for(format.bits)),
        fine_bits_((2 * word_ - precision_ - 2) / 2) {}

  Integer key_from(Rounds rounds, const IntervalSet& runs) const {
    std::vector<Range> ranges;
    int cell_scale = 0;
    for (const Interval& run : runs) {
      if (real_of(run.low) == real_of(run.high)) continue;
      ranges.push_back({real_of(run.low), real_of(run.high)});
      cell_scale = std::max({cell_scale, scale_of(run.low), scale_of(run.high)});
    }
    if (ranges.empty()) return runs[rounds.one_of(runs.size()).get_ui()].high;

    Big cells;
    for (const Range& range : ranges) cells += range.cells(cell_scale);
    while (true) {
      Big offset = rounds.one_of(cells << fine_bits_, word_);
      auto range = ranges.begin();
      for (; offset >= range->cells(cell_scale) << fine_bits_; ++range)
        offset -= range->cells(cell_scale) << fine_bits_;
      Part part{(range->low >> cell_scale << fine_bits_) + offset, cell_scale - fine_bits_};
      while (!rounds_one_way(part))
        part = {(part.place << fine_bits_) + (rounds.next(word_) >> (2 * word_ - fine_bits_)), part.scale - fine_bits_};
      if (range->low <= part.start() && part.start() < range->high) return nearest_key(part);
    }
  }

 private:
  struct Range {
    Big low, high;
    Big cells(int scale) const { return -(-high >> scale) - (low >> scale); }
  };
  /// The reals from `place` to `place + 1`, times two to the `scale`.
  struct Part {
    Big place;
    int scale;
    Big start() const { return scale >= 0 ? Big(place << scale) : Big(place >> -scale); }
    Big distance_from_zero() const { return place < 0 ? Big(-place - 1) : place; }
  };

  /// Half a unit in this float's last place is two to this.
  int scale_of(Integer key) const { return std::max(numbers::exponent_field(format_, bits_of(format_, key)), 1) - 1; }

  Big real_of(Integer key) const {
    const Big code = big(static_cast<Integer>(numbers::magnitude(format_, bits_of(format_, key))));
    const Big size = (code - (Big(scale_of(key)) << format_.mantissa_bits())) << (scale_of(key) + 1);
    return key < 0 ? Big(-size) : size;
  }

  bool rounds_one_way(const Part& part) const {
    return part.scale <= 0 || bit_length(part.distance_from_zero()) > precision_;
  }

  Integer nearest_key(const Part& part) const {
    const int spare_bits = std::max(bit_length(part.distance_from_zero()) - precision_ - 1, -part.scale);
    const Big half_units = (Big(part.scale + spare_bits) << precision_) + (part.distance_from_zero() >> spare_bits);
    return key_of(format_, numbers::with_sign(format_, from_big((half_units + 1) / 2), part.place < 0));
  }

  Format format_;
  int precision_, word_, fine_bits_;
};

class Sampler {
 public:
  Sampler(const Program& program, std::uint64_t seed) : program_(program), host_(program), seed_(seed) {}

  std::vector<numbers::Bits> sample(std::uint64_t index) {
    index_ = index;
    for (attempt_ = 0; attempt_ <= retries; ++attempt_) {
      std::uint32_t slot = 0;
      while (slot < program_.draws.size() && draw_slot(slot)) ++slot;
      if (slot == program_.draws.size()) return host_.sample();
    }
    throw std::runtime_error("sample " + std::to_string(index) + " was not found");
  }

 private:
  /// False if the attempt ends here.
  bool draw_slot(std::uint32_t number) {
    const Draw& draw = program_.draws[number];
    const Slot& slot = program_.model.slots[number];
    host_.keys[number] = 0;
    if (!host_.holds(draw.exists)) return true;
    if (!host_.holds(draw.possible.condition)) return false;

    Rounds choice{seed_, index_, draw.keeps_roll ? 0 : attempt_ - attempt_ % attempts_a_share, 8 * number + 4};
    host_.roll = from_big(choice.one_of(big(host_.value(draw.total_weight))));
    const IntervalSet runs = host_.filtered(draw, host_.within(draw.runs, {{integer_min, integer_max}}));
    if (runs.empty()) throw std::logic_error("an empty option was picked");
    const bool by_value = slot.type.is_float() && !host_.holds(draw.evenly);
    for (std::uint32_t redraw = 0; redraw <= redraws; ++redraw) {
      const Rounds rounds{seed_, index_, attempt_, 8 * number, redraw * rounds_a_redraw};
      host_.keys[number] =
          by_value ? ValueDraw(slot.type).key_from(rounds, runs) : host_.key_for(draw, draw_evenly(rounds, runs));
      if (std::ranges::all_of(draw.checks, [&](const Check& check) { return host_.holds(check.condition); }))
        return true;
    }
    return false;
  }

  const Program& program_;
  Evaluator host_;
  std::uint64_t seed_, index_ = 0;
  std::uint32_t attempt_ = 0;
};

}  // namespace

std::string draw_on_host(const Program& program, std::uint64_t seed, std::uint64_t first, std::uint64_t count) {
  Sampler sampler(program, seed);
  std::string text;
  for (std::uint64_t index = first; index < first + count; ++index) {
    const std::vector<numbers::Bits> sample = sampler.sample(index);
    auto value = sample.begin();
    for (const Column& column : program.model.columns) {
      for (int i = 0; i < column.length; ++i) text += numbers::to_hex(*value++, column.type.bits) + ' ';
    }
    text.back() = '\n';
  }
  return text;
}

}  // namespace sluice::test
