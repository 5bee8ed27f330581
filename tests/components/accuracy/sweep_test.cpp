#include <algorithm>
#include <cmath>
#include <numeric>

#include "tests/libraries/numbers/mpfr_oracle.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Codes = std::vector<std::uint8_t>;

template <class T = std::uint8_t>
std::vector<T> swept(const std::string& format, Value::Table keys) {
  keys.insert(keys.end(), {{"type", "sweep"}, {"format", format}, {"batch", 100}});
  std::vector<T> all;
  for (const Ports& frame : apply_frames(keys, {}))
    std::ranges::copy(frame.at("x").values<T>(), std::back_inserter(all));
  return all;
}

/// In rising order, with the negative zero first.
Codes codes_between(const std::string& name, double least, double greatest) {
  const oracle::Format format = oracle::format_named(name);
  const auto order = [](double value) { return std::pair(value, !std::signbit(value)); };
  std::map<std::pair<double, bool>, std::uint8_t> inside;
  for (unsigned code = 0; code < 1U << format.bits; ++code) {
    const double value = mpfr_get_d(oracle::Number(format, code), MPFR_RNDN);
    if (!std::isnan(value) && order(least) <= order(value) && order(value) <= order(greatest))
      inside[order(value)] = code;
  }
  Codes codes;
  for (const auto& [place, code] : inside) codes.push_back(code);
  return codes;
}

TEST(Sweep, GivesEveryEncodingInTurn) {
  Codes all(256);
  std::iota(all.begin(), all.end(), 0);
  EXPECT_EQ(swept("e5m2", {}), all);
  EXPECT_EQ(swept("e2m1fn", {}), Codes(all.begin(), all.begin() + 16));
  EXPECT_EQ(swept("e5m2", {{"step", 51}, {"first", 2}}), (Codes{102, 153, 204, 255}));
}

TEST(Sweep, ARangeHasEveryFloatBetweenItsBoundsAndNoOther) {
  const double inf = INFINITY;
  for (const char* format : {"e5m2", "e4m3fn", "e4m3fnuz", "e2m3fn"}) {
    for (const auto& [least, greatest] :
         {std::pair(-inf, inf), {0.3, 3.1}, {-3.1, -0.3}, {-1, 0}, {0, 1e9}, {-1e-9, 1}}) {
      EXPECT_EQ(swept(format, {{"range", Value::List{least, greatest}}}), codes_between(format, least, greatest))
          << format << " from " << least << " to " << greatest;
    }
  }
}

TEST(Sweep, ReachesTheLastEncodingOfSixtyFourBits) {
  constexpr std::uint64_t third = 0x5555555555555555;
  EXPECT_EQ(swept<std::uint64_t>("f64", {{"step", third}}),
            (std::vector<std::uint64_t>{0, third, 2 * third, 3 * third}));
}

TEST(Sweep, RefusesWhatItCannotGive) {
  const auto refusal = [](const char* format, const Value::Table& keys) {
    return error_of<InputError>([&] { swept(format, keys); });
  };
  EXPECT_CONTAINS(refusal("u8", {}), "no float format");
  EXPECT_CONTAINS(refusal("f64", {}), "would never end");
  EXPECT_CONTAINS(refusal("e5m2", {{"first", 200}, {"count", 57}}), "pass the sweep's 256 rows");
  EXPECT_CONTAINS(refusal("e5m2", {{"range", Value::List{1.1, 1.2}}}), "no e5m2 lies from 1.1 to 1.2");
  EXPECT_CONTAINS(refusal("e4m3fn", {{"range", Value::List{500, 600}}}), "no e4m3fn lies");
  EXPECT_CONTAINS(refusal("e5m2", {{"range", Value::List{std::nan(""), 1}}}), "range");
  EXPECT_CONTAINS(refusal("e5m2", {{"range", Value::List{1}}}), "the least and the greatest");
}

}  // namespace
}  // namespace sluice::test
