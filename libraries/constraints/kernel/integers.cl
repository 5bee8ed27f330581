// The solver's integer operations, in two's complement. W_ stands for any word.

INLINE bool W_at_most(W_t a, W_t b) { return !W_signed_lt(b, a); }
INLINE W_t W_min(W_t a, W_t b) { return W_select(W_at_most(a, b), a, b); }
INLINE W_t W_max(W_t a, W_t b) { return W_select(W_at_most(a, b), b, a); }
INLINE W_t W_signs(W_t x) { return W_neg(W_from(W_is_negative(x))); }
INLINE W_t W_negated_if(bool condition, W_t x) { return W_select(condition, W_neg(x), x); }
INLINE W_t W_size(W_t x) { return W_negated_if(W_is_negative(x), x); }
INLINE u128 W_widen(W_t x) { return u128_or(W_to_u128(x), u128_shl(u128_from_long(-(long)W_is_negative(x)), W_BITS)); }

// Rounds down. A negative count is zero.
INLINE W_t W_halved(W_t x, int times) { return W_xor(W_shr(W_xor(x, W_signs(x)), times), W_signs(x)); }
INLINE int W_count(W_t x) { return (int)W_low(W_min(W_max(x, W_from(0)), W_from(W_BITS))); }
INLINE W_t W_shift_left(W_t x, W_t count) { return W_shl(x, W_count(count)); }
INLINE W_t W_shift_right(W_t x, W_t count) { return W_halved(x, W_count(count)); }
INLINE W_t W_middle(W_t a, W_t b) { return W_add(W_and(a, b), W_halved(W_xor(a, b), 1)); }

// Dividing by zero gives zero.
INLINE W_t W_divide(W_t a, W_t b) {
  const W_t size = W_div(W_size(a), W_or(W_size(b), W_from(W_is_zero(b))));
  return W_select(W_is_zero(b), b, W_negated_if(W_is_negative(W_xor(a, b)), size));
}
INLINE W_t W_remainder(W_t a, W_t b) { return W_select(W_is_zero(b), b, W_sub(a, W_mul(W_divide(a, b), b))); }
// `b` is positive.
INLINE W_t W_floor_divide(W_t a, W_t b) { return W_xor(W_divide(W_xor(a, W_signs(a)), b), W_signs(a)); }

INLINE W_t W_strided(W_t strides, W_t stride, W_t phase, W_t negative_phase) {
  return W_add(W_mul(strides, stride), W_select(W_is_negative(strides), negative_phase, phase));
}

INLINE W_t W_ordinal(W_t key) { return W_sub(key, W_signs(key)); }
INLINE W_t W_highest_key(W_t ordinal) { return W_add(ordinal, W_signs(ordinal)); }
INLINE W_t W_lowest_key(W_t ordinal) { return W_sub(ordinal, W_from(W_at_most(ordinal, W_from(0)))); }
