// Results, flags and tails by way of MPFR, from their definitions in IEEE 754 and in rounded.hpp.
#pragma once

#include <array>

#include "libraries/numbers/rounded.hpp"

namespace sluice::oracle {

enum class Operation { add, subtract, multiply, divide, sqrt, fma, convert };

/// The operands are of the format `from`, which only a conversion has different from `to`.
numbers::Rounded rounded(Operation operation, const numbers::Format& to, const numbers::Format& from,
                         const std::array<numbers::Bits, 3>& operands, int mode);

}  // namespace sluice::oracle
