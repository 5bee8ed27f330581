#include "libraries/numbers/arithmetic.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "mpfr_oracle.hpp"
#include "operations.hpp"
#include "tests/support/support.hpp"

namespace sluice::numbers {
namespace {

using oracle::Number;

constexpr Format f16_type = ScalarType::floating(5, 10);
constexpr Ordinal long_max = std::numeric_limits<long>::max();

Bits order_flags(bool less, bool equal) { return less + 2 * (less || equal) + 4 * equal; }
Bits order_flags(std::partial_ordering order) { return order_flags(std::is_lt(order), std::is_eq(order)); }

/// Steps through sign and magnitude, which shares no idea with the ordinals of the code under test.
Bits expected_ulps(const Format& format, Bits x, long steps) {
  Number value(format, x);
  if (mpfr_nan_p(value)) return oracle::encode(format, value, 0);
  const Bits sign = Bits{1} << (format.bits - 1);
  const Bits distance = steps < 0 ? -static_cast<Bits>(steps) : steps;
  bool negative = x >= sign;
  Bits size = x % sign;
  if (negative == (steps < 0)) {
    size += distance;
  } else if (size >= distance) {
    size -= distance;
  } else {
    size = distance - size;
    negative = !negative;
  }
  mpfr_set_ui_2exp(value, 1, 20'000, MPFR_RNDN);
  size = std::min(size, oracle::encode(format, value, 0, MPFR_RNDD));
  return negative && size != 0 ? sign + size : size;
}

Results expected_results(const Format& format, const Operands& row) {
  const mpfr_rnd_t mode = std::array{MPFR_RNDN, MPFR_RNDZ, MPFR_RNDD, MPFR_RNDU}.at(row.rounding);
  Number a(format, row.a), b(format, row.b), c(format, row.c), real(f64_type, row.real), integer, result;
  mpfr_set_si(integer, static_cast<long>(row.integer), MPFR_RNDN);
  const auto rounded = [&](int inexact) { return oracle::encode(format, result, inexact); };
  const bool unordered = mpfr_unordered_p(a, b) != 0;
  const auto extreme = [&](auto pick) { return rounded(pick(result, a, b, MPFR_RNDZ)); };
  Number nan;
  return {rounded(mpfr_add(result, a, b, MPFR_RNDZ)),
          rounded(mpfr_sub(result, a, b, MPFR_RNDZ)),
          rounded(mpfr_mul(result, a, b, MPFR_RNDZ)),
          rounded(mpfr_div(result, a, b, MPFR_RNDZ)),
          rounded(mpfr_sqrt(result, a, MPFR_RNDZ)),
          rounded(mpfr_fma(result, a, b, c, MPFR_RNDZ)),
          order_flags(mpfr_less_p(a, b) != 0, mpfr_equal_p(a, b) != 0),
          unordered ? oracle::encode(format, nan, 0) : extreme(mpfr_min),
          unordered ? oracle::encode(format, nan, 0) : extreme(mpfr_max),
          oracle::encode(f16_type, a, 0, mode),
          oracle::encode(format, real, 0, mode),
          oracle::encode(format, integer, 0, mode),
          static_cast<Bits>(std::max<Ordinal>(mpfr_get_si(a, mode), -long_max)),
          order_flags(mpfr_less_p(a, integer) != 0, mpfr_equal_p(a, integer) != 0),
          expected_ulps(format, row.a, static_cast<long>(row.integer))};
}

Results operate_on_host(const Format& format, const Operands& row) {
  const auto rounding = static_cast<Rounding>(row.rounding);
  const auto integer = static_cast<long>(row.integer);
  return {add(format, row.a, row.b),
          subtract(format, row.a, row.b),
          multiply(format, row.a, row.b),
          divide(format, row.a, row.b),
          sqrt(format, row.a),
          fma(format, row.a, row.b, row.c),
          order_flags(compare(format, row.a, row.b)),
          min(format, row.a, row.b),
          max(format, row.a, row.b),
          convert(f16_type, format, row.a, rounding),
          convert(format, f64_type, row.real, rounding),
          from_integer(format, integer, rounding),
          static_cast<Bits>(std::clamp(to_integer(format, row.a, rounding), -long_max, long_max)),
          order_flags(compare_with_integer(format, row.a, integer)),
          ulps(format, row.a, integer)};
}

std::vector<Operands> corner_heavy_rows(const Format& format, std::size_t count) {
  oracle::CornerHeavy floats(format, 1);
  oracle::CornerHeavy doubles(f64_type, 2);
  std::vector<Operands> rows(count);
  for (Operands& row : rows) {
    row.a = floats.next();
    row.b = floats.below(2) == 0 ? floats.next() : floats.near(row.a);
    row.c = floats.below(2) == 0 ? floats.next() : floats.near(multiply(format, row.a, row.b));
    row.integer = floats.below(4) == 0 ? to_integer(format, row.a, Rounding::up)
                                       : static_cast<long>(doubles.next()) >> floats.below(64);
    row.real = floats.below(4) == 0 ? doubles.next() : doubles.near(convert(f64_type, format, row.a));
    row.rounding = floats.below(4);
  }
  return rows;
}

/// The host's arithmetic is slow, so it takes one row in `host_stride`.
void expect_equal_to_mpfr(const Format& format, const std::vector<Operands>& rows, std::size_t host_stride,
                          bool integers_only = false) {
  const std::vector<Results> on_device = operate_on_device(format, rows, integers_only);
  ASSERT_EQ(on_device.size(), rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const Results expected = expected_results(format, rows[i]);
    const Results on_host = i % host_stride == 0 ? operate_on_host(format, rows[i]) : expected;
    if (on_device[i] == expected && on_host == expected) continue;
    const auto hex = [](Bits bits) { return to_hex(bits, 128); };
    for (std::size_t k = 0; k < expected.size(); ++k) {
      EXPECT_EQ(hex(on_device[i][k]), hex(expected[k])) << operation_names[k] << " on the device";
      EXPECT_EQ(hex(on_host[k]), hex(expected[k])) << operation_names[k] << " on the host";
    }
    FAIL() << "a=" << hex(rows[i].a) << " b=" << hex(rows[i].b) << " c=" << hex(rows[i].c)
           << " integer=" << static_cast<long>(rows[i].integer) << " real=" << hex(rows[i].real)
           << " rounding=" << static_cast<int>(rows[i].rounding);
  }
}

using FormatTest = testing::TestWithParam<std::string>;
const auto named = [](const auto& info) { return info.param; };

using ExhaustiveArithmetic = FormatTest;
TEST_P(ExhaustiveArithmetic, EqualsMpfrOnAllPairs) {
  const Format format = oracle::format_named(GetParam());
  std::vector<Operands> rows = corner_heavy_rows(format, std::size_t{1} << 2 * format.bits);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    rows[i].a = i >> format.bits;
    rows[i].b = i & low_bits(format.bits);
  }
  expect_equal_to_mpfr(format, rows, format.bits < 8 ? 1 : 13);
}
INSTANTIATE_TEST_SUITE_P(Small, ExhaustiveArithmetic,
                         testing::Values("e4m3", "e5m2", "e4m3fn", "e4m3fnuz", "e5m2fnuz", "e3m2fn", "e2m1fn"), named);

using ExhaustiveCorners = FormatTest;
TEST_P(ExhaustiveCorners, EqualMpfr) {
  const Format format = oracle::format_named(GetParam());
  expect_equal_to_mpfr(format, corner_heavy_rows(format, 30'000), 8, true);
}
// The last three fill their working word to its last bit.
INSTANTIATE_TEST_SUITE_P(IntegersOnly, ExhaustiveCorners,
                         testing::Values("bf16", "f32", "f64", "e15m13", "e2m29", "e2m61"), named);

using Arithmetic = FormatTest;
TEST_P(Arithmetic, EqualsMpfrOnCornerHeavyOperands) {
  const Format format = oracle::format_named(GetParam());
  expect_equal_to_mpfr(format, corner_heavy_rows(format, test::small() ? 64 : 30'000), test::small() ? 1 : 8);
}
INSTANTIATE_TEST_SUITE_P(Wide, Arithmetic, testing::Values("f16", "f32", "f64", "f128"), named);

TEST(MpfrOracle, AgreesWithTheProcessor) {
  for (const Operands& row : corner_heavy_rows(f64_type, 2000)) {
    const double quotient = std::bit_cast<double>(static_cast<std::uint64_t>(row.a)) /
                            std::bit_cast<double>(static_cast<std::uint64_t>(row.b));
    const std::uint64_t bits = std::isnan(quotient) ? 0x7FF8'0000'0000'0000 : std::bit_cast<std::uint64_t>(quotient);
    ASSERT_EQ(static_cast<std::uint64_t>(expected_results(f64_type, row)[3]), bits);
  }
}

}  // namespace
}  // namespace sluice::numbers
