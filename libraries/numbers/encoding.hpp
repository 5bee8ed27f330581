// What the bits of a float mean, for every format of 4 to 128 bits.
#pragma once

#include <cstddef>
#include <optional>
#include <sluice/types.hpp>
#include <string>

namespace sluice::numbers {

/// An encoding, in the low `format.bits` bits. The others are zero.
__extension__ using Bits = unsigned __int128;
/// A float's place among the values of its format: its magnitude code, with its sign. Both zeros are 0.
__extension__ using Ordinal = __int128;
/// A `ScalarType` of floating kind.
using Format = ScalarType;
using Specials = ScalarType::Specials;

inline constexpr Format f32_type = scalar_type_of<float>();
inline constexpr Format f64_type = scalar_type_of<double>();

/// The lowest `count` bits, for 0 to 128.
constexpr Bits low_bits(int count) { return count >= 128 ? ~Bits{0} : count <= 0 ? 0 : (Bits{1} << count) - 1; }

bool has_infinity(const Format& format);
bool has_nan(const Format& format);
bool has_negative_zero(const Format& format);
/// A scale has no sign, zero or subnormals: its code 0 is its least power of two. What it cannot hold becomes NaN.
inline bool is_scale(const Format& format) { return format.specials == Specials::scale; }
/// The exponent of the least normal number.
inline int least_exponent(const Format& format) { return (is_scale(format) ? 0 : 1) - format.bias(); }

/// That of a scale lies above its bits.
Bits sign_bit(const Format& format);
Bits max_finite(const Format& format);
Bits min_normal(const Format& format);
/// Positive infinity. The format must have one.
Bits infinity(const Format& format);
/// The NaN that arithmetic gives: positive, quiet, no payload. Zero in a format with no NaN.
Bits quiet_nan(const Format& format);
/// What a result too large becomes: infinity, else NaN, else the largest finite value.
Bits overflow(const Format& format, bool negative);
/// Puts a sign on a magnitude code. Zero stays positive in a format with no -0.
Bits with_sign(const Format& format, Bits magnitude, bool negative);

bool sign(const Format& format, Bits x);
int exponent_field(const Format& format, Bits x);
Bits mantissa_field(const Format& format, Bits x);
Bits magnitude(const Format& format, Bits x);
bool is_nan(const Format& format, Bits x);
/// Only a format with infinities has NaNs that signal.
bool is_signaling(const Format& format, Bits x);
bool is_infinite(const Format& format, Bits x);
bool is_finite(const Format& format, Bits x);
bool is_zero(const Format& format, Bits x);

/// `x` must not be NaN. Infinity is one past the largest finite value.
Ordinal ordinal(const Format& format, Bits x);
/// Ordinal 0 gives +0.
Bits from_ordinal(const Format& format, Ordinal place);
/// `$ulps`: the float `steps` further on, stopping at the largest finite value of either sign. NaN gives NaN.
Bits ulps(const Format& format, Bits x, Ordinal steps);

enum class Corner { zero, inf, nan, qnan, snan, subnormal, normal, min_subnormal, min_normal, max_finite };

/// Consecutive encodings, both ends included.
struct Encodings {
  Bits first;
  Bits last;
};

/// The encodings of a corner that have one sign, or nothing where the format lacks them. The only NaN of a `fnuz`
/// format counts as positive, and a NaN with no quiet bit to spare counts as quiet.
std::optional<Encodings> corner_encodings(const Format& format, Corner corner, bool negative);

/// Reads or writes one element as ports hold it: `type.bytes()` bytes, little-endian. Signed integers are
/// sign-extended to all 128 bits on loading.
Bits load(const ScalarType& type, const std::byte* element);
void store(const ScalarType& type, Bits value, std::byte* element);

/// The low `bits` bits as upper-case hex, padded with zeros.
std::string to_hex(Bits value, int bits);

}  // namespace sluice::numbers
