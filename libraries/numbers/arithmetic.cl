// Correctly rounded arithmetic in one format: the device's own where that is IEEE's, else in integers.
// F_ stands for the format, B_ for the word that holds its bits, and W_ for a word of 2 * F_PRECISION + 4 bits or more.
// Special cases are selects, not branches, which keeps the code open to vectorisers.

#define F_PRECISION (F_MANTISSA_BITS + 1)

// A finite number: `significand` times two to the `scale`.
typedef struct {
  W_t significand;
  int scale;
  int negative;
} F_parts;

static inline F_parts F_make_parts(bool negative, W_t significand, int scale) {
  F_parts parts;
  parts.significand = significand;
  parts.scale = scale;
  parts.negative = negative;
  return parts;
}

// The same number with a significand of exactly `length` bits. Zero gets a scale below all others.
static inline F_parts F_normalize(F_parts x, int length) {
  const int shift = length - W_bit_length(x.significand);
  return F_make_parts(x.negative, W_shl(x.significand, shift), shift == length ? EXPONENT_OF_ZERO : x.scale - shift);
}

static inline F_parts F_unpack(F_t x) {
  const int field = F_exponent(x);
  const F_t significand = B_or(F_mantissa(x), B_shl(B_from(field != 0), F_MANTISSA_BITS));
  const int scale = (field != 0 ? field : 1) - F_BIAS - F_MANTISSA_BITS;
  return F_normalize(F_make_parts(F_sign(x), W_from_u128(B_to_u128(significand)), scale), F_PRECISION);
}

// Rounds. An inexact significand has F_PRECISION + 2 bits or more, and its lowest bit set.
static inline F_t F_pack(F_parts number, int rounding) {
  const F_parts x = F_normalize(number, W_BITS);
  const int field = x.scale + W_BITS - 1 + F_BIAS;
  const int dropped = W_BITS - F_PRECISION + (field < 1 ? 1 - field : 0);
  const F_t significand = B_from_u128(W_to_u128(W_shr_rounded(x.significand, dropped, x.negative, rounding)));
  // The leading bit of the significand, and any carry out of it, add to the exponent field.
  const int base = field < 1 ? 0 : (field > (1 << F_EXPONENT_BITS) ? 1 << F_EXPONENT_BITS : field) - 1;
  const F_t code = B_add(B_shl(B_from(base), F_MANTISSA_BITS), significand);
  const bool overflows = (rounding == ROUND_NEAREST) | ROUNDS_AWAY(rounding, x.negative);
  const F_t beyond = B_select(overflows, F_overflow(x.negative), F_with_sign(F_max_finite(), x.negative));
  return B_select(B_le(code, F_max_finite()), F_with_sign(code, x.negative), beyond);
}

// Puts NaN or infinity in place of a result worked out as if all operands were finite.
static inline F_t F_unless_special(F_t result, bool is_nan, bool is_infinite, bool negative) {
  return B_select(is_nan, F_nan(), B_select(is_infinite, F_overflow(negative), result));
}

static inline exact_t F_exact(F_t x) {
  const F_parts parts = F_unpack(x);
  const int special = F_is_nan(x) ? EXPONENT_OF_NAN : (F_is_inf(x) ? EXPONENT_OF_INFINITY : EXPONENT_OF_ZERO);
  const bool plain = F_is_finite(x) & !F_is_zero(x);
  return exact_make(parts.negative, plain ? parts.scale + F_MANTISSA_BITS : special,
                    u128_select(plain, u128_shl(W_to_u128(parts.significand), 128 - F_PRECISION), u128_from(0)));
}

static inline F_t F_round(exact_t x, int rounding) {
  const int dropped = W_BITS < 128 ? 128 - W_BITS : 0;
  const W_t significand = W_from_u128(u128_shr_sticky(x.significand, dropped));
  return F_unless_special(F_pack(F_make_parts(x.negative, significand, x.exponent - 127 + dropped), rounding),
                          x.exponent == EXPONENT_OF_NAN, x.exponent == EXPONENT_OF_INFINITY, x.negative);
}

static inline F_parts F_product(F_parts a, F_parts b) {
  return F_make_parts(a.negative != b.negative, W_mul(a.significand, b.significand), a.scale + b.scale);
}

static inline F_parts F_sum(F_parts first, F_parts second) {
  const F_parts a = F_normalize(first, W_BITS - 1);
  const F_parts b = F_normalize(second, W_BITS - 1);
  const bool swap = (a.scale < b.scale) | ((a.scale == b.scale) & W_lt(a.significand, b.significand));
  const W_t larger = W_select(swap, b.significand, a.significand);
  const int gap = swap ? b.scale - a.scale : a.scale - b.scale;
  const W_t smaller = W_shr_sticky(W_select(swap, a.significand, b.significand), gap);
  const W_t total = W_select(a.negative == b.negative, W_add(larger, smaller), W_sub(larger, smaller));
  const bool negative = W_is_zero(total) ? a.negative & b.negative : (swap ? b.negative : a.negative);
  return F_make_parts(negative, total, swap ? b.scale : a.scale);
}

