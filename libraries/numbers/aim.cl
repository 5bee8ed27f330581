// Changes the mantissas of operands so that their result has a wanted tail. The names are those of rounded.cl.
// A change may move the result's leading bit, or need a bit that the mantissa lacks, and then it misses.

static inline void F_set_significand(F_t* x, W_t significand) { *x = F_with_mantissa(*x, F_from_word(significand)); }

static inline W_t F_negated_if(bool condition, W_t x) { return W_select(condition, W_neg(x), x); }

// One of `first` to `last`, or `last` if there is none.
static inline int F_pick(int first, int last, ulong random) {
  return first < last ? first + (int)mul_hi((uint)random, (uint)(last - first + 1)) : last;
}

// x, ending in a one and then this many zeros.
static inline W_t F_with_zeros(W_t x, int zeros) { return W_with_low_bits(x, W_bit(zeros), zeros + 1); }

// Newton's method, modulo a power of two that is longer than a significand and its tail.
static inline W_t F_inverse(W_t odd) {
  W_t inverse = odd;
  for (int good = 3; good < F_PRECISION + 4; good *= 2) inverse = W_mul(inverse, W_sub(W_from(2), W_mul(odd, inverse)));
  return inverse;
}

// The same for a square root of a number that is 1 modulo 8, by way of the root's inverse.
static inline W_t F_modular_root(W_t square) {
  W_t inverse = W_from(1);
  for (int good = 3; good < F_PRECISION + 6; good = 2 * good - 2) {
    inverse = W_mul(inverse, W_shr(W_sub(W_from(3), W_mul(square, W_mul(inverse, inverse))), 1));
  }
  return W_mul(square, inverse);
}

// Makes the product of the significands end in the last `count` bits of `wanted`. They share its trailing zeros at
// random, and a modular inverse gives the rest.
static inline void F_aim_product(F_t* a, F_t* b, W_t wanted, int count, ulong random) {
  const W_t x = F_unpack(*a).significand;
  const W_t y = F_unpack(*b).significand;
  if (count <= 0 || W_is_zero(x) || W_is_zero(y)) return;
  const W_t ending = W_and(wanted, W_mask(count));
  const int zeros = W_is_zero(ending) ? count : W_bit_length(W_and(ending, W_neg(ending))) - 1;
  const int x_zeros = F_pick(max(zeros - W_bit_length(y) + 1, 0), min(zeros, W_bit_length(x) - 1), random);
  const W_t first = F_with_zeros(x, x_zeros);
  const W_t second = W_mul(W_shr(ending, x_zeros), F_inverse(W_shr(first, x_zeros)));
  F_set_significand(a, first);
  F_set_significand(b, W_with_low_bits(y, second, count - x_zeros));
}

// The last bits of a sum, counted in the lower of its terms' last places.
typedef struct {
  int count;   // How many are dropped
  W_t wanted;  // What they should be, in two's complement
  int unit;    // The scale of the lowest
} F_ending;

// The low bits of a term in that unit, in two's complement.
static inline W_t F_in_units(F_parts x, int unit) {
  return F_negated_if(x.negative, W_shl(x.significand, x.scale - unit));
}

static inline F_ending F_ending_of_sum(F_parts x, F_parts y, uint tail) {
  const F_parts total = F_sum(x, y, ROUND_NEAREST);
  F_ending ending;
  ending.unit = min(x.scale, y.scale);
  ending.count = F_last_place(F_lead(total)) - ending.unit;
  const W_t size = F_negated_if(total.negative, W_add(F_in_units(x, ending.unit), F_in_units(y, ending.unit)));
  ending.wanted = F_negated_if(total.negative, W_with_tail(size, max(ending.count, 1), tail));
  return ending;
}

// The bits that the significand of `term` needs, beside `other`.
static inline W_t F_needed(F_ending ending, F_parts term, F_parts other) {
  const W_t missing = W_sub(ending.wanted, F_in_units(other, ending.unit));
  return W_shr(F_negated_if(term.negative, missing), term.scale - ending.unit);
}

// How many of its bits lie in the ending.
static inline int F_reach(F_ending ending, F_parts term) { return max(ending.count - (term.scale - ending.unit), 0); }

static inline void F_aim_term(F_t* x, F_parts other, F_ending ending) {
  const F_parts term = F_unpack(*x);
  F_set_significand(x, W_with_low_bits(term.significand, F_needed(ending, term, other), F_reach(ending, term)));
}

static inline void F_aim_add(F_t* a, F_t* b, uint tail, ulong random) {
  const bool a_is_lower = F_scale(*a) < F_scale(*b);
  F_t lower = B_select(a_is_lower, *a, *b);
  F_t higher = B_select(a_is_lower, *b, *a);
  const F_ending ending = F_ending_of_sum(F_unpack(lower), F_unpack(higher), tail);
  F_aim_term(&lower, F_unpack(higher), ending);
  F_aim_term(&higher, F_unpack(lower), ending);
  *a = B_select(a_is_lower, lower, higher);
  *b = B_select(a_is_lower, higher, lower);
}

static inline void F_aim_sub(F_t* a, F_t* b, uint tail, ulong random) {
  F_t negated = F_neg(*b);
  F_aim_add(a, &negated, tail, random);
  *b = F_with_mantissa(*b, negated);
}

// Half of all products, quotients and roots have each of these two tails as they are.
static inline bool F_is_common(uint tail) { return (tail & 3) == 2; }

