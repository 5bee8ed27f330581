// `level` is of the samples' own type, so that the comparison is no wider than they are.
Mask threshold(Pixel frame, Level level, uchar is_below_all) {
  Mask result;
  EACH_CHANNEL result.c[k] = (frame.c[k] > level) | (is_below_all != 0) ? 255 : 0;
  return result;
}
