#include "rounded_cases.hpp"

#include <algorithm>
#include <iterator>
#include <map>
#include <memory>
#include <random>
#include <sluice/component.hpp>
#include <string>
#include <utility>

#include "libraries/numbers/arithmetic.hpp"
#include "libraries/numbers/device_library.hpp"
#include "mpfr_oracle.hpp"
#include "mpfr_rounded.hpp"
#include "rounded_cases_cl.hpp"
#include "tests/support/support.hpp"

namespace sluice::numbers {

namespace {

constexpr ElementType row_type{ScalarType::unsigned_integer(64), sizeof(Case) / 8};
static_assert(sizeof(Case) == sizeof(Answer));

Format partner_of(const Format& format) {
  if (format.bits <= 16 || format.bits > 64) return f32_type;
  return format.bits <= 32 ? f64_type : ScalarType::floating(15, 112);
}

Format operand_format(const Format& format, Step step) {
  return step == Step::from_partner ? partner_of(format) : format;
}
Format result_format(const Format& format, Step step) { return step == Step::to_partner ? partner_of(format) : format; }

std::string replaced(std::string text, const std::string& word, const std::string& by) {
  while (text.find(word) != std::string::npos) text.replace(text.find(word), word.size(), by);
  return text;
}

class Answerer : public DeviceComponent {
 public:
  /// Leaving the builders out halves the time to compile.
  Answerer(const Format& format, bool aims) : format_(format), aims_(aims) {}

 private:
  void configure() override {
    const Format partner = partner_of(format_);
    std::string source = replaced(instantiate(rounded_cases_cl.text, format_), "FORMAT", format_.name());
    source = replaced(replaced(source, "PARTNER_WORD", word_name(partner)), "PARTNER", partner.name());
    kernel_.define({{"numbers", device_library({format_, partner}, device()) + rounded_library({format_})},
                    {"conversions", conversion_library(format_, partner) + conversion_library(partner, format_)},
                    {"rounded_cases.cl", replaced(source, "AIMS", aims_ ? "1" : "0")}},
                   "answer");
  }
  void run() override { kernel_.launch(cases_, answers_); }

