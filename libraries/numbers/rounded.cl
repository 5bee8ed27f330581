// IEEE's operations in one format, in any mode and with their flags, in integers.
// F_ stands for the format, B_ for the word that holds its bits, and W_ for a word of 2 * F_PRECISION + 4 bits or more.
// Special cases are selects, not branches, which keeps the code open to vectorisers.

#define F_PRECISION (F_MANTISSA_BITS + 1)
#define F_LEAST_SCALE (F_LEAST_EXPONENT - F_MANTISSA_BITS)
// How far a root's remainder may be from an end or from a tie, to be within one bit of it.
#define F_ROOT_SLACK_BITS (F_PRECISION / 2)

typedef struct {
  F_t bits;
  uint flags;
  uint tail;
} F_result;

// A finite number: `significand` times two to the `scale`. The lowest bit is the "one bit" of its tail.
typedef struct {
  W_t significand;
  int scale;
  int negative;
} F_parts;

static inline F_result F_make_result(F_t bits, uint flags, uint tail) {
  F_result result;
  result.bits = bits;
  result.flags = flags;
  result.tail = tail;
  return result;
}

static inline F_parts F_make_parts(bool negative, W_t significand, int scale) {
  F_parts parts;
  parts.significand = significand;
  parts.scale = scale;
  parts.negative = negative;
  return parts;
}

static inline W_t F_to_word(F_t x) { return W_from_u128(B_to_u128(x)); }
static inline F_t F_from_word(W_t x) { return B_from_u128(W_to_u128(x)); }
static inline F_parts F_unpack(F_t x) { return F_make_parts(F_sign(x), F_to_word(F_significand(x)), F_scale(x)); }

// The exponent of the leading bit.
static inline int F_lead(F_parts x) { return x.scale + W_bit_length(x.significand) - 1; }

// The scale of the last place that is kept of a number whose leading bit has this exponent.
static inline int F_last_place(int lead) { return lead < F_LEAST_EXPONENT ? F_LEAST_SCALE : lead - F_MANTISSA_BITS; }

static inline bool F_is_tiny(F_parts x, int mode) {
  const W_t unbounded = W_keep_with_tail(x.significand, W_bit_length(x.significand) - F_PRECISION);
  const bool carries = W_eq(W_round_tail(unbounded, x.negative, mode), W_bit(F_PRECISION));
  return !W_is_zero(x.significand) & (F_lead(x) + (carries & ((mode & MODE_TINY_BEFORE) == 0)) < F_LEAST_EXPONENT);
}

// The one function that rounds to the format, and decides every mode and flag.
FOLDED F_result F_pack(F_parts x, int mode) {
  const int last = W_is_zero(x.significand) ? F_LEAST_SCALE : F_last_place(F_lead(x));
  const W_t kept = W_keep_with_tail(x.significand, last - x.scale);
  const uint tail = (uint)W_low(kept) & TAIL_MOST;
  // The leading bit of the significand, and any carry out of it, add to the exponent field.
  const int base = last - F_LEAST_SCALE < 1 << F_EXPONENT_BITS ? last - F_LEAST_SCALE : (1 << F_EXPONENT_BITS) - 1;
  F_t code = B_add(B_shl(B_from(base), F_MANTISSA_BITS), F_from_word(W_round_tail(kept, x.negative, mode)));
#if F_IS_SCALE
  if (x.negative | W_is_zero(x.significand)) return F_make_result(F_nan(), FLAG_INVALID, TAIL_EXACT);
  code -= code != 0;
#endif

  const bool tiny = F_is_tiny(x, mode);
  const bool flushes = tiny & ((mode & MODE_FLUSH_TO_ZERO) != 0);
  const bool overflows = B_lt(F_max_finite(), code);
  const bool inexact = (tail != TAIL_EXACT) | flushes | overflows;
  const F_t within = F_with_sign(B_select(flushes, B_from(0), code), x.negative);
  const F_t beyond = B_select(rounds_away(TAIL_MOST, x.negative, mode), F_overflow(x.negative),
                              F_with_sign(F_max_finite(), x.negative));
  const uint flags = (tiny ? FLAG_UNDERFLOW : 0) | (overflows ? FLAG_OVERFLOW : 0) | FLAG_INEXACT;
  return F_make_result(B_select(overflows, beyond, within), inexact ? flags : 0, tail);
}

