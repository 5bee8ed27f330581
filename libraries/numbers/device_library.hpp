// OpenCL C 1.2 source for correctly rounded arithmetic in any set of formats.
//
// A float is always held as its encoding, in an unsigned integer. For each format F, named as `format.name()` names
// it (f32, bf16, e4m3fn, e6m9), the library defines:
//
//   F_t                 uint up to 32 bits, ulong up to 64, else u128
//   F_stored            an element of a port: uchar, ushort, uint, ulong or u128
//   F_ordinal_t         int, long, or u128 in two's complement
//
//   F_t  F_add(a, b)  F_sub(a, b)  F_mul(a, b)  F_div(a, b)  F_sqrt(x)  F_fma(a, b, c)
//   F_t  F_neg(x)  F_abs(x)  F_min(a, b)  F_max(a, b)  F_ulps(x, long steps)
//   bool F_lt(a, b)  F_le(a, b)  F_eq(a, b)                    IEEE's: false if either is NaN
//   bool F_is_nan(x)  F_is_inf(x)  F_is_finite(x)  F_is_zero(x)
//   bool F_sign(x)    int F_exponent(x)    F_t F_mantissa(x)  F_magnitude(x)  F_with_sign(magnitude, negative)
//   F_t  F_nan()  F_max_finite()  F_overflow(negative)
//   F_ordinal_t F_ordinal(x)    F_t F_from_ordinal(place)
//   exact_t F_exact(x)          F_t F_round(exact_t, ROUND_NEAREST | ROUND_UP | ROUND_DOWN)
//
//   F_result            a struct of F_t `bits`, uint `flags` and uint `tail`, which rounded.hpp explains with `mode`
//   F_result F_add_rounded(a, b, int mode)  F_sub_rounded  F_mul_rounded  F_div_rounded
//   F_result F_sqrt_rounded(a, mode)  F_fma_rounded(a, b, c, mode)
//
// `exact_t` holds any float or integer without loss, so `f16_round(f64_exact(x), ROUND_UP)` converts, and
// `exact_lt(f32_exact(x), exact_from_long(n))` compares exactly:
//
//   exact_t exact_from_long(n)  exact_from_ulong(n)  exact_from_u128(magnitude, negative)  exact_from_i128(n)
//   bool    exact_lt(a, b)  exact_le(a, b)  exact_eq(a, b)
//   u128    exact_to_i128(x, rounding)      long exact_to_long(x, rounding)         both saturate; NaN gives 0
//
// The unsigned words W = u32 (uint), u64 (ulong), u128 (a struct of ulong `lo` and `hi`) and u256 share one set of
// functions, so that code can be written once for all of them. Shifts take any count from 0 up.
//
//   W     W_from(ulong)  W_add  W_sub  W_neg  W_mul  W_and  W_or  W_xor  W_not  W_shl(x, n)  W_shr(x, n)
//   W     W_select(condition, a, b)  W_mask(bits)
//   bool  W_lt  W_le  W_eq  W_is_zero  W_signed_lt      int W_bit_length(x)      ulong W_low(x)
//   u128  u128_make(hi, lo)  u128_from_long(n)  u128_product(ulong, ulong)  u128_div(a, b)  u128_mod(a, b)
//
// Each function gives the bits of its namesake in arithmetic.hpp, rounded.hpp or encoding.hpp.
#pragma once

#include <sluice/device_facts.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "libraries/numbers/encoding.hpp"

namespace sluice::numbers {

/// The source, which goes in front of the kernel's own. It uses the device's arithmetic where `device` reports IEEE's
/// results, and integers elsewhere. Repeated formats are defined once, and integer types are ignored.
std::string device_library(const std::vector<Format>& formats, const DeviceInfo& device);

/// The builders of operands, which go after `device_library` for the same formats:
///
///   void F_aim_add(F_t* a, F_t* b, uint tail, ulong random)  F_aim_sub  F_aim_mul  F_aim_div
///   void F_aim_sqrt(F_t* a, tail, random)  F_aim_fma(a, b, c, tail, random)
///
/// Each changes the mantissas of random operands so that the result has this tail with a good chance, where their
/// exponents allow it. It may miss, so check afterwards. Zeros, infinities and NaNs stay as they are.
std::string rounded_library(const std::vector<Format>& formats);

/// Goes after `device_library` for both formats, and may be repeated:
///
///   TO_result TO_convert_FROM_rounded(FROM_t a, int mode)      void TO_aim_convert_FROM(FROM_t* a, tail, random)
std::string conversion_library(const Format& to, const Format& from);

/// Writes OpenCL C for one format from code written for any: identifiers that begin with `F_` get the format's
/// name in its place, and those with `B_` the name of the word that holds its bits. `F_BITS`, `F_EXPONENT_BITS`,
/// `F_MANTISSA_BITS`, `F_BIAS` and `F_HAS_NAN` are constants that the preprocessor can test.
/// Given `word_bits`, those with `W_` get the name of the smallest word that has that many bits.
std::string instantiate(std::string_view source, const Format& format, int word_bits = 0);

/// The word that holds `F_t`: "u32", "u64" or "u128".
std::string word_name(const Format& format);
/// An encoding as an OpenCL C expression of type `F_t`.
std::string device_literal(const Format& format, Bits value);

}  // namespace sluice::numbers
