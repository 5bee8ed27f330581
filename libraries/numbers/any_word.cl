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
  return W_add(W_shr(guarded, 2), W_from(rounds_away((uint)W_low(guarded) << 1, negative, rounding)));
}

// Shifts right. The last two bits then sum up themselves and all that fell off: 0 for nothing, 1 for only the lowest
// bit, 3 for all ones, and 2 for the rest. That survives negating, adding a multiple of 4, and shifting again.
static inline W_t W_shr_summed(W_t x, int count) {
  const W_t ones = W_mask(count + 2);
  const W_t low = W_and(x, ones);
  const uint summary = 2 - W_is_zero(low) - W_le(low, W_from(1)) + W_eq(low, ones);
  return W_or(W_and(W_shr(x, count), W_not(W_from(3))), W_from(summary));
}

// x without its last `dropped` bits, and then the tail that they make. A negative count appends zeros.
static inline W_t W_keep_with_tail(W_t x, int dropped) {
  const int excess = dropped - TAIL_BITS;
  return W_shr_summed(W_shl(x, excess < 0 ? -excess : 0), excess < 0 ? 0 : excess);
}

// What `W_keep_with_tail` gave, rounded.
static inline W_t W_round_tail(W_t kept, bool negative, int mode) {
  return W_add(W_shr(kept, TAIL_BITS), W_from(rounds_away((uint)W_low(kept), negative, mode)));
}

// `kept`, and then the tail of the fraction `rest` / `whole`. One bit is `slack` / `whole` or less.
static inline W_t W_append_tail(W_t kept, W_t rest, W_t whole, W_t slack) {
  const W_t lack = W_sub(whole, rest);
  const bool guard = W_le(lack, rest);
  const W_t to_end = W_select(guard, lack, rest);
  const W_t twice_to_tie = W_sub(whole, W_shl(to_end, 1));
  const int lean = (int)W_le(twice_to_tie, W_shl(slack, 1)) - (int)W_le(to_end, slack);
  const uint sticky = (W_is_zero(rest) | W_is_zero(twice_to_tie)) ? 0 : (guard ? 2 - lean : 2 + lean);
  return W_or(W_shl(kept, TAIL_BITS), W_from((guard ? TAIL_TIE : 0) + sticky));
}

// x with the last `count` bits of `low`.
static inline W_t W_with_low_bits(W_t x, W_t low, int count) { return W_xor(x, W_and(W_xor(x, low), W_mask(count))); }

// x with its last `count` bits, one or more, changed so that they make this tail.
static inline W_t W_with_tail(W_t x, int count, uint tail) {
  const uint sticky = tail & 3;
  const W_t below_guard = W_select(sticky == 2, x, W_select(sticky == 3, W_not(W_from(0)), W_from(sticky)));
  const W_t guard = W_shl(W_from(tail >= TAIL_TIE), count - 1);
  return W_with_low_bits(x, W_with_low_bits(guard, below_guard, count - 1), count);
}

// The whole square root of a number below four to the `digits`, and what is left over.
static inline W_t W_sqrt_floor(W_t x, int digits, W_t* left_over) {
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
  *left_over = rest;
  return root;
}

// The same root, with its lowest bit set if it is inexact.
static inline W_t W_sqrt_sticky(W_t x, int digits) {
  W_t rest;
  const W_t root = W_sqrt_floor(x, digits, &rest);
  return W_or(root, W_from(!W_is_zero(rest)));
}