// Puts NaN or infinity, with `flags`, in place of a result worked out as if all operands were finite.
static inline F_result F_unless_special(F_result result, bool is_nan, bool is_infinite, bool negative, uint flags) {
  const bool is_special = is_nan | is_infinite;
  return F_make_result(B_select(is_nan, F_nan(), B_select(is_infinite, F_overflow(negative), result.bits)),
                       is_special ? flags : result.flags, is_special ? TAIL_EXACT : result.tail);
}

static inline F_t F_read_operand(F_t x, int mode) {
  const bool vanishes = ((mode & MODE_DENORMALS_ARE_ZERO) != 0) & F_is_below_normal(x) & !F_is_nan(x);
  return B_select(vanishes, F_with_sign(B_from(0), F_sign(x)), x);
}

static inline uint F_invalid_flag(bool is_invalid, F_t a, F_t b) {
  return (is_invalid | F_is_signaling(a) | F_is_signaling(b)) ? FLAG_INVALID : 0;
}

static inline F_parts F_product(F_parts a, F_parts b) {
  return F_make_parts(a.negative != b.negative, W_mul(a.significand, b.significand), a.scale + b.scale);
}

static inline F_parts F_sum(F_parts a, F_parts b, int mode) {
  // The term with the higher last place moves left as far as the word allows, and the other moves right for the rest.
  const bool swap = W_is_zero(b.significand) | (!W_is_zero(a.significand) & (a.scale < b.scale));
  const W_t high = W_select(swap, b.significand, a.significand);
  const int low_scale = swap ? a.scale : b.scale;
  const int gap = W_is_zero(high) ? 0 : (swap ? b.scale : a.scale) - low_scale;
  const int room = W_BITS - 1 - W_bit_length(high);
  const int right = gap > room ? gap - room : 0;
  const W_t x = W_shl(high, gap - right);
  const W_t y = W_shr_summed(W_select(swap, a.significand, b.significand), right);

  const bool subtracts = a.negative != b.negative;
  const bool low_wins = W_lt(x, y);
  const W_t total = W_select(subtracts, W_select(low_wins, W_sub(y, x), W_sub(x, y)), W_add(x, y));
  const bool negative = swap == low_wins ? a.negative : b.negative;
  const bool cancels = subtracts & W_is_zero(total);
  return F_make_parts(cancels ? (mode & MODE_ROUNDING) == ROUND_DOWN : negative, total, low_scale + right);
}

// A quotient or a root is worked out only to the format's last place. That is enough to judge tininess after
// rounding too, since neither ever comes within half a place of the least normal number from below.

static inline int F_last_place_of_quotient(F_parts a, F_parts b) {
  const bool starts_lower =
      W_lt(W_shl(a.significand, W_bit_length(b.significand)), W_shl(b.significand, W_bit_length(a.significand)));
  return F_last_place(F_lead(a) - F_lead(b) - starts_lower);
}

static inline F_parts F_quotient(F_parts a, F_parts b) {
  const int last = F_last_place_of_quotient(a, b);
  const int shift = a.scale - b.scale - last;
  // A still larger divisor would give the same tail.
  const int divisor_shift = shift > 0 ? 0 : (-shift < F_PRECISION + 3 ? -shift : F_PRECISION + 3);
  const W_t dividend = W_shl(a.significand, shift > 0 ? shift : 0);
  const W_t divisor = W_select(W_is_zero(b.significand), W_bit(W_BITS - 2), W_shl(b.significand, divisor_shift));
  const W_t kept = W_div(dividend, divisor);
  const W_t rest = W_sub(dividend, W_mul(kept, divisor));
  return F_make_parts(a.negative != b.negative, W_append_tail(kept, rest, divisor, W_from(1)), last - TAIL_BITS);
}

static inline F_parts F_root(F_parts square) {
  const int last = F_last_place(F_lead(square) >> 1);
  W_t rest;
  const W_t kept = W_sqrt_floor(W_shl(square.significand, square.scale - 2 * last), F_PRECISION, &rest);
  const W_t to_next_square = W_or(W_shl(kept, 1), W_from(1));
  return F_make_parts(square.negative, W_append_tail(kept, rest, to_next_square, W_bit(F_ROOT_SLACK_BITS)),
                      last - TAIL_BITS);
}

