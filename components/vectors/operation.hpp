// The operations that have vectors: their names, their modes and their results.
#pragma once

#include <array>
#include <sluice/vectors.hpp>
#include <string>
#include <string_view>

#include "libraries/numbers/rounded.hpp"

namespace sluice::vectors {

using numbers::Bits;
using numbers::Format;
using Operands = std::array<Bits, 3>;

inline constexpr std::array operand_names{"a", "b", "c"};

struct Operation {
  enum class Kind { add, sub, mul, div, sqrt, mul_add, convert };

  Kind kind = Kind::add;
  Format from{};  ///< Of the operands
  Format to{};    ///< Of the result

  /// Throws InputError for a name that is none.
  static Operation named(std::string_view name);

  int operand_count() const;
  numbers::Rounded evaluate(const Operands& operands, int mode) const;
};

/// A mode as the number library takes it. Throws InputError for an unknown word.
int mode_bits(const FloatMode& mode);

}  // namespace sluice::vectors
