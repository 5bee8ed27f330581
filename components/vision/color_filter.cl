// Hue and saturation in OpenCV's 8-bit units, to the bit: each is a product with a rounded reciprocal that has 12
// fraction bits. PIXEL is rgb8 or bgr8.

/// numerator / divisor, rounded to nearest, for divisors up to 255. The quotient is at least 4 ulps from a tie for
/// the numerators here, and OpenCL's division errs by 3 at most, so every device finds the same integer.
int rounded_quotient(float numerator, uchar divisor) { return (int)(numerator / max(divisor, (uchar)1) + 0.5f); }

/// Whether a number with 12 fraction bits rounds to `low` or `high` or between them.
bool rounds_into(int number, int low, int high) {
  return (uint)(number - ((low << 12) - 2048)) < (uint)((high + 1 - low) << 12);
}

/// Each range is closed, and a hue range that runs backwards wraps.
gray8 filter(PIXEL frame, int2 hue, int2 saturation, int2 value) {
  const uchar r = frame.r, g = frame.g, b = frame.b;
  const uchar high = max(max(r, g), b), chroma = high - min(min(r, g), b);
  const short sixths = high == r ? g - b : high == g ? b - r + 2 * chroma : r - g + 4 * chroma;
  const int turn = sixths * rounded_quotient(30 << 12, chroma);
  const int own_hue = turn < -2048 ? turn + (180 << 12) : turn;
  const int own_saturation = chroma * rounded_quotient(255 << 12, high);

  // A range that wraps is all that lies outside the gap between its ends.
  const bool wraps = hue.x > hue.y;
  const bool has_hue = rounds_into(own_hue, wraps ? hue.y + 1 : hue.x, wraps ? hue.x - 1 : hue.y) != wraps;
  const bool has_value = (high >= (uchar)value.x) & (high <= (uchar)value.y);
  return has_hue & has_value & rounds_into(own_saturation, saturation.x, saturation.y) ? 255 : 0;
}