static inline void F_aim_mul(F_t* a, F_t* b, uint tail, ulong random) {
  const F_parts product = F_product(F_unpack(*a), F_unpack(*b));
  const int dropped = F_last_place(F_lead(product)) - product.scale;
  if (dropped <= 0 || F_is_common(tail)) return;
  // One inverse in three fits. Trying a few factors here is far cheaper than the caller's drawing them again.
  const W_t wanted = W_with_tail(product.significand, dropped, tail);
  const F_t first = *a, second = *b;
  for (int trial = 0; trial < 16; ++trial) {
    *a = F_with_mantissa(first, B_xor(first, B_from(2 * trial)));
    *b = second;
    F_aim_product(a, b, wanted, dropped, random);
    if (F_pack(F_product(F_unpack(*a), F_unpack(*b)), ROUND_NEAREST).tail == tail) return;
  }
}

static inline void F_aim_fma(F_t* a, F_t* b, F_t* c, uint tail, ulong random) {
  const F_parts product = F_product(F_unpack(*a), F_unpack(*b));
  const bool is_plain_product = F_is_zero(*c);
  const F_parts addend =
      F_make_parts(F_sign(*c), F_unpack(*c).significand, is_plain_product ? product.scale : F_scale(*c));
  const F_ending ending = F_ending_of_sum(product, addend, tail);
  // The addend gives the bits that lie below the product. Then the product gives all the others, or only those below
  // the addend if its mantissa reaches up to the guard bit.
  const bool addend_is_lower = addend.scale < product.scale;
  const bool addend_finishes = !is_plain_product & (F_reach(ending, addend) <= F_MANTISSA_BITS);
  if (addend_is_lower) F_aim_term(c, product, ending);
  const int count = addend_finishes ? min(addend.scale - product.scale, ending.count) : F_reach(ending, product);
  const F_parts changed = F_make_parts(addend.negative, F_unpack(*c).significand, addend.scale);
  F_aim_product(a, b, F_needed(ending, product, changed), count, random);
  if (addend_finishes) F_aim_term(c, F_product(F_unpack(*a), F_unpack(*b)), ending);
}

// The number beside x that is `residue` modulo `step`, and as long as x if one is.
static inline W_t F_nearby(W_t x, W_t residue, W_t step) {
  const W_t near = W_add(W_sub(x, W_mod(x, step)), residue);
  const int growth = W_bit_length(near) - W_bit_length(x);
  return W_select(growth == 0, near, W_select(growth > 0, W_sub(near, step), W_add(near, step)));
}

static inline bool F_is_beside_tie(uint tail) { return (tail == TAIL_BELOW_TIE) | (tail == TAIL_ABOVE_TIE); }

static inline void F_aim_div(F_t* a, F_t* b, uint tail, ulong random) {
  const F_parts x = F_unpack(*a);
  const F_parts y = F_unpack(*b);
  // In its last places, or in halves of them for a tie and its neighbours, the quotient is x * 2^shift / y.
  const int shift = x.scale - y.scale - F_last_place_of_quotient(x, y) + (F_is_beside_tie(tail) | (tail == TAIL_TIE));
  if (shift < 0 || W_is_zero(y.significand) || F_is_common(tail)) return;
  W_t divisor, residue, step;
  if ((tail & 3) == 0) {
    // A short divisor leaves room for a short quotient, which is odd for a tie.
    const int zeros = F_pick(tail == TAIL_TIE ? shift : 0, W_bit_length(y.significand) - 1, random);
    divisor = F_with_zeros(y.significand, zeros);
    const W_t factor = W_shr(divisor, min(zeros, shift));
    residue = W_select(tail == TAIL_TIE, factor, W_from(0));
    step = W_add(factor, residue);
  } else {
    // x * 2^shift = quotient * divisor + remainder, for a remainder of 1 or -1.
    const W_t remainder = F_negated_if((tail & 3) == 3, W_from(1));
    divisor = W_or(y.significand, W_from(1));
    const W_t quotient = W_and(W_neg(W_mul(remainder, F_inverse(divisor))), W_mask(shift));
    residue = W_shr(W_add(W_mul(quotient, divisor), remainder), shift);
    step = divisor;
  }
  F_set_significand(a, F_nearby(x.significand, residue, step));
  F_set_significand(b, divisor);
}

static inline void F_aim_sqrt(F_t* a, uint tail, ulong random) {
  if (tail == TAIL_TIE || F_is_common(tail)) return;
  const F_parts x = F_unpack(*a);
  // In its last places, or in halves of them beside a tie, the root is that of x * 2^shift.
  const int halves = F_is_beside_tie(tail);
  const int shift = x.scale - 2 * (F_last_place(F_lead(x) >> 1) - halves);
  const W_t root = W_shr(F_root(x).significand, TAIL_BITS - halves);
  W_t roots[2], remainder;
  if (tail == TAIL_EXACT) {
    const int zeros = (shift + 1) / 2;
    remainder = W_from(0);
    roots[0] = W_with_low_bits(root, W_from(0), zeros);
    roots[1] = W_add(roots[0], W_bit(zeros));
  } else {
    // x * 2^shift = root^2 + remainder, and an odd square is 1 modulo 8. Short remainders come as often as long ones.
    const int length = F_pick(0, max(F_ROOT_SLACK_BITS + 2 * halves - 3, 0), random);
    const W_t eights = W_shl(W_and(W_from(random >> 32), W_mask(length)), 3);
    remainder = W_select((tail & 3) == 1, W_add(eights, W_from(7)), W_not(eights));
    const W_t ending = F_negated_if(random & 1, F_modular_root(W_neg(remainder)));
    roots[0] = W_with_low_bits(root, ending, shift - 1);
    roots[1] = W_with_low_bits(root, W_neg(ending), shift - 1);
  }
  const W_t first = W_shr(W_add(W_mul(roots[0], roots[0]), remainder), shift);
  const W_t second = W_shr(W_add(W_mul(roots[1], roots[1]), remainder), shift);
  F_set_significand(a, W_select(W_bit_length(first) == W_bit_length(x.significand), first, second));
}
