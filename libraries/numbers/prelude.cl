// The types and constants that the rest of the number library rests on.
// No function assigns to a struct parameter: Mesa's rusticl lets that change the caller's copy.
#pragma OPENCL FP_CONTRACT OFF
#if NATIVE_F64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#define ROUND_NEAREST 0
#define ROUND_UP 1
#define ROUND_DOWN 2
#define ROUNDS_AWAY(rounding, negative) ((rounding) == ((negative) ? ROUND_DOWN : ROUND_UP))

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
