// Hue, saturation and value in OpenCV's 8-bit units, where a turn of hue is 180.

/// numerator / divisor, rounded to nearest, for divisors up to 255. The quotient is at least 4 ulps from a tie for
/// the numerators here, and OpenCL's division errs by 3 at most, so every device finds the same integer.
int reciprocal(float numerator, uchar divisor) { return (int)(numerator / max(divisor, (uchar)1) + 0.5f); }

Bytes hsv_of_rgb(Bytes frame) {
  const uchar r = frame.c[0], g = frame.c[1], b = frame.c[2];
  const uchar high = max(max(r, g), b), chroma = high - min(min(r, g), b);
  const short sixths = high == r ? g - b : high == g ? b - r + 2 * chroma : r - g + 4 * chroma;
  const int hue = (sixths * reciprocal(30 << 12, chroma) + 2048) >> 12;
  return (Bytes){{hue < 0 ? hue + 180 : hue, (chroma * reciprocal(255 << 12, high) + 2048) >> 12, high}};
}

/// The channel that is at its brightest around the hue `peak`.
uchar channel_of_hsv(Bytes hsv, short peak) {
  const short hue = hsv.c[0] < 180 ? hsv.c[0] : hsv.c[0] - 180, apart = hue < peak ? peak - hue : hue - peak;
  const int fading = within((apart < 90 ? apart : 180 - apart) - 30, 0, 30);
  return (int)((hsv.c[2] * (255 * 30 - hsv.c[1] * fading)) * (1.0f / (255 * 30)) + 0.5f);
}

Bytes rgb_of_hsv(Bytes frame) {
  return (Bytes){{channel_of_hsv(frame, 0), channel_of_hsv(frame, 60), channel_of_hsv(frame, 120)}};
}
