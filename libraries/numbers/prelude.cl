// The types and constants that the rest of the number library rests on.
// No function assigns to a struct parameter: Mesa's rusticl lets that change the caller's copy.
#pragma OPENCL FP_CONTRACT OFF
#if NATIVE_F64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

// Always inlined, so that a caller with a fixed mode, or with no use for flags, does not pay for them.
#define FOLDED __attribute__((always_inline)) static inline

// Modes, flags and tails are those of rounded.hpp.
#define ROUND_NEAREST 0
#define ROUND_TOWARD_ZERO 1
#define ROUND_DOWN 2
#define ROUND_UP 3
#define ROUND_NEAREST_AWAY 4
#define MODE_ROUNDING 7
#define MODE_TINY_BEFORE 8
#define MODE_FLUSH_TO_ZERO 16
#define MODE_DENORMALS_ARE_ZERO 32

#define FLAG_INEXACT 1u
#define FLAG_UNDERFLOW 2u
#define FLAG_OVERFLOW 4u
#define FLAG_DIVIDE_BY_ZERO 8u
#define FLAG_INVALID 16u

#define TAIL_BITS 3
#define TAIL_EXACT 0u
#define TAIL_LEAST 1u
#define TAIL_BELOW_TIE 3u
#define TAIL_TIE 4u
#define TAIL_ABOVE_TIE 5u
#define TAIL_MOST 7u

// Whether a magnitude goes up to the next. `last_bits` ends with its last bit and then its tail.
static inline bool rounds_away(uint last_bits, bool negative, int mode) {
  const int rounding = mode & MODE_ROUNDING;
  const uint tail = last_bits & TAIL_MOST;
  const bool is_directed = (rounding >= ROUND_TOWARD_ZERO) & (rounding <= ROUND_UP);
  const bool tie_goes_away = (rounding == ROUND_NEAREST_AWAY) | ((last_bits >> TAIL_BITS & 1) != 0);
  return is_directed ? (rounding == (negative ? ROUND_DOWN : ROUND_UP)) & (tail != TAIL_EXACT)
                     : tail + tie_goes_away > TAIL_TIE;
}

typedef uint u32, u32_t;
typedef ulong u64, u64_t;
typedef struct {
  u64 lo, hi;
} u128, u128_t;
typedef struct {
  u128 lo, hi;
} u256, u256_t;

#define u32_BITS 32
#define u64_BITS 64
#define u128_BITS 128
#define u256_BITS 256
