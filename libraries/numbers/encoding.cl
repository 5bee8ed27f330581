// The fields, classes and order of one format. F_ stands for the format and B_ for the word that holds its bits.

static inline F_t F_nan(void) { return F_QUIET_NAN; }
static inline F_t F_max_finite(void) { return F_MAX_FINITE; }
static inline F_t F_sign_bit(void) { return B_bit(F_EXPONENT_BITS + F_MANTISSA_BITS); }
// Infinity's code, in a format that has one.
static inline F_t F_past_finite(void) { return B_add(F_max_finite(), B_from(1)); }

static inline bool F_sign(F_t x) { return !B_is_zero(B_and(x, F_sign_bit())); }
static inline F_t F_magnitude(F_t x) { return B_and(x, B_mask(F_EXPONENT_BITS + F_MANTISSA_BITS)); }
static inline F_t F_mantissa(F_t x) { return B_and(x, B_mask(F_MANTISSA_BITS)); }
static inline int F_exponent(F_t x) { return (int)B_low(B_shr(F_magnitude(x), F_MANTISSA_BITS)); }

static inline bool F_is_inf(F_t x) { return F_HAS_INFINITY & B_eq(F_magnitude(x), F_past_finite()); }
static inline bool F_is_nan(F_t x) {
  if (!F_HAS_NEGATIVE_ZERO & !F_IS_SCALE) return B_eq(x, F_sign_bit());
  return B_lt(B_add(F_max_finite(), B_from(F_HAS_INFINITY)), F_magnitude(x));
}
static inline bool F_is_finite(F_t x) { return F_HAS_INFINITY ? B_le(F_magnitude(x), F_max_finite()) : !F_is_nan(x); }
static inline bool F_is_zero(F_t x) {
  return !F_IS_SCALE & B_is_zero(B_select(F_HAS_NEGATIVE_ZERO, F_magnitude(x), x));
}
static inline bool F_is_signaling(F_t x) { return F_HAS_INFINITY & F_is_nan(x) & B_lt(F_magnitude(x), F_nan()); }

static inline bool F_is_below_normal(F_t x) { return !F_IS_SCALE & (F_exponent(x) == 0); }

// A finite number is its significand times two to its scale.
static inline F_t F_significand(F_t x) {
  return B_or(F_mantissa(x), B_shl(B_from(!F_is_below_normal(x)), F_MANTISSA_BITS));
}
static inline int F_scale(F_t x) { return F_exponent(x) + F_is_below_normal(x) - F_BIAS - F_MANTISSA_BITS; }

// x with the mantissa of this significand, unless one of the two is zero or not finite.
static inline F_t F_with_mantissa(F_t x, F_t significand) {
  const F_t changed = B_with_low_bits(x, significand, F_MANTISSA_BITS);
  return B_select(F_is_finite(x) & F_is_finite(changed) & !F_is_zero(x) & !F_is_zero(changed), changed, x);
}

static inline F_t F_with_sign(F_t magnitude, bool negative) {
  if (F_IS_SCALE) return B_select(negative, F_nan(), magnitude);
  return B_or(magnitude, B_select(negative & (F_HAS_NEGATIVE_ZERO | !B_is_zero(magnitude)), F_sign_bit(), B_from(0)));
}

static inline F_t F_overflow(bool negative) {
  if (F_HAS_INFINITY) return F_with_sign(F_past_finite(), negative);
  return B_select(F_HAS_NAN, F_nan(), F_with_sign(F_max_finite(), negative));
}

static inline F_t F_neg(F_t x) {
  if (F_IS_SCALE) return F_nan();
  return B_select(!F_HAS_NEGATIVE_ZERO & B_is_zero(F_magnitude(x)), x, B_xor(x, F_sign_bit()));
}
static inline F_t F_abs(F_t x) { return B_select(!F_HAS_NEGATIVE_ZERO & F_is_nan(x), x, F_magnitude(x)); }

// The ordinal, in two's complement.
static inline F_t F_place(F_t x) { return B_select(F_sign(x), B_neg(F_magnitude(x)), F_magnitude(x)); }
static inline F_t F_from_place(F_t place) {
  return B_select(B_is_negative(place), B_or(B_neg(place), F_sign_bit()), place);
}
static inline F_ordinal_t F_ordinal(F_t x) { return F_place(x); }
static inline F_t F_from_ordinal(F_ordinal_t place) { return F_from_place(place); }

static inline bool F_are_ordered(F_t a, F_t b) { return !F_is_nan(a) & !F_is_nan(b); }

#if F_NATIVE
static inline bool F_lt(F_t a, F_t b) { return F_AS_NATIVE(a) < F_AS_NATIVE(b); }
static inline bool F_le(F_t a, F_t b) { return F_AS_NATIVE(a) <= F_AS_NATIVE(b); }
static inline bool F_eq(F_t a, F_t b) { return F_AS_NATIVE(a) == F_AS_NATIVE(b); }
#else
static inline bool F_lt(F_t a, F_t b) { return F_are_ordered(a, b) & B_signed_lt(F_place(a), F_place(b)); }
static inline bool F_le(F_t a, F_t b) { return F_are_ordered(a, b) & !B_signed_lt(F_place(b), F_place(a)); }
static inline bool F_eq(F_t a, F_t b) { return F_are_ordered(a, b) & B_eq(F_place(a), F_place(b)); }
#endif

// Like F_lt for numbers, but with -0 below +0.
static inline bool F_is_below(F_t a, F_t b) { return F_lt(a, b) | (F_sign(a) & !F_sign(b)); }
static inline F_t F_min(F_t a, F_t b) {
  return B_select(F_are_ordered(a, b), B_select(F_is_below(a, b), a, b), F_nan());
}
static inline F_t F_max(F_t a, F_t b) {
  return B_select(F_are_ordered(a, b), B_select(F_is_below(a, b), b, a), F_nan());
}

static inline F_t F_ulps(F_t x, long steps) {
  // Mirrored so that the steps go up, the distance to the last float is an unsigned number that cannot overflow.
  const bool down = steps < 0;
  const ulong count = down ? -(ulong)steps : (ulong)steps;
  const F_t last = F_max_finite();
  const F_t start = B_select(down, B_neg(F_place(x)), F_place(x));
  const bool stops = B_signed_lt(last, start) | u128_lt(B_to_u128(B_sub(last, start)), u128_from(count));
  F_t end = B_select(stops, last, B_add(start, B_from(count)));
  end = B_select(B_signed_lt(end, B_neg(last)), B_neg(last), end);
  if (F_IS_SCALE) end = B_select(down & !B_is_negative(end), B_from(0), end);
  return B_select(F_is_nan(x), F_nan(), F_from_place(B_select(down, B_neg(end), end)));
}
