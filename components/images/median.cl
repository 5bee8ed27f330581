// The median of a square of SIDE. Outside the frame stand its nearest pixels.
#define COUNT (SIDE * SIDE)

#if SIDE <= 5
/// Of any half of the values and two more, neither the least nor the greatest is the median. So both are dropped, and
/// one more value is taken in, until one is left.
Pixel median_of_few(const Pixel frame[SIDE][SIDE]) {
  Pixel result;
  EACH_CHANNEL {
    Sample v[COUNT];
    UNROLLED for (int i = 0; i < COUNT; ++i) v[i] = frame[i / SIDE][i % SIDE].c[k];
#define ORDER(a, b)                        \
  {                                        \
    const Sample low = lesser(v[a], v[b]); \
    v[b] = greater(v[a], v[b]);            \
    v[a] = low;                            \
  }
    const int last = COUNT / 2 + 1;
    UNROLLED for (int first = 0; first < COUNT / 2; ++first) {
      // Pairing off leaves the least in the lower half, and the greatest in the upper. The loops have fixed bounds so
      // that they unroll.
      const int held = last - first + 1;
      UNROLLED for (int i = 0; i < last; ++i) if (i < held / 2) ORDER(first + i, last - i)
          UNROLLED for (int i = 1; i < last; ++i) if (i < (held + 1) / 2) ORDER(first, first + i)
              UNROLLED for (int i = 1; i < last; ++i) if (i < (held + 1) / 2)
                  ORDER(last - i, last) if (last + first + 1 < COUNT) v[last] = v[last + first + 1];
    }
    result.c[k] = v[COUNT / 2];
  }
  return result;
}
#else
/// For bytes: finds its bits from the highest, by counting the values that reach each candidate.
Pixel median_of_many(global const Pixel* frame, int x, int y, int width, int height) {
  const int left = x - SIDE / 2;
  const bool is_inside = left >= 0 && left + SIDE <= width;
  Pixel result = {{0}};
  for (int k = 0; k < CHANNELS; ++k) {
    // Whole vectors of values. The zeros that fill the last reach no candidate.
    uchar values[(COUNT + 31) / 32 * 32];
    for (int i = COUNT; i < sizeof values; ++i) values[i] = 0;
    for (int j = 0; j < SIDE; ++j) {
      global const Pixel* row = frame + within(y + j - SIDE / 2, 0, height - 1) * width;
      if (is_inside) {
        for (long i = 0; i < SIDE; ++i) values[j * SIDE + i] = row[left + i].c[k];
      } else {
        for (int i = 0; i < SIDE; ++i) values[j * SIDE + i] = row[within(left + i, 0, width - 1)].c[k];
      }
    }
    for (int bit = 128; bit != 0; bit >>= 1) {
      const uchar candidate = result.c[k] | bit;
      ushort reaching = 0;
      for (int i = 0; i < sizeof values; ++i) reaching += values[i] >= candidate;
      if (reaching > COUNT / 2) result.c[k] = candidate;
    }
  }
  return result;
}
#endif
