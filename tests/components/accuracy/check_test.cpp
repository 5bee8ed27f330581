#include <algorithm>
#include <bit>
#include <cmath>

#include "components/accuracy/report.hpp"
#include "tests/components/accuracy/truth.hpp"
#include "tests/support/support.hpp"

namespace sluice::accuracy {
namespace {

using oracle::Bits;
using oracle::Format;
using oracle::format_named;

struct Row {
  Bits x, value, reference;
};

Array column_of(const Format& format, std::span<const Row> rows, Bits Row::*member) {
  Array array{{format}, Shape::batch(rows.size()), std::vector<std::byte>(rows.size() * format.bytes())};
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::memcpy(&array.bytes[i * format.bytes()], &(rows[i].*member), format.bytes());
  return array;
}

struct Trial {
  Trial(const std::string& name, const std::string& wider) : format(format_named(name)), wide(format_named(wider)) {}

  /// References at corners of either format, on ties and just beside them, with values on them, near them or anywhere.
  void draw(std::size_t count) {
    oracle::CornerHeavy narrow(format, 1), any(wide, 2);
    const int extra = wide.mantissa_bits() - format.mantissa_bits();
    for (std::size_t i = 0; i < count; ++i) {
      const Bits near = narrow.next();
      oracle::Number exact(format, near);
      const std::array<Bits, 4> offsets{0, Bits{1} << (extra - 1), any.below(std::uint64_t{1} << extra),
                                        Bits{2} << extra};
      Bits reference = oracle::encode(wide, exact, 0) + offsets[any.below(4)] + any.below(3) - 1;
      reference = any.below(8) == 0 ? any.next() : reference & numbers::low_bits(wide.bits);
      const std::array<Bits, 4> values{near, near, narrow.near(near), narrow.next()};
      rows.push_back({narrow.next(), values[any.below(4)], reference});
    }
  }

  std::vector<test::Ports> run(std::size_t batch, Value::Table keys = {}, const std::string& memory = "auto") const {
    std::vector<test::Ports> frames;
    for (std::size_t first = 0; first < rows.size(); first += batch) {
      const auto part = std::span(rows).subspan(first, std::min(batch, rows.size() - first));
      frames.push_back({{"x", column_of(format, part, &Row::x)},
                        {"value", column_of(format, part, &Row::value)},
                        {"reference", column_of(wide, part, &Row::reference)}});
    }
    keys.emplace_back("type", "ulp_check");
    return test::apply_frames(keys, frames, memory);
  }

