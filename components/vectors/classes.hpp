// What makes a vector hard. A class describes the operands and their exact result, so no mode changes it.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string>
#include <vector>

#include "components/vectors/operation.hpp"

namespace sluice::vectors {

/// docs/vectors.md defines them.
enum class Class {
  exact,
  tie_even,
  tie_odd,
  below_tie,
  above_tie,
  lowest_sticky,
  all_ones,
  carry,
  below_overflow,
  at_overflow,
  overflow,
  tiny_before_only,
  subnormal,
  below_subnormal,
  cancellation,
  exact_zero,
  double_rounding,
  subnormal_operand,
  corners,
  invalid,
  divide_by_zero
};
inline constexpr std::size_t class_count = static_cast<std::size_t>(Class::divide_by_zero) + 1;
using Classes = std::bitset<class_count>;

Classes classify(const Operation& operation, const Operands& operands);
/// Those that such an operation has. The narrowest formats are too short for some of them.
Classes classes_of(const Operation& operation);
std::vector<std::string> names_of(const Classes& classes);

class ClassTally {
 public:
  void add(const Classes& classes);
  void add(const ClassTally& other);
  /// Of the classes in `wanted`, and of any other that came.
  std::vector<ClassCount> counts(const Classes& wanted) const;

 private:
  std::array<std::uint64_t, class_count> counts_{};
};

}  // namespace sluice::vectors
