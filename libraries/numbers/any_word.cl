// The word functions that follow from the others. W_ stands for any word.

static inline W_t W_neg(W_t x) { return W_sub(W_from(0), x); }
static inline W_t W_mod(W_t a, W_t b) { return W_sub(a, W_mul(W_div(a, b), b)); }
static inline W_t W_bit(int place) { return W_shl(W_from(1), place); }
static inline W_t W_mask(int bits) { return W_sub(W_bit(bits), W_from(1)); }

static inline bool W_le(W_t a, W_t b) { return !W_lt(b, a); }
static inline bool W_is_zero(W_t x) { return W_eq(x, W_from(0)); }
static inline bool W_is_negative(W_t x) { return !W_lt(x, W_bit(W_BITS - 1)); }
static inline bool W_signed_lt(W_t a, W_t b) { return W_lt(W_xor(a, W_bit(W_BITS - 1)), W_xor(b, W_bit(W_BITS - 1))); }

// Shifts right, and sets the lowest bit if any set bit fell off.
static inline W_t W_shr_sticky(W_t x, int count) {
  return W_or(W_shr(x, count), W_from(!W_is_zero(W_and(x, W_mask(count)))));
}

// x over two to the `count`, which is 2 or more, rounded to an integer. Directed rounding heeds `negative`.
static inline W_t W_shr_rounded(W_t x, int count, bool negative, int rounding) {
  const W_t guarded = W_shr_sticky(x, count - 2);
  const uint last = (uint)W_low(guarded);
  const bool up = rounding == ROUND_NEAREST ? ((last & 2) != 0) & ((last & 5) != 0)
                                            : ROUNDS_AWAY(rounding, negative) & ((last & 3) != 0);
  return W_add(W_shr(guarded, 2), W_from(up));
}

// The square root of a number below four to the `digits`. The lowest bit is set if it is inexact.
static inline W_t W_sqrt_sticky(W_t x, int digits) {
  W_t rest = x;
  W_t root = W_from(0);
  W_t bit = W_bit(2 * digits - 2);
  for (int digit = 0; digit < digits; ++digit) {
    const W_t trial = W_or(root, bit);
    const bool fits = W_le(trial, rest);
    rest = W_select(fits, W_sub(rest, trial), rest);
    root = W_or(W_shr(root, 1), W_select(fits, bit, W_from(0)));
    bit = W_shr(bit, 2);
  }
  return W_or(root, W_from(!W_is_zero(rest)));
}
