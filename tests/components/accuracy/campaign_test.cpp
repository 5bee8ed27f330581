// The systems of apps/accuracy, as a user runs them.
#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sluice/merge.hpp>
#include <sstream>

#include "tests/components/accuracy/truth.hpp"
#include "tests/support/succeeds.hpp"

namespace sluice::test {
namespace {

using nlohmann::json;
using oracle::Number;

class Accuracy : public testing::Test {
 protected:
  void SetUp() override {
    if (!device().ieee_double) GTEST_SKIP() << "the reference needs double";
  }
  Outcome run(const std::string& command) const { return shell(command, folder.path()); }
  json report(const std::string& name = "accuracy.json") const { return json::parse(folder.read(name)); }

  const Folder folder;
  const std::string faulty =
      "sluice run $SOURCE/apps/accuracy/kernel.toml --set sweep.step=65537 --set sweep.batch=4096";
};

TEST_F(Accuracy, ShardsMergeIntoTheBytesOfAWholeRun) {
  ASSERT_TRUE(succeeds(run(fmt::format("{0} && {0} --shard 0/2 && {0} --shard 1/2", faulty))));
  EXPECT_TRUE(
      succeeds(run("sluice merge accuracy.1-of-2.json accuracy.0-of-2.json -o all.json --html all.html && "
                   "cmp all.json accuracy.json && cmp all.html accuracy.html")));
  const MergedReport half = merge({folder / "accuracy.1-of-2.json"});
  EXPECT_EQ(half.missing, (std::vector<Rows>{{0, 32768}}));
  EXPECT_EQ(half.shapes.at("nan"), 128) << "one in 256 encodings";
  EXPECT_CONTAINS(half.warnings.at(0), "shard 0/2 is missing");
  EXPECT_EQ(run("sluice merge accuracy.?-of-2.json -o all.json --strict").status, 3);
  EXPECT_CONTAINS(run("sluice merge accuracy.json accuracy.0-of-2.json -o bad.json").err, "overlap");
  EXPECT_CONTAINS(run("sluice merge accuracy.json $SOURCE/tests/release1/campaigns/drawn.json -o bad.json").err,
                  "drawn.json: not a usable ulp report");

  const auto refusal_with = [&](const std::string& edit) {
    return run(fmt::format(
                   "{} accuracy.1-of-2.json >edited.json; sluice merge edited.json accuracy.0-of-2.json -o bad.json",
                   edit))
        .err;
  };
  EXPECT_CONTAINS(refusal_with(R"(sed 's/"device": "/&other /')"), "different campaigns: device is other");
  EXPECT_CONTAINS(refusal_with("sed 's/tanh(x)/sinh(x)/'"), "different campaigns: reference.");
  EXPECT_CONTAINS(refusal_with(R"(sed 's/"zero_sign": 0/"zero_sign": 1/')"), "do not add up");
  EXPECT_CONTAINS(refusal_with("head -c 500"), "not a usable ulp report");
  EXPECT_FALSE(fs::exists(folder / "bad.json"));
}

TEST_F(Accuracy, AResumedRunGivesTheBytesOfAWholeOne) {
  ASSERT_TRUE(succeeds(run(fmt::format("{0} --out whole && {0} --out cut --frames 5", faulty))));
  EXPECT_EQ(report("cut/accuracy.json").at("complete"), false);
  EXPECT_CONTAINS(run(faulty + " --out cut --resume --set check.max_ulps=9").err, "check.max_ulps is 5");
  EXPECT_CONTAINS(run(faulty + " --out cut --resume").out, "resumed after 20480 rows");
  EXPECT_TRUE(succeeds(run("diff -r -x '.sluice-*' whole cut")));
}

TEST_F(Accuracy, StrictFailsOnWhatIsWrongAndEachCaseReplays) {
  EXPECT_EQ(run(faulty + " --set report.strict=true").status, 3);
  const json worst = report().at("worst");
  for (const json& found : {worst.front(), worst.back()}) {
    run("mkdir -p elsewhere && cd elsewhere && " + found.at("replay").get<std::string>());
    const json again = report(fmt::format("elsewhere/replay-{}/accuracy.json", found.at("index").dump()));
    EXPECT_EQ(again.at("worst"), json::array({found}));
  }
  EXPECT_EQ(worst.back().at("verdict"), "false_nan");
  EXPECT_EQ(run(faulty + " --set report.strict=true --set sweep.count=0").status, 3);
  // Encodings from 2 on, where the formula is sound.
  EXPECT_TRUE(succeeds(run(faulty + " --set report.strict=true --set sweep.first=16384 --set sweep.count=1")));
}

TEST_F(Accuracy, ADeviceThatFlushesIsCaughtEvenIfItsReferenceFlushesToo) {
  ASSERT_TRUE(succeeds(
      run("sluice run $SOURCE/apps/accuracy/device.toml --set 'vars.formula=x * 3' --set 'vars.range=[1e-44, 1e-40]' "
          "--set 'routine.defines.FORMULA=isnormal(x) ? x * 3 : 0' --set reference.options=-cl-denorms-are-zero")));
  EXPECT_EQ(report().at("verdicts").at("flushed"), 71362 - 7) << "1e-44 and 1e-40 are 7.1 and 71362.4 times 2^-149";
  EXPECT_EQ(report().at("verdicts").at("ok"), 0);
}

TEST_F(Accuracy, TheReferenceStaysInDoubleWhateverTheFormulaNames) {
  const auto expect_reference = [&](const std::string& formula, const std::function<double(double)>& exact) {
    ASSERT_TRUE(
        succeeds(run("sluice run $SOURCE/apps/accuracy/device.toml --set 'vars.range=[1.1, 2]' --set sweep.count=8 "
                     "--set check.max_ulps=0 --set 'vars.formula=" +
                     formula + "'")));
    const json worst = report().at("worst");
    ASSERT_FALSE(worst.empty()) << formula;
    EXPECT_NEAR(worst[0].at("reference").get<double>(), exact(worst[0].at("x").get<float>()), 1e-13) << formula;
  };
  expect_reference("x * native_exp(x) + half_recip(x)", [](double x) { return x * std::exp(x) + 1 / x; });
  expect_reference("pow((float)x, (float)2.5)", [](double x) { return std::pow(x, 2.5); });
}

struct Function {
  const char *name, *formula;
  void (*exact)(mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y);
  double reference_limit;  ///< OpenCL's, in ulps of double

  bool takes_pairs() const { return std::string_view(formula).ends_with('y'); }
};

void PrintTo(const Function& function, std::ostream* stream) { *stream << function.formula; }

const std::array<Function, 5> functions{{
    {"exp", "exp(x)", [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr) { mpfr_exp(result, x, MPFR_RNDN); }, 3},
    {"log", "log(x)", [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr) { mpfr_log(result, x, MPFR_RNDN); }, 3},
    {"sin", "sin(x)", [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr) { mpfr_sin(result, x, MPFR_RNDN); }, 4},
    {"rsqrt", "rsqrt(x)",
     [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr) {
       mpfr_sqrt(result, x, MPFR_RNDN);
       mpfr_ui_div(result, 1, result, MPFR_RNDN);
     },
     2},
    {"divide", "x / y", [](mpfr_ptr result, mpfr_srcptr x, mpfr_srcptr y) { mpfr_div(result, x, y, MPFR_RNDN); }, 0.5},
}};

/// $SLUICE_TEST_ROUNDS multiplies the number of samples.
class BuiltIn : public Accuracy, public testing::WithParamInterface<Function> {
 protected:
  static std::uint64_t scaled(std::uint64_t samples, std::uint64_t most) {
    const char* rounds = std::getenv("SLUICE_TEST_ROUNDS");
    return std::min<std::uint64_t>(samples * (rounds == nullptr ? 1 : std::stoull(rounds)), most);
  }

  static std::string command(std::uint64_t samples) {
    const Function& function = GetParam();
    const std::string rows = function.takes_pairs()
                                 ? fmt::format("pairs.toml --set pairs.count={}", samples)
                                 : fmt::format("device.toml --set sweep.step={}", all_floats / samples | 1);
    return fmt::format("sluice run $SOURCE/apps/accuracy/{} --set 'vars.formula={}'", rows, function.formula);
  }

  static constexpr std::uint64_t all_floats = std::uint64_t{1} << 32;
  const oracle::Format f32 = oracle::format_named("f32"), f64 = oracle::format_named("f64");
};

TEST_P(BuiltIn, MpfrConfirmsTheWorstCases) {
  ASSERT_TRUE(succeeds(run(command(scaled(1 << 14, all_floats)))));
  const json found = report();
  ASSERT_EQ(found.at("worst_ok").size(), 8);
  double largest = 0;
  for (const char* list : {"worst", "worst_ok"}) {
    for (const json& item : found.at(list)) {
      if (item.at("ulps").is_null()) continue;
      const auto bits = [&](const char* port) { return std::stoull(item.at("bits").value(port, "0"), nullptr, 16); };
      Number x(f32, bits("x")), y(f32, bits("y")), value(f32, bits("value")), exact;
      GetParam().exact(exact, x, y);
      const double ulps = oracle::ulps_between(f32, value, exact);
      EXPECT_NEAR(item.at("ulps"), ulps, GetParam().reference_limit * 0x1p-29) << item;
      largest = std::max(largest, ulps);
    }
  }
  EXPECT_NEAR(found.at("largest_error"), largest, 1e-8);
  fmt::print("{}: {} of {} wrong; at worst {} ulps, and by MPFR {}\n", GetParam().formula, found.at("wrong").dump(),
             found.at("samples").dump(), found.at("largest_error").dump(), largest);
}

TEST_P(BuiltIn, TheReferenceIsWithinItsLimitOfMpfr) {
  const char* inputs = GetParam().takes_pairs() ? R"(x = "pairs.x", y = "pairs.y")" : R"(x = "sweep.x", y = "sweep.x")";
  folder.write(
      "rows.toml",
      fmt::format(
          R"(components.rows = {{ type = "table_writer", path = "rows.hex", inputs = {{ {}, r = "reference" }} }})",
          inputs));
  ASSERT_TRUE(succeeds(run(command(scaled(1 << 14, 1 << 22)) + " --with rows.toml")));
  std::istringstream lines(folder.read("rows.hex"));
  double largest = 0;
  std::uint64_t count = 0;
  for (std::string line; std::getline(lines, line);) {
    std::uint64_t x_bits = 0, y_bits = 0, reference_bits = 0;
    if (!(std::istringstream(line) >> std::hex >> x_bits >> y_bits >> reference_bits)) continue;
    ++count;
    Number x(f32, x_bits), y(f32, y_bits), reference(f64, reference_bits), exact(128);
    GetParam().exact(exact, x, y);
    const double nearest = mpfr_get_d(exact, MPFR_RNDN), given = std::bit_cast<double>(reference_bits);
    if (std::isnan(nearest)) {
      ASSERT_TRUE(std::isnan(given)) << line;
    } else if (std::isinf(nearest) || nearest == 0) {
      ASSERT_EQ(reference_bits, std::bit_cast<std::uint64_t>(nearest)) << line;
    } else {
      ASSERT_TRUE(std::isfinite(given)) << line;
      largest = std::max(largest, oracle::ulps_between(f64, reference, exact));
    }
  }
  EXPECT_EQ(count, report().at("samples"));
  EXPECT_LE(largest, GetParam().reference_limit);
  fmt::print("{}: {} references are within {:.4f} ulps of double\n", GetParam().formula, count, largest);
}

INSTANTIATE_TEST_SUITE_P(Device, BuiltIn, testing::ValuesIn(functions),
                         [](const auto& info) { return info.param.name; });

}  // namespace
}  // namespace sluice::test
