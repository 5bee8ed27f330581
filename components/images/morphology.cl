// The least or the greatest of a square of SIZE, along rows and then down. SIDE is the odd size that holds it.

#define EXTREME(pick, at)                                                         \
  Pixel result;                                                                   \
  EACH_CHANNEL {                                                                  \
    int i = 0;                                                                    \
    result.c[k] = at.c[k];                                                        \
    UNROLLED for (i = 1; i < SIZE; ++i) result.c[k] = pick(result.c[k], at.c[k]); \
  }                                                                               \
  return result

Pixel erode_along(const Pixel frame[1][SIDE]) { EXTREME(lesser, frame[0][i]); }
Pixel erode_down(const Pixel frame[SIDE][1]) { EXTREME(lesser, frame[i][0]); }
Pixel dilate_along(const Pixel frame[1][SIDE]) { EXTREME(greater, frame[0][i]); }
Pixel dilate_down(const Pixel frame[SIDE][1]) { EXTREME(greater, frame[i][0]); }
