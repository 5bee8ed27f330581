// The random bits. Their layout is a stored format, set out in docs/constraints.md.

#define INLINE static inline __attribute__((always_inline))
// A call halves the time to build a long program, but costs a GPU registers.
#if ON_CPU || !QUICK_PAIRS
#define OUT_OF_LINE static __attribute__((noinline))
#else
#define OUT_OF_LINE static
#endif

#define TILE 256  // Part of the stream: samples i and i + TILE / 2 of a tile share their Philox blocks

typedef struct {
  ulong seed;
  ulong pair;
  uint second;  // Which of the pair this sample is
  uint attempt;
  uint redraws;  // How often an attempt may draw one value again
  uint sure;     // A `quick` draw has no loop. Where it would need one, it clears this
#if WATCHES
  uchar seen[WATCHES];  // One more than what each watched slot drew, counted from its lowest
#endif
} stream_t;

INLINE stream_t stream_of(ulong seed, ulong tile, uint place) {
  const stream_t stream = {seed, tile * (TILE / 2) | place % (TILE / 2), place / (TILE / 2), 0, 0, true};
  return stream;
}

// Mesa's llvmpipe silently ends every loop of a work-item that has made about 65,535 rounds.
static bool loops_are_cut(uint any) {
  int rounds = 0;
  for (uint rest = any | 64; rest > 1; rest /= 3) ++rounds;
  return rounds < 3;
}

// An address is the upper half of a Philox counter. Every number here is part of the stream.
#define NEXT_ROUND 0x10000
#define ADDRESS(attempt, unit) ((ulong)(attempt) << 32 | (uint)(unit))
#define MAX_REDRAWS 31u
#define VALUE_BITS(slot, redraw) ADDRESS(s->attempt, 8 * (slot) + (redraw)*2048u * NEXT_ROUND)
#define DIST_BITS(slot) ADDRESS(0, 8 * (slot) + 4)
#define INSIDE_BITS(slot) ADDRESS(s->attempt & ~63u, 8 * (slot) + 4)

// A processor's vectoriser does best with a long product, and NVIDIA's compiler with mul_hi.
#if ON_CPU
#define HIGH_PRODUCT(a, b) (uint)((ulong)(a) * (b) >> 32)
#define LOW_PRODUCT(a, b) (uint)((ulong)(a) * (b))
#else
#define HIGH_PRODUCT(a, b) mul_hi(a, b)
#define LOW_PRODUCT(a, b) ((a) * (b))
#endif

// Random123's own Philox assigns to its struct parameters, which Mesa's rusticl gets wrong. The tests compare the two.
#define PHILOX_ROUND(round)                                                                    \
  {                                                                                            \
    const uint left = c0, right = c2;                                                          \
    c0 = HIGH_PRODUCT(0xCD9E8D57u, right) ^ c1 ^ ((uint)s->seed + round * 0x9E3779B9u);        \
    c1 = LOW_PRODUCT(0xCD9E8D57u, right);                                                      \
    c2 = HIGH_PRODUCT(0xD2511F53u, left) ^ c3 ^ ((uint)(s->seed >> 32) + round * 0xBB67AE85u); \
    c3 = LOW_PRODUCT(0xD2511F53u, left);                                                       \
  }

// The sample's half of a Philox4x32-10 block.
INLINE ulong random_unit(const stream_t* s, ulong address) {
  uint c0 = (uint)s->pair, c1 = (uint)(s->pair >> 32), c2 = (uint)address, c3 = (uint)(address >> 32);
  // clang-format off
  PHILOX_ROUND(0u) PHILOX_ROUND(1u) PHILOX_ROUND(2u) PHILOX_ROUND(3u) PHILOX_ROUND(4u)
  PHILOX_ROUND(5u) PHILOX_ROUND(6u) PHILOX_ROUND(7u) PHILOX_ROUND(8u) PHILOX_ROUND(9u)
  return s->second ? (ulong)c2 << 32 | c3 : (ulong)c0 << 32 | c1;
  // clang-format on
}

// Two words of random bits.
INLINE void u32_random(const stream_t* s, ulong address, u32* upper, u32* lower) {
  const ulong unit = random_unit(s, address);
  *upper = (uint)(unit >> 32);
  *lower = (uint)unit;
}

INLINE void u64_random(const stream_t* s, ulong address, u64* upper, u64* lower) {
  *upper = random_unit(s, address);
  *lower = random_unit(s, address + 1);
}

INLINE void u128_random(const stream_t* s, ulong address, u128* upper, u128* lower) {
  *upper = u128_make(random_unit(s, address), random_unit(s, address + 1));
  *lower = u128_make(random_unit(s, address + 2), random_unit(s, address + 3));
}
