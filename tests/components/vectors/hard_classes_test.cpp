#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <functional>
#include <random>
#include <set>
#include <sluice/vectors.hpp>
#include <string>
#include <vector>

#include "faulty_unit.hpp"
#include "tests/libraries/numbers/mpfr_oracle.hpp"
#include "tests/libraries/numbers/mpfr_rounded.hpp"
#include "tests/support/support.hpp"
#include "written.hpp"

namespace sluice::test {
namespace {

struct Sample {
  std::string name;
  oracle::Operation operation;
  std::string to;
};

using DefaultVectors = testing::TestWithParam<Sample>;
TEST_P(DefaultVectors, HaveEveryClassOftenAndMpfrsResults) {
  const auto& [name, operation, to] = GetParam();
  const auto [classes, rows] = written(name, {.mode = {"min", "before"}});
  ASSERT_EQ(rows.size(), 3000);
  ASSERT_GE(classes.size(), 8);
  for (const auto& [kind, count] : classes) EXPECT_GE(count, kind.starts_with("tie") ? 60 : 30) << kind;
  for (const Row& row : rows) {
    std::array<numbers::Bits, 3> operands{};
    std::copy(row.begin(), row.end() - 2, operands.begin());
    constexpr int min_and_before = 2 + 8;
    const auto expected =
        oracle::rounded(operation, oracle::format_named(to), numbers::f32_type, operands, min_and_before);
    ASSERT_EQ(Row(row.end() - 2, row.end()), (Row{static_cast<std::uint32_t>(expected.bits), expected.flags}));
  }
}
INSTANTIATE_TEST_SUITE_P(Operations, DefaultVectors,
                         testing::Values(Sample{"f32_add", oracle::Operation::add, "f32"},
                                         Sample{"f32_mul", oracle::Operation::multiply, "f32"},
                                         Sample{"f32_div", oracle::Operation::divide, "f32"},
                                         Sample{"f32_sqrt", oracle::Operation::sqrt, "f32"},
                                         Sample{"f32_mulAdd", oracle::Operation::fma, "f32"},
                                         Sample{"f32_to_f16", oracle::Operation::convert, "f16"}),
                         [](const auto& info) { return info.param.name; });

int lead_of(std::uint32_t bits) { return std::ilogb(std::bit_cast<float>(bits)); }
bool is_normal(std::uint32_t bits) { return std::isnormal(std::bit_cast<float>(bits)); }

TEST(Vectors, CancelEveryLength) {
  for (const auto& [operation, longest] : {std::pair("f32_add", 23), {"f32_mulAdd", 46}}) {
    std::set<int> lengths;
    for (const Row& row : written(operation).rows) {
      const std::uint32_t last_term = row.end()[-3], result = row.end()[-2];
      if (is_normal(last_term) && is_normal(result)) lengths.insert(lead_of(last_term) - lead_of(result));
    }
    for (int length = 0; length <= longest; ++length)
      EXPECT_TRUE(lengths.contains(length)) << operation << " " << length;
  }
}

TEST(Vectors, HaveEveryPairOfCorners) {
  // NaNs stand for their kind.
  const auto corner = [](std::uint32_t x) { return (x & 0x7FFF'FFFF) > 0x7F80'0000 ? (x & 0xFFC0'0000) | 1 : x; };
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const Row& row : written("f32_mul", {.count = 50'000}).rows) pairs.emplace(corner(row[0]), corner(row[1]));
  Row corners{0, 1, 0x7F'FFFF, 0x80'0000, 0x3F80'0000, 0x7F7F'FFFF, 0x7F80'0000, 0x7F80'0001, 0x7FC0'0001};
  for (const std::uint32_t x : Row(corners)) corners.push_back(x | 0x8000'0000);
  for (const std::uint32_t a : corners) {
    for (const std::uint32_t b : corners) EXPECT_TRUE(pairs.contains({a, b})) << std::hex << a << " " << b;
  }
}

std::uint64_t mismatches_of(const std::string& operation, Fault fault, const std::vector<Row>& rows) {
  const FaultyUnit unit(fault);
  std::string text;
  for (const Row& row : rows) {
    const auto [bits, flags] = operation == "f32_add"   ? unit.add(row[0], row[1])
                               : operation == "f32_mul" ? unit.multiply(row[0], row[1])
                                                        : unit.multiply_add(row[0], row[1], row[2]);
    text += fmt::format("{:08X} {:08X} {:02X}\n", fmt::join(row.begin(), row.end() - 2, " "), bits, flags);
  }
  const Folder folder;
  return check_vectors(operation, folder.write("results.txt", text)).mismatches;
}

std::vector<Fault> faults_of(const std::string& operation) {
  using enum Fault;
  std::vector faults{no_sticky,        lowest_sticky_dropped,   tie_goes_up,     tie_goes_down,
                     carry_lost,       carry_does_not_overflow, exact_underflow, subnormal_exponent_is_zero,
                     nan_never_signals};
  if (operation != "f32_mul") {
    faults.insert(faults.end(), {far_term_dropped, short_normaliser, cancels_to_minus_zero, minus_zeros_add_to_plus,
                                 infinities_do_not_cancel});
  }
  if (operation != "f32_add") {
    faults.insert(faults.end(), {early_tininess, subnormal_rounded_twice, low_carry_lost, zero_product_is_positive,
                                 zero_times_infinity_is_quiet});
  }
  if (operation == "f32_mulAdd") faults.push_back(product_rounded_first);
  return faults;
}

TEST(Vectors, AThousandCatchEveryPlantedFaultAndRandomBitsDoNot) {
  for (const std::string operation : {"f32_add", "f32_mul", "f32_mulAdd"}) {
    const std::vector<Row> hard = written(operation, {.count = 1000}).rows;
    std::vector<Row> raw = hard;
    std::mt19937 random(1);
    for (Row& row : raw) std::ranges::generate(row, std::ref(random));
    EXPECT_EQ(mismatches_of(operation, Fault::none, hard), 0) << operation;
    EXPECT_EQ(mismatches_of(operation, Fault::none, raw), 0) << operation;

    const std::vector<Fault> faults = faults_of(operation);
    std::size_t by_hard = 0, by_raw = 0;
    for (const Fault fault : faults) {
      const bool is_caught = mismatches_of(operation, fault, hard) > 0;
      EXPECT_TRUE(is_caught) << operation << ", fault " << static_cast<int>(fault);
      by_hard += is_caught ? 1 : 0;
      by_raw += mismatches_of(operation, fault, raw) > 0 ? 1 : 0;
    }
    fmt::print("{}: of {} faults, the vectors catch {} and random bits {}\n", operation, faults.size(), by_hard,
               by_raw);
    EXPECT_LT(by_raw, by_hard);
  }
}

}  // namespace
}  // namespace sluice::test
