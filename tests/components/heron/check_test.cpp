#include <algorithm>
#include <bit>

#include "components/heron/report.hpp"
#include "tests/components/heron/truth.hpp"
#include "tests/support/support.hpp"

namespace sluice::heron {
namespace {

using namespace oracle;

std::string hex(const Sides& sides) {
  return numbers::to_hex(sides[0], 128) + " " + numbers::to_hex(sides[1], 128) + " " + numbers::to_hex(sides[2], 128);
}

/// A reference is one of the true area's two neighbours, and is zero or too large only if the nearest is.
bool is_right(const Format& format, const Truth& truth, Bits shape, Bits reference) {
  const auto is_extreme = [&](Bits x) { return x == 0 || x > numbers::max_finite(format); };
  if (shape != static_cast<Bits>(truth.shape)) return false;
  if (is_extreme(reference) || is_extreme(truth.nearest)) return reference == truth.nearest;
  return reference == truth.below || reference == truth.above;
}

struct Judgement {
  int verdict;
  std::uint64_t ulps = 0;
};

/// The manual's table of verdicts, read from the top.
Judgement expected_judgement(const Format& format, int shape, Bits area_bits, Bits reference_bits) {
  Number area(format, area_bits), reference(format, reference_bits);
  if (shape >= 2 && format.specials == Specials::none) return {0};
  if (shape == 2) return {mpfr_nan_p(area) ? 0 : 5};
  if (shape == 3) return {mpfr_number_p(area) ? 5 : 0};
  if (mpfr_nan_p(area)) return {3};
  const Bits sign = Bits{1} << (format.bits - 1);
  const Bits distance = area_bits >= sign ? area_bits - sign + reference_bits
                                          : std::max(area_bits, reference_bits) - std::min(area_bits, reference_bits);
  const auto ulps = static_cast<std::uint64_t>(std::min<Bits>(distance, ~std::uint64_t{1}));
  if (shape == 1) return {mpfr_zero_p(area) ? 0 : 4, ulps};
  if (mpfr_inf_p(area) && mpfr_number_p(reference)) return {6, ulps};
  if (mpfr_zero_p(area) && !mpfr_zero_p(reference)) return {2, ulps};
  return {ulps > 8 ? 1 : 0, ulps};
}

/// Triangles, their truths, and areas of which many are wrong.
struct Trial {
  Trial(const std::string& name, std::size_t count)
      : format(format_named(name)), triangles(corner_heavy_sides(format, count)) {
    CornerHeavy floats(format, 4);
    for (const Sides& sides : triangles) {
      const Bits right = truths.emplace_back(truth_of(format, sides)).nearest;
      const Bits close = (right + floats.below(21) - 10) & numbers::low_bits(format.bits);
      const std::array<Bits, 6> choices{right, close, close, floats.next(), 0, numbers::overflow(format, false)};
      areas.push_back(choices[floats.below(choices.size())]);
    }
  }

  std::vector<test::Ports> run(std::size_t batch, Value::Table keys = {}, const std::string& memory = "auto") const {
    std::vector<test::Ports> frames;
    for (std::size_t first = 0; first < triangles.size(); first += batch) {
      const std::size_t end = std::min(first + batch, triangles.size());
      frames.push_back(ports_of(format, {triangles.begin() + first, triangles.begin() + end}));
      frames.back()["area"] = array_of(format, {areas.begin() + first, areas.begin() + end});
    }
    keys.emplace_back("type", "heron_check");
    return test::apply_frames(keys, frames, memory);
  }

