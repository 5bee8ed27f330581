// The word functions for a pair of smaller words. W_ stands for u128_ or u256_, and H_ for its half.

static inline W_t W_make(H_t hi, H_t lo) {
  W_t x;
  x.lo = lo;
  x.hi = hi;
  return x;
}

static inline W_t W_from(ulong x) { return W_make(H_from(0), H_from(x)); }
static inline ulong W_low(W_t x) { return H_low(x.lo); }
static inline W_t W_select(bool condition, W_t a, W_t b) {
  return W_make(H_select(condition, a.hi, b.hi), H_select(condition, a.lo, b.lo));
}

static inline W_t W_and(W_t a, W_t b) { return W_make(H_and(a.hi, b.hi), H_and(a.lo, b.lo)); }
static inline W_t W_or(W_t a, W_t b) { return W_make(H_or(a.hi, b.hi), H_or(a.lo, b.lo)); }
static inline W_t W_xor(W_t a, W_t b) { return W_make(H_xor(a.hi, b.hi), H_xor(a.lo, b.lo)); }
static inline W_t W_not(W_t x) { return W_make(H_not(x.hi), H_not(x.lo)); }

static inline W_t W_shl(W_t x, int count) {
  const bool far = count >= H_BITS;
  const H_t crossing = H_select(far, H_shl(x.lo, count - H_BITS), H_shr(x.lo, H_BITS - count));
  return W_make(H_or(H_shl(x.hi, count), crossing), H_shl(x.lo, count));
}

static inline W_t W_shr(W_t x, int count) {
  const bool far = count >= H_BITS;
  const H_t crossing = H_select(far, H_shr(x.hi, count - H_BITS), H_shl(x.hi, H_BITS - count));
  return W_make(H_shr(x.hi, count), H_or(H_shr(x.lo, count), crossing));
}

static inline bool W_lt(W_t a, W_t b) { return H_lt(a.hi, b.hi) | (H_eq(a.hi, b.hi) & H_lt(a.lo, b.lo)); }
static inline bool W_eq(W_t a, W_t b) { return H_eq(a.hi, b.hi) & H_eq(a.lo, b.lo); }
static inline int W_bit_length(W_t x) { return H_is_zero(x.hi) ? H_bit_length(x.lo) : H_BITS + H_bit_length(x.hi); }

static inline W_t W_add(W_t a, W_t b) {
  const H_t lo = H_add(a.lo, b.lo);
  return W_make(H_add(H_add(a.hi, b.hi), H_from(H_lt(lo, a.lo))), lo);
}

static inline W_t W_sub(W_t a, W_t b) {
  return W_make(H_sub(H_sub(a.hi, b.hi), H_from(H_lt(a.lo, b.lo))), H_sub(a.lo, b.lo));
}

static inline W_t W_product(H_t a, H_t b) { return W_make(H_mul_high(a, b), H_mul(a, b)); }

static inline W_t W_mul(W_t a, W_t b) {
  return W_add(W_product(a.lo, b.lo), W_make(H_add(H_mul(a.lo, b.hi), H_mul(a.hi, b.lo)), H_from(0)));
}

static inline W_t W_mul_high(W_t a, W_t b) {
  const H_t zero = H_from(0);
  const W_t first = W_add(W_product(a.hi, b.lo), W_make(zero, H_mul_high(a.lo, b.lo)));
  const W_t second = W_add(W_product(a.lo, b.hi), W_make(zero, first.lo));
  return W_add(W_add(W_product(a.hi, b.hi), W_make(zero, first.hi)), W_make(zero, second.hi));
}

static inline W_t W_div(W_t a, W_t b) {
  const int steps = W_bit_length(a) - W_bit_length(b);
  W_t quotient = W_from(0);
  W_t rest = a;
  W_t divisor = W_shl(b, steps);
  for (int step = 0; step <= steps; ++step) {
    const bool fits = !W_lt(rest, divisor);
    rest = W_select(fits, W_sub(rest, divisor), rest);
    divisor = W_shr(divisor, 1);
    quotient = W_or(W_shl(quotient, 1), W_from(fits));
  }
  return quotient;
}
