// A Color has FROM_CHANNELS, with red at FROM_RED. Arranged has the result's channels, with red at TO_RED, and still
// the input's samples. Sample and CHANNELS are the result's.

/// BT.601's weights, with 15 fraction bits for integers as in OpenCV.
Arranged to_gray(Color frame) {
#if FROM_CHANNELS < 3
  return (Arranged){{frame.c[0]}};
#elif FROM_FLOAT
  return (Arranged){{frame.c[FROM_RED] * 0.299f + frame.c[1] * 0.587f + frame.c[2 - FROM_RED] * 0.114f}};
#else
  return (Arranged){{(frame.c[FROM_RED] * 9798 + frame.c[1] * 19235 + frame.c[2 - FROM_RED] * 3735 + 16384) >> 15}};
#endif
}

Arranged to_color(Color frame) {
  Arranged result;
  EACH_CHANNEL {
    const int from = FROM_CHANNELS == 1 ? 0 : k < 3 && FROM_RED != TO_RED ? 2 - k : k;
    result.c[k] = k == 3 && FROM_CHANNELS < 4 ? 0 : frame.c[from];
  }
  return result;
}

/// An alpha channel that the input lacks is opaque.
Result make_opaque(Result frame) {
  frame.c[CHANNELS - 1] = IS_FLOAT ? 1 : GREATEST;
  return frame;
}

Result scale_samples(Arranged frame, float scale, float offset) {
  Result result;
  EACH_CHANNEL result.c[k] = to_sample(frame.c[k] * scale + offset);
  return result;
}

Result keep_samples(Arranged frame) {
  Result result;
  EACH_CHANNEL result.c[k] = FROM_FLOAT || IS_FLOAT ? to_sample(frame.c[k]) : within(frame.c[k], LEAST, GREATEST);
  return result;
}
