// Draws that give each integer the same chance, by Lemire's method. W_ stands for any word.

// Two words of random bits, read as a fraction, times a count.
typedef struct {
  W_t whole, fraction, rest;
} W_scaled;

INLINE W_scaled W_scale(W_t upper, W_t lower, W_t count) {
  W_scaled x;
#if W_BITS == 32
  const ulong low = (ulong)lower * count, high = (ulong)upper * count + (low >> 32);
  x.rest = (uint)low;
  x.fraction = (uint)high;
  x.whole = (uint)(high >> 32);
#else
  const W_t carried = W_mul_high(lower, count);
  x.rest = W_mul(lower, count);
  x.fraction = W_add(W_mul(upper, count), carried);
  x.whole = W_add(W_mul_high(upper, count), W_from(W_lt(x.fraction, carried)));
#endif
  return x;
}

INLINE W_scaled W_random_below(const stream_t* s, ulong address, W_t count) {
  W_t upper, lower;
  W_random(s, address, &upper, &lower);
  return W_scale(upper, lower, count);
}

// The whole part and the fraction's first `kept` bits are uniform once the biased products are thrown away.
INLINE bool W_may_be_biased(W_scaled x, W_t count, int kept) {
  return W_is_zero(W_shl(x.fraction, kept)) & W_lt(x.rest, count);
}

INLINE bool W_is_biased(W_scaled x, W_t count, int kept) {
  if (!W_may_be_biased(x, count, kept)) return false;
  W_t surplus = W_from(!W_eq(count, W_from(1)));  // Doubled until it is two to the other bits, modulo the count
  for (int bit = kept; bit < 2 * W_BITS; ++bit) {
    const W_t room = W_sub(count, surplus);
    surplus = W_select(W_lt(surplus, room), W_add(surplus, surplus), W_sub(surplus, room));
  }
  return W_lt(x.rest, surplus);
}

OUT_OF_LINE W_t W_unbiased_below(const stream_t* s, ulong address, W_t count) {
  for (ulong round = address;; round += NEXT_ROUND) {
    const W_scaled x = W_random_below(s, round, count);
    if (!W_is_biased(x, count, 0)) return x.whole;
  }
}

// From zero to `last`, by the narrowest word that holds it.
INLINE W_t W_up_to(stream_t* s, bool quick, ulong address, W_t last) {
#if W_BITS > 32
  if (W_is_zero(W_shr(last, 32))) return W_from(u32_up_to(s, quick, address, (uint)W_low(last)));
#endif
#if W_BITS > 64
  if (W_is_zero(W_shr(last, 64))) return W_from(u64_up_to(s, quick, address, W_low(last)));
#endif
  const W_t count = W_add(last, W_from(1));
  if (!quick && !W_is_zero(count)) return W_is_zero(last) ? last : W_unbiased_below(s, address, count);
  W_t upper, lower;
  W_random(s, address, &upper, &lower);
  const W_scaled x = W_scale(upper, lower, count);
  s->sure &= !W_may_be_biased(x, count, 0);
  return W_select(W_is_zero(count), upper, x.whole);
}

INLINE W_t W_evenly(stream_t* s, bool quick, ulong address, W_t low, W_t high) {
  return W_add(low, W_up_to(s, quick, address, W_sub(high, low)));
}

OUT_OF_LINE W_t W_evenly_in(stream_t* s, ulong address, const W_run* set, int count) {
  W_t last = W_from(count - 1);
  for (int i = 0; i < count; ++i) last = W_add(last, W_sub(set[i].high, set[i].low));
  W_t offset = W_up_to(s, false, address, last);
  int i = 0;
  for (; i + 1 < count && W_lt(W_sub(set[i].high, set[i].low), offset); ++i)
    offset = W_sub(offset, W_add(W_sub(set[i].high, set[i].low), W_from(1)));
  return W_add(set[i].low, offset);
}
