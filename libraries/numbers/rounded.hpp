// IEEE's operations on the host, in any mode, with their flags and with what rounding dropped.
#pragma once

#include "libraries/numbers/encoding.hpp"

namespace sluice::numbers {

/// In the order of RISC-V and SoftFloat. `up` and `down` are toward plus and minus infinity. Rounding away from zero
/// past the largest finite value gives `overflow()`, which saturates in a format with no special values: compare
/// afterwards where that matters.
enum class Rounding { nearest, toward_zero, down, up, nearest_away };

/// A mode is a `Rounding` in these bits, where 5 to 7 act as 0, and any of the three options.
inline constexpr int mode_rounding = 7;
inline constexpr int mode_tiny_before = 8;     ///< Tininess is detected before rounding.
inline constexpr int mode_flush_to_zero = 16;  ///< A tiny result, exact or not, is zero, underflows and is inexact.
inline constexpr int mode_denormals_are_zero = 32;  ///< A subnormal operand is read as zero, and raises nothing.

inline constexpr unsigned flag_inexact = 1;
inline constexpr unsigned flag_underflow = 2;
inline constexpr unsigned flag_overflow = 4;
inline constexpr unsigned flag_divide_by_zero = 8;
inline constexpr unsigned flag_invalid = 16;

/// A tail classes the part of the exact result below the last place kept. The guard bit is `tail >= tail_tie`, and the
/// sticky bit is `(tail & 3) != 0`. It does not depend on the rounding, is kept through overflow and flushing, and is 0
/// if an operand or the exact result is not finite.
///
/// "One bit" is the unit in which the operation counts its exact result:
///
///   sum, conversion   the lowest last place of a term that is not zero
///   product           the product of the operands' last places, also as a term of `fma`
///   quotient          a remainder of 1, with dividend and divisor as whole numbers that give a whole quotient
///   root              a remainder of up to 2^(precision / 2), since a remainder of 1 is all but impossible
///
/// A part that is within one bit both of a tie and of an end, as 01 is, counts as 2 or 6.
inline constexpr unsigned tail_exact = 0;
inline constexpr unsigned tail_least = 1;  ///< One bit
inline constexpr unsigned tail_below_half = 2;
inline constexpr unsigned tail_below_tie = 3;  ///< By one bit
inline constexpr unsigned tail_tie = 4;
inline constexpr unsigned tail_above_tie = 5;  ///< By one bit
inline constexpr unsigned tail_above_half = 6;
inline constexpr unsigned tail_most = 7;  ///< One bit short of the next place
inline constexpr int tail_bits = 3;

struct Rounded {
  Bits bits = 0;
  unsigned flags = 0;
  unsigned tail = tail_exact;

  bool operator==(const Rounded&) const = default;
};

Rounded add_rounded(const Format& format, Bits a, Bits b, int mode);
Rounded subtract_rounded(const Format& format, Bits a, Bits b, int mode);
Rounded multiply_rounded(const Format& format, Bits a, Bits b, int mode);
Rounded divide_rounded(const Format& format, Bits a, Bits b, int mode);
Rounded sqrt_rounded(const Format& format, Bits a, int mode);
/// Zero times infinity is invalid even if `c` is a quiet NaN, as in SoftFloat.
Rounded fma_rounded(const Format& format, Bits a, Bits b, Bits c, int mode);
/// An infinity or a NaN that `to` lacks is invalid.
Rounded convert_rounded(const Format& to, const Format& from, Bits a, int mode);

}  // namespace sluice::numbers