static inline bool F_product_is_nan(F_t a, F_t b) {
  return !F_are_ordered(a, b) | (F_is_inf(a) & F_is_zero(b)) | (F_is_zero(a) & F_is_inf(b));
}

#if F_NATIVE
// Devices differ in which NaN they give.
static inline F_t F_from_native(F_native x) { return x != x ? F_nan() : F_AS_BITS(x); }
static inline F_t F_add(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) + F_AS_NATIVE(b)); }
static inline F_t F_sub(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) - F_AS_NATIVE(b)); }
static inline F_t F_mul(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) * F_AS_NATIVE(b)); }
#else
static inline F_t F_add(F_t a, F_t b) {
  const bool is_nan = !F_are_ordered(a, b) | (F_is_inf(a) & B_eq(a, F_neg(b)));
  return F_unless_special(F_pack(F_sum(F_unpack(a), F_unpack(b)), ROUND_NEAREST), is_nan, F_is_inf(a) | F_is_inf(b),
                          F_is_inf(a) ? F_sign(a) : F_sign(b));
}

static inline F_t F_sub(F_t a, F_t b) { return F_add(a, F_neg(b)); }

static inline F_t F_mul(F_t a, F_t b) {
  return F_unless_special(F_pack(F_product(F_unpack(a), F_unpack(b)), ROUND_NEAREST), F_product_is_nan(a, b),
                          F_is_inf(a) | F_is_inf(b), F_sign(a) != F_sign(b));
}
#endif

#if F_NATIVE_FMA
static inline F_t F_fma(F_t a, F_t b, F_t c) {
  return F_from_native(fma(F_AS_NATIVE(a), F_AS_NATIVE(b), F_AS_NATIVE(c)));
}
#else
static inline F_t F_fma(F_t a, F_t b, F_t c) {
  const bool infinite_product = F_is_inf(a) | F_is_inf(b);
  const bool negative_product = F_sign(a) != F_sign(b);
  const bool infinities_cancel = infinite_product & F_is_inf(c) & (negative_product != F_sign(c));
  return F_unless_special(F_pack(F_sum(F_product(F_unpack(a), F_unpack(b)), F_unpack(c)), ROUND_NEAREST),
                          F_product_is_nan(a, b) | F_is_nan(c) | infinities_cancel, infinite_product | F_is_inf(c),
                          infinite_product ? negative_product : F_sign(c));
}
#endif

#if F_NATIVE_DIVIDE_SQRT
static inline F_t F_div(F_t a, F_t b) { return F_from_native(F_AS_NATIVE(a) / F_AS_NATIVE(b)); }
static inline F_t F_sqrt(F_t x) { return F_from_native(sqrt(F_AS_NATIVE(x))); }
#else
static inline F_t F_div(F_t a, F_t b) {
  const F_parts x = F_unpack(a);
  const F_parts y = F_unpack(b);
  const bool negative = x.negative != y.negative;
  const W_t dividend = W_select(F_is_inf(b), W_from(0), W_shl(x.significand, F_PRECISION + 2));
  const W_t divisor = W_or(y.significand, W_bit(F_MANTISSA_BITS));  // Never zero.
  const W_t whole = W_div(dividend, divisor);
  const W_t quotient = W_or(whole, W_from(!W_eq(W_mul(whole, divisor), dividend)));
  const bool is_nan = !F_are_ordered(a, b) | (F_is_inf(a) & F_is_inf(b)) | (F_is_zero(a) & F_is_zero(b));
  return F_unless_special(F_pack(F_make_parts(negative, quotient, x.scale - y.scale - F_PRECISION - 2), ROUND_NEAREST),
                          is_nan, F_is_inf(a) | F_is_zero(b), negative);
}

static inline F_t F_sqrt(F_t x) {
  const F_parts square = F_unpack(x);
  const int shift = F_PRECISION + 3 + ((square.scale - F_PRECISION - 3) & 1);
  const W_t root = W_sqrt_sticky(W_shl(square.significand, shift), F_PRECISION + 2);
  return F_unless_special(F_pack(F_make_parts(square.negative, root, (square.scale - shift) / 2), ROUND_NEAREST),
                          F_is_nan(x) | (F_sign(x) & !F_is_zero(x)), F_is_inf(x), false);
}
#endif
