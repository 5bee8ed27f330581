// The derivative along one side, smoothed along the other. Slopes has CHANNELS of Slope.

Slopes slopes(const Pixel frame[SIDE][SIDE], bool is_across) {
#if SIDE == 3
  const int smoothing[] = {1, 2, 1}, difference[] = {-1, 0, 1};
#else
  const int smoothing[] = {1, 4, 6, 4, 1}, difference[] = {-1, -2, 0, 2, 1};
#endif
  Slopes result;
  EACH_CHANNEL {
    Slope sum = 0;
    UNROLLED for (int i = 0; i < SIDE * SIDE; ++i) {
      const int x = i % SIDE, y = i / SIDE;
      const int weight = is_across ? difference[x] * smoothing[y] : smoothing[x] * difference[y];
      if (weight != 0) sum += weight * frame[y][x].c[k];
    }
    result.c[k] = IS_FLOAT ? to_sample(sum) : sum;
  }
  return result;
}

Slopes across(const Pixel frame[SIDE][SIDE]) { return slopes(frame, true); }
Slopes down(const Pixel frame[SIDE][SIDE]) { return slopes(frame, false); }