  Format format_;
  bool aims_;
  InputPort cases_{this, "cases", row_type};
  OutputPort answers_{this, "answers", row_type};
  Kernel kernel_{this};
};

Rounded answer_on_host(const Format& format, Step step, const std::array<Bits, 3>& operands, int mode) {
  const auto [a, b, c] = operands;
  switch (step) {
    case Step::add:
      return add_rounded(format, a, b, mode);
    case Step::subtract:
      return subtract_rounded(format, a, b, mode);
    case Step::multiply:
      return multiply_rounded(format, a, b, mode);
    case Step::divide:
      return divide_rounded(format, a, b, mode);
    case Step::sqrt:
      return sqrt_rounded(format, a, mode);
    case Step::fma:
      return fma_rounded(format, a, b, c, mode);
    default:
      return convert_rounded(result_format(format, step), operand_format(format, step), a, mode);
  }
}

std::string text_of(const Rounded& result) {
  return to_hex(result.bits, 128) + " flags " + to_hex(result.flags, 8) + " tail " + std::to_string(result.tail);
}

/// Of every step and aim, with random mantissas and with exponents that allow the aim.
std::vector<Case> plain_cases(const Format& format, std::size_t count) {
  std::mt19937_64 random(7);
  const auto draw = [&](const Format& type, int exponent) {
    const Bits mantissa = (Bits{random()} << 64 | random()) & low_bits(type.mantissa_bits());
    return static_cast<Bits>(type.bias() + exponent) << type.mantissa_bits() | mantissa;
  };
  std::vector<Case> cases(count);
  for (std::size_t i = 0; i < count; ++i) {
    const auto step = static_cast<Step>(i % step_count);
    const int gap = 3 + static_cast<int>(random() % (format.mantissa_bits() - 3));
    const Bits a = draw(operand_format(format, step), static_cast<int>(random() % 2));
    const Bits b = with_sign(format, draw(format, -gap), random() % 2 == 0);
    const Bits c = with_sign(format, draw(format, -gap - static_cast<int>(random() % 5)), random() % 2 == 0);
    cases[i] = {{a, b, c}, step, 0, i / step_count % no_aim, random()};
  }
  return cases;
}

/// With normal results, a quotient or a root is never a tie, and a widening is always exact.
bool is_reachable(const Format& format, Step step, std::uint64_t tail) {
  if (step == Step::divide || step == Step::sqrt) return tail != tail_tie;
  const Step widening = format.bits > 64 ? Step::from_partner : Step::to_partner;
  return step != widening || tail == tail_exact;
}

}  // namespace

std::vector<Case> hard_cases(const Format& format, std::size_t count) {
  const Format partner = partner_of(format);
  oracle::CornerHeavy floats(format, 5), partners(partner, 6);
  std::vector<Case> cases(count);
  for (Case& row : cases) {
    auto& [a, b, c] = row.operands;
    row.step = static_cast<Step>(floats.below(step_count));
    row.mode = floats.below(2) == 0 ? floats.below(5) : floats.below(64);
    row.aim = std::min(floats.below(12), no_aim);
    row.random = floats.below(UINT64_MAX);
    const Bits edge = floats.near(floats.below(3) == 0 ? max_finite(format) : min_normal(format));
    a = floats.next();
    b = floats.below(4) == 0 ? floats.next() : floats.near(a);
    if (floats.below(2) == 0 && row.step >= Step::multiply) {
      b = row.step == Step::divide ? divide(format, a, edge) : divide(format, edge, a);
    }
    c = floats.below(4) == 0 ? floats.next() : floats.near(multiply(format, a, b));
    if (row.step == Step::from_partner) a = partners.near(convert(partner, format, floats.below(2) == 0 ? a : edge));
    if (row.step == Step::to_partner && floats.below(2) == 0)
      a = floats.near(convert(format, partner, partners.next()));
  }
  return cases;
}

std::vector<Answer> answer_on_device(const Format& format, const std::vector<Case>& cases) {
  const bool aims = std::ranges::any_of(cases, [](const Case& row) { return row.aim != no_aim; });
  RunOptions options;
  options.registry.add("answerer", "", [=] { return std::make_unique<Answerer>(format, aims); });
  const test::Ports frame{{"cases", Array::of(cases, Shape::batch(cases.size()), row_type)}};
  return test::apply_frames({{"type", "answerer"}}, {frame}, "auto", options).at(0).at("answers").values<Answer>();
}

testing::AssertionResult equal_mpfr(const Format& format, const std::vector<Case>& cases,
                                    const std::vector<Answer>& answers) {
  if (answers.size() != cases.size()) return testing::AssertionFailure() << answers.size() << " answers";
  for (std::size_t i = 0; i < cases.size(); ++i) {
    const auto& [operands, bits, flags, tail] = answers[i];
    const Step step = cases[i].step;
    const auto mode = static_cast<int>(cases[i].mode);
    const Format from = operand_format(format, step);
    const auto operation = std::min(static_cast<oracle::Operation>(step), oracle::Operation::convert);
    const Rounded expected = oracle::rounded(operation, result_format(format, step), from, operands, mode);
    const Rounded on_device{bits, static_cast<unsigned>(flags), static_cast<unsigned>(tail)};
    const Rounded on_host = answer_on_host(format, step, operands, mode);
    const int free_bits = cases[i].aim == no_aim ? 0 : from.mantissa_bits();
    const bool is_kept =
        std::ranges::equal(operands, cases[i].operands, [&](Bits x, Bits y) { return (x ^ y) >> free_bits == 0; });
    if (on_device == expected && on_host == expected && is_kept) continue;
    return testing::AssertionFailure() << format.name() << " step " << static_cast<int>(step) << " mode " << mode
                                       << " of " << to_hex(operands[0], from.bits) << " "
                                       << to_hex(operands[1], format.bits) << " " << to_hex(operands[2], format.bits)
                                       << (is_kept ? "" : ", changed too much") << "\nMPFR   " << text_of(expected)
                                       << "\ndevice " << text_of(on_device) << "\nhost   " << text_of(on_host);
  }
  return testing::AssertionSuccess();
}

void expect_right_results_and_good_aim(const Format& format, std::size_t hard_count) {
  const std::size_t plain_count = (test::small() ? 1 : 100) * no_aim * step_count;
  std::vector<Case> cases = plain_cases(format, plain_count);
  std::ranges::copy(hard_cases(format, hard_count), std::back_inserter(cases));
  const std::vector<Answer> answers = answer_on_device(format, cases);
  ASSERT_TRUE(equal_mpfr(format, cases, answers));
  if (test::small()) return;

  std::map<std::pair<Step, std::uint64_t>, int> hits_in_100;
  for (std::size_t i = 0; i < plain_count; ++i)
    hits_in_100[{cases[i].step, cases[i].aim}] += answers[i].tail == cases[i].aim ? 1 : 0;
  for (const auto& [aim, hits] : hits_in_100) {
    const auto [step, tail] = aim;
    if (!is_reachable(format, step, tail)) continue;
    EXPECT_GE(hits, 20) << "step " << static_cast<int>(step) << ", tail " << tail;
  }
}

}  // namespace sluice::numbers