static inline bool F_is_zero_times_infinity(F_t a, F_t b) {
  return (F_is_inf(a) & F_is_zero(b)) | (F_is_zero(a) & F_is_inf(b));
}

FOLDED F_result F_add_or_subtract(F_t first, F_t second, bool subtracts, int mode) {
  const F_t a = F_read_operand(first, mode);
  const F_t b = F_read_operand(second, mode);
  const F_parts term = F_make_parts(F_sign(b) != subtracts, F_to_word(F_significand(b)), F_scale(b));
  const bool is_invalid = F_is_inf(a) & F_is_inf(b) & (F_sign(a) != term.negative);
  return F_unless_special(F_pack(F_sum(F_unpack(a), term, mode), mode), !F_are_ordered(a, b) | is_invalid,
                          F_is_inf(a) | F_is_inf(b), F_is_inf(a) ? F_sign(a) : term.negative,
                          F_invalid_flag(is_invalid, a, b));
}

FOLDED F_result F_add_rounded(F_t a, F_t b, int mode) { return F_add_or_subtract(a, b, false, mode); }
FOLDED F_result F_sub_rounded(F_t a, F_t b, int mode) { return F_add_or_subtract(a, b, true, mode); }

FOLDED F_result F_mul_rounded(F_t first, F_t second, int mode) {
  const F_t a = F_read_operand(first, mode);
  const F_t b = F_read_operand(second, mode);
  const bool is_invalid = F_is_zero_times_infinity(a, b);
  return F_unless_special(F_pack(F_product(F_unpack(a), F_unpack(b)), mode), !F_are_ordered(a, b) | is_invalid,
                          F_is_inf(a) | F_is_inf(b), F_sign(a) != F_sign(b), F_invalid_flag(is_invalid, a, b));
}

FOLDED F_result F_fma_rounded(F_t first, F_t second, F_t third, int mode) {
  const F_t a = F_read_operand(first, mode);
  const F_t b = F_read_operand(second, mode);
  const F_t c = F_read_operand(third, mode);
  const bool infinite_product = (F_is_inf(a) | F_is_inf(b)) & F_are_ordered(a, b);
  const bool negative_product = F_sign(a) != F_sign(b);
  const bool infinities_cancel = infinite_product & F_is_inf(c) & (negative_product != F_sign(c));
  const bool is_invalid = F_is_zero_times_infinity(a, b) | infinities_cancel | F_is_signaling(c);
  return F_unless_special(F_pack(F_sum(F_product(F_unpack(a), F_unpack(b)), F_unpack(c), mode), mode),
                          !F_are_ordered(a, b) | F_is_nan(c) | is_invalid, infinite_product | F_is_inf(c),
                          infinite_product ? negative_product : F_sign(c), F_invalid_flag(is_invalid, a, b));
}

FOLDED F_result F_div_rounded(F_t first, F_t second, int mode) {
  const F_t a = F_read_operand(first, mode);
  const F_t b = F_read_operand(second, mode);
  const bool is_invalid = (F_is_inf(a) & F_is_inf(b)) | (F_is_zero(a) & F_is_zero(b));
  const bool divides_by_zero = F_is_zero(b) & F_is_finite(a) & !F_is_zero(a);
  const F_t dividend = B_select(F_is_inf(b), F_with_sign(B_from(0), F_sign(a)), a);
  return F_unless_special(F_pack(F_quotient(F_unpack(dividend), F_unpack(b)), mode), !F_are_ordered(a, b) | is_invalid,
                          F_is_inf(a) | F_is_zero(b), F_sign(a) != F_sign(b),
                          divides_by_zero ? FLAG_DIVIDE_BY_ZERO : F_invalid_flag(is_invalid, a, b));
}

FOLDED F_result F_sqrt_rounded(F_t operand, int mode) {
  const F_t a = F_read_operand(operand, mode);
  const bool is_invalid = F_sign(a) & !F_is_zero(a) & !F_is_nan(a);
  return F_unless_special(F_pack(F_root(F_unpack(a)), mode), F_is_nan(a) | is_invalid, F_is_inf(a), false,
                          F_invalid_flag(is_invalid, a, a));
}
