// A filter that is applied along rows and then down. Its SIDE WEIGHTS add up to TOTAL. A sum along a row is a RowSum,
// and a whole one a Sum. Unsigned samples are rounded once, upwards from a tie.

Row weigh_along(const Pixel frame[1][SIDE]) {
  const RowSum weights[] = {WEIGHTS};
  Row result = {{0}};
  UNROLLED for (int i = 0; i < SIDE; ++i) {
    EACH_CHANNEL result.c[k] += weights[i] != 0 ? weights[i] * frame[0][i].c[k] : 0;
  }
  return result;
}

Pixel weigh_down(const Row column[SIDE][1]) {
  const Sum weights[] = {WEIGHTS};
  Pixel result;
  EACH_CHANNEL {
    Sum sum = 0;
    UNROLLED for (int i = 0; i < SIDE; ++i) sum += weights[i] != 0 ? weights[i] * column[i][0].c[k] : 0;
#if IS_FLOAT || LEAST < 0
    result.c[k] = to_sample(sum);
#else
    result.c[k] = (Sum)(sum + (Sum)TOTAL * TOTAL / 2) / (Sum)((Sum)TOTAL * TOTAL);
#endif
  }
  return result;
}