  Format format;
  std::vector<Sides> triangles;
  std::vector<Truth> truths;
  std::vector<Bits> areas;
};

Report report_of(const std::vector<test::Ports>& frames) {
  Report report;
  for (const test::Ports& frame : frames)
    report.add_findings(frame.at("findings").values<std::uint32_t>(), report.samples(), report.campaign);
  return report;
}

void expect_agreement(const std::string& format_name, std::size_t count) {
  const Trial trial(format_name, count);
  const std::vector<test::Ports> frames = trial.run(count);
  const auto shapes = values_of(frames.at(0).at("shape")), references = values_of(frames[0].at("reference"));
  const auto verdicts = values_of(frames[0].at("verdict"));
  Report expected;
  std::array<std::vector<std::pair<std::uint64_t, std::uint64_t>>, VERDICTS> ranked;
  for (std::size_t i = 0; i < count; ++i) {
    const Truth& truth = trial.truths[i];
    ASSERT_TRUE(is_right(trial.format, truth, shapes[i], references[i]))
        << hex(trial.triangles[i])
        << " gave shape, reference, nearest: " << hex({shapes[i], references[i], truth.nearest});
    const auto [verdict, ulps] = expected_judgement(trial.format, truth.shape, trial.areas[i], references[i]);
    ASSERT_EQ(static_cast<int>(verdicts[i]), verdict) << hex({shapes[i], trial.areas[i], references[i]});
    ++expected.shapes[truth.shape];
    ++expected.verdicts[verdict];
    if (truth.shape == 0 && verdict != 3) ++expected.histogram[ulps == 0 ? 0 : 1 + std::bit_width(ulps - 1)];
    if (verdict != 0 || ulps != 0) ranked[verdict].emplace_back(~ulps, i);
  }
  EXPECT_GT(expected.shapes[0], count / 8);

  const Report report = report_of(frames);
  EXPECT_EQ(report.shapes, expected.shapes);
  EXPECT_EQ(report.verdicts, expected.verdicts);
  EXPECT_EQ(report.histogram, expected.histogram);
  for (int verdict = 0; verdict < VERDICTS; ++verdict) {
    std::ranges::sort(ranked[verdict]);
    ASSERT_EQ(report.worst[verdict].size(), std::min<std::size_t>(ranked[verdict].size(), 8));
    for (std::size_t place = 0; const Case& found : report.worst[verdict]) {
      const std::size_t i = ranked[verdict][place++].second;
      const auto& [a, b, c] = trial.triangles[i];
      EXPECT_EQ(found.index, i);
      EXPECT_TRUE(found.values == (std::array{a, b, c, trial.areas[i], references[i]}));
    }
  }
}

using FormatTest = testing::TestWithParam<std::string>;
const auto named = [](const auto& info) { return info.param; };

using Check = FormatTest;
TEST_P(Check, AgreesWithMpfrOnAMillionCornerHeavyTriples) {
  expect_agreement(GetParam(), test::small() ? 300 : 1'000'000);
}
INSTANTIATE_TEST_SUITE_P(Heron, Check, testing::Values("f16", "f32", "f64"), named);

using ExhaustiveFormats = FormatTest;
TEST_P(ExhaustiveFormats, AgreeWithMpfr) { expect_agreement(GetParam(), 20'000); }
INSTANTIATE_TEST_SUITE_P(Heron, ExhaustiveFormats, testing::Values("bf16", "f128", "e4m3fnuz", "e3m2fn"), named);

TEST(ExhaustiveCheck, AgreesWithMpfrOnEveryTripleOfAnEightBitFormat) {
  const Format format = format_named("e4m3");
  std::vector<std::uint8_t> a(1 << 24), b(a.size()), c(a.size());
  for (std::size_t i = 0; i < a.size(); ++i) std::tie(a[i], b[i], c[i]) = std::tuple(i >> 16, i >> 8, i);
  const auto port = [&](const auto& values) { return Array::of(values, Shape::batch(values.size()), {format}); };
  const test::Ports results =
      test::apply_once({{"type", "heron_check"}}, {{"a", port(a)}, {"b", port(b)}, {"c", port(c)}, {"area", port(a)}});
  const auto shapes = results.at("shape").values<std::uint8_t>(),
             references = results.at("reference").values<std::uint8_t>();
  for (Sides sides{}; sides[0] < 256; ++sides[0]) {
    for (sides[1] = sides[0]; sides[1] < 256; ++sides[1]) {
      for (sides[2] = sides[1]; sides[2] < 256; ++sides[2]) {
        const Truth truth = truth_of(format, sides);
        do {
          const auto i = static_cast<std::size_t>(sides[0] << 16 | sides[1] << 8 | sides[2]);
          ASSERT_TRUE(is_right(format, truth, shapes[i], references[i])) << hex(sides);
        } while (std::ranges::next_permutation(sides).found);
      }
    }
  }
}

TEST(Findings, DoNotDependOnBatchWorkSizeOrMode) {
  const Trial trial("f32", test::small() ? 300 : 100'000);
  const std::string expected = to_json(report_of(trial.run(trial.triangles.size())));
  for (const std::string& memory : test::modes()) {
    EXPECT_EQ(to_json(report_of(trial.run(trial.triangles.size() / 7, {}, memory))), expected) << memory;
  }
  const Value::Table work{{"global", Value::List{91}}, {"local", Value::List{13}}};
  EXPECT_EQ(to_json(report_of(trial.run(trial.triangles.size() / 2, {{"work", work}}))), expected);
}

void expect_ever_worse_cases_ranked(std::size_t count) {
  Trial trial("f32", 0);
  trial.triangles.assign(count, {0x40400000, 0x40800000, 0x40A00000});
  for (std::size_t i = 0; i < count; ++i) trial.areas.push_back(0x40C00000 + i);  // 6, and on
  const Report report = report_of(trial.run(count));
  EXPECT_EQ(report.verdicts[VERDICT_INACCURATE], count - 9);
  ASSERT_EQ(report.worst[VERDICT_INACCURATE].size(), 8);
  EXPECT_EQ(report.worst[VERDICT_INACCURATE].front().ulps, count - 1);
  EXPECT_EQ(report.worst[VERDICT_INACCURATE].back().index, count - 8);
}

TEST(Findings, EverWorseCasesAreRankedToTheLast) { expect_ever_worse_cases_ranked(test::small() ? 600 : 200'000); }

TEST(ExhaustiveFindings, EverWorseCasesAreRankedAlsoWhereADriverCutsLoops) {
  expect_ever_worse_cases_ranked(1'100'000);
}

TEST(Findings, TheMapPlacesATriangleByItsTwoRatios) {
  for (const char* name : {"f32", "f64"}) {
    Trial trial(name, 0);
    const auto bits = [&](double x) {
      Number value;
      mpfr_set_d(value, x, MPFR_RNDN);
      return encode(trial.format, value, 0);
    };
    // a / c is just over 2^8, and c / (b + c - a) is 2^4.
    trial.triangles = {{bits(16), bits(4112), bits(4097)}};
    trial.areas = {0};
    const int step = trial.format.bits / 16;
    const MapCell cell = report_of(trial.run(1)).map[4 / step * MAP_SIDE + 8 / step];
    EXPECT_EQ(cell.count, 1) << name;
    EXPECT_EQ(cell.wrong, 1) << name;
  }
}

}  // namespace
}  // namespace sluice::heron
