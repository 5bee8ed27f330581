// Sixteen pixels at a time: the width at which CPU drivers use their vector units, and which costs a GPU nothing.

#define INLINE static inline __attribute__((always_inline))

/// Sixteen bytes at any address. PoCL moves this in one instruction, where vload16 takes dozens.
typedef struct __attribute__((packed)) {
  uchar16 bytes;
} Unaligned;

INLINE uchar16 load16(global const uchar* from) { return ((global const Unaligned*)from)->bytes; }
INLINE void store16(uchar16 bytes, global uchar* to) { ((global Unaligned*)to)->bytes = bytes; }

typedef struct {
  uchar16 first, second, third;
} Planes;

/// Stores the first `count` bytes of `bytes`, or all 16.
INLINE void store_up_to(uchar16 bytes, uint count, global uchar* to) {
  if (count >= 16) {
    store16(bytes, to);
    return;
  }
  uchar lanes[16];
  vstore16(bytes, 0, lanes);
  for (uint i = 0; i < count; ++i) to[i] = lanes[i];
}

/// Splits 16 three-channel pixels by channel. Only `available` pixels are read; the last stands in for the rest.
INLINE Planes load_planes(global const uchar* from, uint available) {
  uchar16 a, b, c;
  if (available >= 16) {
    a = load16(from);
    b = load16(from + 16);
    c = load16(from + 32);
  } else {
    uchar bytes[48];
    for (uint i = 0; i < 48; ++i) bytes[i] = i < 3 * available ? from[i] : bytes[i - 3];
    a = vload16(0, bytes);
    b = vload16(1, bytes);
    c = vload16(2, bytes);
  }
  const Planes planes = {(uchar16)(a.s0369, a.scf, b.s258b, b.se, c.s147a, c.sd),
                         (uchar16)(a.s147a, a.sd, b.s0369, b.scf, c.s258b, c.se),
                         (uchar16)(a.s258b, a.se, b.s147a, b.sd, c.s0369, c.scf)};
  return planes;
}
