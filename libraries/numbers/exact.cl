// Numbers outside any format: the meeting point for conversions and mixed comparisons.

// Words change width by way of u128. Compilers fold the unused half away.
static inline u128 u32_to_u128(u32 x) { return u128_from(x); }
static inline u128 u64_to_u128(u64 x) { return u128_from(x); }
static inline u128 u128_to_u128(u128 x) { return x; }
static inline u128 u256_to_u128(u256 x) { return x.lo; }
static inline u32 u32_from_u128(u128 x) { return (u32)x.lo; }
static inline u64 u64_from_u128(u128 x) { return x.lo; }
static inline u128 u128_from_u128(u128 x) { return x; }
static inline u256 u256_from_u128(u128 x) { return u256_make(u128_from(0), x); }
static inline u128 u128_from_long(long n) { return u128_make(n < 0 ? ULONG_MAX : 0, (ulong)n); }

// Zero, infinity and NaN have exponents of their own, so that sizes compare by exponent and then by significand.
#define EXPONENT_OF_ZERO (-(1 << 20))
#define EXPONENT_OF_INFINITY (1 << 20)
#define EXPONENT_OF_NAN (1 << 21)

typedef struct {
  u128 significand;  // The leading bit is bit 127. Zero unless the number is finite.
  int exponent;      // Of the leading bit.
  int negative;
} exact_t;

static inline exact_t exact_make(bool negative, int exponent, u128 significand) {
  exact_t x;
  x.significand = significand;
  x.exponent = exponent;
  x.negative = negative;
  return x;
}

// `magnitude` times two to the `scale`.
static inline exact_t exact_scaled(bool negative, u128 magnitude, int scale) {
  const int length = u128_bit_length(magnitude);
  return exact_make(negative, length == 0 ? EXPONENT_OF_ZERO : scale + length - 1, u128_shl(magnitude, 128 - length));
}

static inline exact_t exact_from_u128(u128 magnitude, bool negative) {
  return exact_scaled(negative & !u128_is_zero(magnitude), magnitude, 0);
}

static inline exact_t exact_from_i128(u128 n) {
  return exact_scaled(u128_is_negative(n), u128_select(u128_is_negative(n), u128_neg(n), n), 0);
}

static inline exact_t exact_from_ulong(ulong n) {
  const int length = u64_bit_length(n);
  return exact_make(false, length == 0 ? EXPONENT_OF_ZERO : length - 1, u128_make(u64_shl(n, 64 - length), 0));
}

static inline exact_t exact_from_long(long n) {
  exact_t x = exact_from_ulong(n < 0 ? -(ulong)n : (ulong)n);
  x.negative = n < 0;
  return x;
}

static inline bool exact_is_smaller(exact_t a, exact_t b) {
  return (a.exponent < b.exponent) | ((a.exponent == b.exponent) & u128_lt(a.significand, b.significand));
}

static inline bool exact_are_ordered(exact_t a, exact_t b) {
  return (a.exponent != EXPONENT_OF_NAN) & (b.exponent != EXPONENT_OF_NAN);
}

static inline bool exact_lt(exact_t a, exact_t b) {
  const bool both_zero = (a.exponent == EXPONENT_OF_ZERO) & (b.exponent == EXPONENT_OF_ZERO);
  const bool below = a.negative ? !b.negative | exact_is_smaller(b, a) : !b.negative & exact_is_smaller(a, b);
  return exact_are_ordered(a, b) & !both_zero & below;
}

static inline bool exact_le(exact_t a, exact_t b) { return exact_are_ordered(a, b) & !exact_lt(b, a); }
static inline bool exact_eq(exact_t a, exact_t b) { return exact_le(a, b) & !exact_lt(a, b); }

// Saturates at plus or minus two to the `bits`, less one.
static inline u128 exact_to_integer(exact_t x, int rounding, int bits) {
  const int dropped = 127 - x.exponent;
  u128 size = u128_select(dropped < 2, u128_shr(x.significand, 1),
                          u128_shr_rounded(x.significand, dropped, x.negative, rounding));
  size = u128_select((x.exponent >= bits) | u128_lt(u128_mask(bits), size), u128_mask(bits), size);
  size = u128_select(x.exponent == EXPONENT_OF_NAN, u128_from(0), size);
  return u128_select(x.negative, u128_neg(size), size);
}

static inline u128 exact_to_i128(exact_t x, int rounding) { return exact_to_integer(x, rounding, 127); }
static inline long exact_to_long(exact_t x, int rounding) { return (long)exact_to_integer(x, rounding, 63).lo; }
