// What generated terms call. A value has zeros above its width. W_ stands for any word.

INLINE W_t W_cut(W_t x, int width) { return W_and(x, W_mask(width)); }
INLINE W_t W_extended(W_t x, int width) { return W_sub(W_xor(x, W_bit(width - 1)), W_bit(width - 1)); }
// As the count of a shift.
INLINE int W_places(W_t x) { return W_lt(x, W_from(128)) ? (int)W_low(x) : 128; }

INLINE W_t W_quotient(W_t a, W_t b) {
  return W_select(W_is_zero(b), W_not(b), W_div(a, W_or(b, W_from(W_is_zero(b)))));
}
INLINE W_t W_rest(W_t a, W_t b) { return W_sub(a, W_mul(W_quotient(a, b), b)); }
