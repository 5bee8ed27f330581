// Runs the rounded operations and their builders on the device, and judges them and the host's by MPFR.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstdint>
#include <vector>

#include "libraries/numbers/rounded.hpp"

namespace sluice::numbers {

/// The conversions are with a partner: f32 for the formats of up to 16 bits and for f128, else the next wider one.
enum class Step : std::uint64_t { add, subtract, multiply, divide, sqrt, fma, from_partner, to_partner };
inline constexpr int step_count = 8;
inline constexpr std::uint64_t no_aim = 8;

struct Case {
  std::array<Bits, 3> operands{};
  Step step = Step::add;
  std::uint64_t mode = 0;
  std::uint64_t aim = no_aim;  ///< The tail to build the operands for
  std::uint64_t random = 0;
};

struct Answer {
  std::array<Bits, 3> operands;  ///< As built
  Bits bits;
  std::uint64_t flags, tail;
};

/// Of every step, mode and aim. Operands crowd around the corners, and results around both ends of the range.
std::vector<Case> hard_cases(const Format& format, std::size_t count);

std::vector<Answer> answer_on_device(const Format& format, const std::vector<Case>& cases);

/// Judges the device's answers, and the host's for the same operands. Signs and exponents must not have changed.
testing::AssertionResult equal_mpfr(const Format& format, const std::vector<Case>& cases,
                                    const std::vector<Answer>& answers);

/// Judges that many hard cases, and expects each builder to hit each tail at least one time in five.
void expect_right_results_and_good_aim(const Format& format, std::size_t hard_count);

}  // namespace sluice::numbers