  Format format, wide;
  std::vector<Row> rows;
};

Report report_of(const std::vector<test::Ports>& frames) {
  Report report;
  for (const test::Ports& frame : frames)
    report.add_findings(frame.at("findings").values<std::uint32_t>(), report.samples(), report.campaign);
  report.planned = {0, report.samples()};
  return report;
}

template <class Names>
std::size_t place_of(const Names& names, const std::string& name) {
  return std::ranges::find(names, name) - names.begin();
}

/// By the sign and the next eight bits, which holds for a whole format of nine bits or more.
std::size_t plot_column_of(const Format& format, Bits x) {
  const auto top = static_cast<std::size_t>(x >> (format.bits - 9));
  return top < 256 ? 256 + top : 511 - top;
}

void expect_plot(const Trial& trial, const std::vector<oracle::Judgement>& truths, const Report& report) {
  std::array<PlotColumn, 512> expected{};
  for (std::size_t i = 0; i < truths.size(); ++i) {
    PlotColumn& column = expected[plot_column_of(trial.format, trial.rows[i].x)];
    ++column.count;
    column.wrong += truths[i].verdict != "ok";
    if (truths[i].has_distance) column.max_ulps = std::max(column.max_ulps, truths[i].ulps);
  }
  for (std::size_t i = 0; i < expected.size(); ++i) {
    EXPECT_EQ(report.plot[i].count, expected[i].count) << i;
    EXPECT_EQ(report.plot[i].wrong, expected[i].wrong) << i;
    EXPECT_GE(report.plot[i].max_ulps, expected[i].max_ulps) << i;
    EXPECT_LE(report.plot[i].max_ulps, expected[i].max_ulps * (1 + 0x1p-20) + 0x1p-1042) << i;
  }
}

void expect_tallies(const std::vector<oracle::Judgement>& truths, const Report& report) {
  Report expected;
  for (const oracle::Judgement& truth : truths) {
    ++expected.classes.at(place_of(class_names, truth.kind));
    ++expected.verdicts.at(place_of(verdict_names, truth.verdict));
    int bin = truth.ulps == 0 ? 0 : 1;
    while (bin < 67 && truth.ulps > std::ldexp(1.0, bin - 2)) ++bin;
    expected.histogram[bin] += truth.has_distance;
  }
  EXPECT_EQ(report.classes, expected.classes);
  EXPECT_EQ(report.verdicts, expected.verdicts);
  EXPECT_EQ(report.histogram, expected.histogram);
}

void expect_ranking(const Trial& trial, const std::vector<oracle::Judgement>& truths, const Report& report) {
  std::array<std::vector<std::pair<double, std::size_t>>, ULP_VERDICTS> ranked;
  for (std::size_t i = 0; i < truths.size(); ++i) {
    if (truths[i].verdict == "ok" && truths[i].ulps == 0) continue;
    ranked.at(place_of(verdict_names, truths[i].verdict)).emplace_back(truths[i].has_distance ? -truths[i].ulps : 0, i);
  }
  for (int verdict = 0; verdict < ULP_VERDICTS; ++verdict) {
    std::ranges::sort(ranked[verdict]);
    ASSERT_EQ(report.worst[verdict].size(), std::min<std::size_t>(ranked[verdict].size(), 8)) << verdict;
    for (std::size_t place = 0; const Case& found : report.worst[verdict]) {
      const std::size_t i = ranked[verdict][place++].second;
      const auto& [x, value, reference] = trial.rows[i];
      EXPECT_EQ(found.index, i) << verdict;
      EXPECT_TRUE(found.values == (std::array<Bits, 5>{x, 0, 0, value, reference})) << i;
    }
  }
}

Report expect_agreement(const std::string& name, const std::string& wider, std::size_t count) {
  Trial trial(name, wider);
  trial.draw(count);
  const std::vector<test::Ports> frames = trial.run(count, {{"max_ulps", 0.5}});
  const auto verdicts = frames.at(0).at("verdict").values<std::uint8_t>();
  const auto ulps = frames[0].at("ulps").values<double>();
  std::vector<oracle::Judgement> truths;
  for (std::size_t i = 0; i < count && !testing::Test::HasFailure(); ++i) {
    const Bits value = trial.rows[i].value, reference = trial.rows[i].reference;
    const oracle::Judgement& truth =
        truths.emplace_back(oracle::judge(trial.format, value, trial.wide, reference, 0.5));
    const auto row = [&] {
      return name + " " + numbers::to_hex(value, trial.format.bits) + " for " +
             numbers::to_hex(reference, trial.wide.bits);
    };
    EXPECT_EQ(verdict_names.at(verdicts[i]), truth.verdict) << row();
    EXPECT_TRUE(ulps[i] == truth.ulps || (std::isnan(ulps[i]) && std::isnan(truth.ulps))) << row() << ": " << ulps[i];
  }
  Report report = report_of(frames);
  if (testing::Test::HasFailure()) return report;
  expect_tallies(truths, report);
  expect_ranking(trial, truths, report);
  if (trial.format.bits >= 9) expect_plot(trial, truths, report);
  EXPECT_EQ(to_json(Report::from_json(to_json(report))), to_json(report));
  return report;
}

TEST(UlpCheck, AgreesWithMpfrOnEveryClassAndVerdict) {
  const Report report = expect_agreement("f32", "f64", test::small() ? 400 : 100'000);
  if (test::small()) return;
  EXPECT_EQ(std::ranges::count(report.classes, 0), 0);
  EXPECT_EQ(std::ranges::count(report.verdicts, 0), 1) << "all but subnormal_input";
}

TEST(ExhaustiveUlpCheck, AgreesWithMpfrInOtherFormats) {
  expect_agreement("f64", "f128", 10'000);
  expect_agreement("e4m3fn", "f16", 10'000);
  expect_agreement("e4m3fnuz", "f64", 10'000);
  expect_agreement("e2m1fn", "f32", 10'000);
  // With the reference's range, a distance may be beyond it.
  expect_agreement("e11m20", "f64", 10'000);
  expect_agreement("bf16", "f32", 10'000);
}

TEST(UlpCheck, FindingsDoNotDependOnBatchWorkSizeOrMode) {
  Trial trial("f32", "f64");
  trial.draw(test::small() ? 200 : 70'000);
  const std::string expected = to_json(report_of(trial.run(trial.rows.size())));
  for (const std::string& memory : test::modes())
    EXPECT_EQ(to_json(report_of(trial.run(trial.rows.size() / 3, {}, memory))), expected) << memory;
  const Value::Table work{{"global", Value::List{91}}, {"local", Value::List{13}}};
  EXPECT_EQ(to_json(report_of(trial.run(trial.rows.size() / 2, {{"work", work}}))), expected);
}

constexpr Bits one = 0x3F800000, wide_one = 0x3FF0000000000000;

TEST(UlpCheck, EverWorseResultsAreRankedToTheLast) {
  Trial trial("f32", "f64");
  const std::size_t count = test::small() ? 300 : 65'540;
  for (std::size_t i = 0; i < count; ++i) trial.rows.push_back({one, one + i, wide_one});
  const Report report = report_of(trial.run(count));
  ASSERT_EQ(report.worst[ULP_INACCURATE].size(), 8);
  for (std::size_t i = count; const Case& found : report.worst[ULP_INACCURATE]) {
    EXPECT_EQ(found.index, --i);
    EXPECT_EQ(found.ulps, static_cast<double>(i));
  }
}

TEST(UlpCheck, WhatADeviceFlushesIsWrongUnlessAllowedAndIsAlwaysCounted) {
  Trial trial("f32", "f64");
  const auto wide = [](double value) { return Bits{std::bit_cast<std::uint64_t>(value)}; };
  // A result that is flushed, the logarithm of an input that is, and an error of one ulp.
  trial.rows = {{one, 0, wide(0x1p-130)}, {1, 0xFF800000, wide(-103.28)}, {one, one + 1, wide_one}};
  EXPECT_EQ(report_of(trial.run(3)).describe_verdicts(),
            "2 of 3 results are wrong: 1 flushed, 1 false_infinity; the largest error is 524288 ulps, at x = 1.0");
  const Report lenient = report_of(trial.run(3, {{"allow", Value::List{"flushed", "subnormal_input"}}}));
  EXPECT_EQ(
      lenient.describe_verdicts(),
      "none of 3 results is wrong; allowed: 1 flushed, 1 subnormal_input; the largest error is 1 ulps, at x = 1.0");
  EXPECT_EQ(lenient.worst[ULP_SUBNORMAL_INPUT].at(0).index, 1);
}

TEST(UlpCheck, InputsOutsideThePlotAreCountedBesideIt) {
  Trial trial("f32", "f64");
  trial.rows = {{one, one, wide_one}, {0x40000000, one + 4, wide_one}, {0x7FC00000, one + 9, wide_one}};
  const Report report = Report::from_json(to_json(report_of(trial.run(3, {{"plot", Value::List{1, 2}}}))));
  EXPECT_EQ(report.plot[0].count, 1);
  EXPECT_EQ(report.plot[256].max_ulps, 4);
  EXPECT_CONTAINS(to_html(report), "1 results lie outside the plot, of which 1 are wrong");
}

TEST(UlpCheck, RefusesAReferenceThatIsNoWiderAndSettingsThatMeanNothing) {
  const auto refusal = [](const char* name, const char* wider, const Value::Table& keys = {}) {
    Trial trial(name, wider);
    trial.rows.resize(1);
    return test::error_of<InputError>([&] { trial.run(1, keys); });
  };
  EXPECT_CONTAINS(refusal("f32", "f32"), "more digits than f32");
  EXPECT_CONTAINS(refusal("bf16", "f16"), "no less range");
  EXPECT_CONTAINS(refusal("f32", "f64", {{"max_ulps", std::nan("")}}), "max_ulps");
  EXPECT_CONTAINS(refusal("f32", "f64", {{"allow", Value::List{"flush"}}}), "flushed");
  EXPECT_CONTAINS(refusal("f32", "f64", {{"plot", Value::List{2, 1}}}), "no f32 lies from 2 to 1");
}

}  // namespace
}  // namespace sluice::accuracy
