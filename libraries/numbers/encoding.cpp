#include "libraries/numbers/encoding.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

namespace sluice::numbers {

static_assert(std::endian::native == std::endian::little, "ports and files hold little-endian elements");

bool has_infinity(const Format& format) { return format.specials == Specials::ieee; }
bool has_nan(const Format& format) { return format.specials != Specials::none; }
bool has_negative_zero(const Format& format) { return format.specials != Specials::unsigned_zero && !is_scale(format); }

Bits sign_bit(const Format& format) { return low_bits(format.exponent_bits + format.mantissa_bits()) + 1; }
Bits min_normal(const Format& format) { return is_scale(format) ? 0 : Bits{1} << format.mantissa_bits(); }
Bits infinity(const Format& format) { return low_bits(format.exponent_bits) << format.mantissa_bits(); }

Bits max_finite(const Format& format) {
  if (has_infinity(format)) return infinity(format) - 1;
  return sign_bit(format) - (format.specials == Specials::no_infinity || is_scale(format) ? 2 : 1);
}

Bits quiet_nan(const Format& format) {
  if (has_infinity(format)) return infinity(format) | min_normal(format) >> 1;
  return has_nan(format) ? max_finite(format) + 1 : 0;
}

Bits overflow(const Format& format, bool negative) {
  if (has_infinity(format)) return with_sign(format, infinity(format), negative);
  return has_nan(format) ? quiet_nan(format) : with_sign(format, max_finite(format), negative);
}

Bits with_sign(const Format& format, Bits magnitude, bool negative) {
  if (negative && is_scale(format)) return quiet_nan(format);
  return negative && (magnitude != 0 || has_negative_zero(format)) ? magnitude | sign_bit(format) : magnitude;
}

bool sign(const Format& format, Bits x) { return (x & sign_bit(format)) != 0; }
int exponent_field(const Format& format, Bits x) {
  return static_cast<int>(magnitude(format, x) >> format.mantissa_bits());
}
Bits mantissa_field(const Format& format, Bits x) { return x & low_bits(format.mantissa_bits()); }
Bits magnitude(const Format& format, Bits x) { return x & (sign_bit(format) - 1); }

bool is_nan(const Format& format, Bits x) {
  if (format.specials == Specials::unsigned_zero) return x == sign_bit(format);
  return magnitude(format, x) > (has_infinity(format) ? infinity(format) : max_finite(format));
}
bool is_signaling(const Format& format, Bits x) {
  return has_infinity(format) && is_nan(format, x) && magnitude(format, x) < quiet_nan(format);
}
bool is_infinite(const Format& format, Bits x) {
  return has_infinity(format) && magnitude(format, x) == infinity(format);
}
bool is_finite(const Format& format, Bits x) { return !is_nan(format, x) && !is_infinite(format, x); }
bool is_zero(const Format& format, Bits x) {
  return magnitude(format, x) == 0 && !is_nan(format, x) && !is_scale(format);
}

Ordinal ordinal(const Format& format, Bits x) {
  const auto place = static_cast<Ordinal>(magnitude(format, x));
  return sign(format, x) ? -place : place;
}

Bits from_ordinal(const Format& format, Ordinal place) {
  return with_sign(format, static_cast<Bits>(place < 0 ? -place : place), place < 0);
}

Bits ulps(const Format& format, Bits x, Ordinal steps) {
  if (is_nan(format, x)) return quiet_nan(format);
  const auto last = static_cast<Ordinal>(max_finite(format));
  Ordinal place = 0;
  if (__builtin_add_overflow(ordinal(format, x), steps, &place)) place = steps < 0 ? -last : last;
  return from_ordinal(format, std::clamp(place, is_scale(format) ? 0 : -last, last));
}

namespace {

/// Magnitude codes; `first > last` where the format has none.
Encodings corner_magnitudes(const Format& format, Corner corner) {
  constexpr Encodings none{1, 0};
  const Bits largest = max_finite(format);
  const Bits last_code = sign_bit(format) - 1;
  switch (corner) {
    case Corner::zero:
      return {0, 0};
    case Corner::inf:
      return has_infinity(format) ? Encodings{largest + 1, largest + 1} : none;
    case Corner::nan:
      return {largest + (has_infinity(format) ? 2 : 1), last_code};
    case Corner::qnan:
      return has_nan(format) ? Encodings{quiet_nan(format), last_code} : none;
    case Corner::snan:
      return has_infinity(format) ? Encodings{largest + 2, quiet_nan(format) - 1} : none;
    case Corner::subnormal:
      return {1, min_normal(format) - 1};
    case Corner::normal:
      return {min_normal(format), largest};
    case Corner::min_subnormal:
      return {1, 1};
    case Corner::min_normal:
      return {min_normal(format), min_normal(format)};
    case Corner::max_finite:
      return {largest, largest};
  }
  return none;
}

}  // namespace

std::optional<Encodings> corner_encodings(const Format& format, Corner corner, bool negative) {
  const bool is_below_normal = corner == Corner::zero || corner == Corner::subnormal || corner == Corner::min_subnormal;
  if (is_scale(format) && (negative || is_below_normal)) return std::nullopt;
  if (!has_negative_zero(format)) {
    const bool wants_nan = corner == Corner::nan || corner == Corner::qnan;
    if (negative && (wants_nan || corner == Corner::zero)) return std::nullopt;
    if (wants_nan) return Encodings{quiet_nan(format), quiet_nan(format)};
  }
  const auto [first, last] = corner_magnitudes(format, corner);
  if (first > last) return std::nullopt;
  return Encodings{with_sign(format, first, negative), with_sign(format, last, negative)};
}

Bits load(const ScalarType& type, const std::byte* element) {
  Bits value = 0;
  std::memcpy(&value, element, type.bytes());
  const Bits mask = low_bits(type.bits);
  return type.kind == ScalarType::Kind::signed_integer && sign(type, value) ? value | ~mask : value & mask;
}

void store(const ScalarType& type, Bits value, std::byte* element) { std::memcpy(element, &value, type.bytes()); }

std::string to_hex(Bits value, int bits) {
  std::string text((bits + 3) / 4, '0');
  value &= low_bits(bits);
  for (auto digit = text.rbegin(); digit != text.rend(); ++digit, value >>= 4) *digit = "0123456789ABCDEF"[value & 15];
  return text;
}

}  // namespace sluice::numbers
