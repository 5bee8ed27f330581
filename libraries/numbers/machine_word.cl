// The word functions for a type that the device has. W_ stands for u32_ or u64_, of W_BITS bits.

static inline W_t W_from(ulong x) { return (W_t)x; }
static inline ulong W_low(W_t x) { return x; }
static inline W_t W_select(bool condition, W_t a, W_t b) { return condition ? a : b; }

static inline W_t W_add(W_t a, W_t b) { return a + b; }
static inline W_t W_sub(W_t a, W_t b) { return a - b; }
static inline W_t W_mul(W_t a, W_t b) { return a * b; }
static inline W_t W_mul_high(W_t a, W_t b) { return mul_hi(a, b); }
static inline W_t W_div(W_t a, W_t b) { return a / b; }

static inline W_t W_and(W_t a, W_t b) { return a & b; }
static inline W_t W_or(W_t a, W_t b) { return a | b; }
static inline W_t W_xor(W_t a, W_t b) { return a ^ b; }
static inline W_t W_not(W_t x) { return ~x; }
// OpenCL's own shifts take the count modulo the width.
static inline W_t W_shl(W_t x, int count) { return count < W_BITS ? x << count : 0; }
static inline W_t W_shr(W_t x, int count) { return count < W_BITS ? x >> count : 0; }

static inline bool W_lt(W_t a, W_t b) { return a < b; }
static inline bool W_eq(W_t a, W_t b) { return a == b; }
static inline int W_bit_length(W_t x) { return W_BITS - (int)clz(x); }
