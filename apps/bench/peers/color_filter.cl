// Hue and saturation in OpenCV's 8-bit units, to the bit: each is a product with a rounded reciprocal that has 12
// fraction bits. Needs pixels.cl.

/// numerator / divisor, rounded to nearest, for divisors up to 255. The quotient is at least 4 ulps from a tie for
/// the numerators here, and OpenCL's division errs by 3 at most, so every device finds the same integer.
int16 rounded_quotient(float numerator, uchar16 divisor) {
  return convert_int16(numerator / convert_float16(max(divisor, (uchar16)1)) + 0.5f);
}

/// Whether a number with 12 fraction bits rounds to `low` or `high` or between them.
INLINE int16 rounds_into(int16 number, int low, int high) {
  return as_uint16(number - ((low << 12) - 2048)) < (uint)((high + 1 - low) << 12);
}

/// One work-item tests 16 pixels of a row. Each range is closed, and a hue range that runs backwards wraps.
kernel void filter(global const uchar* frame, global uchar* mask, uint width, uint height, int blue_first, int2 hues,
                   int2 saturations, int2 values) {
  const uint x = get_global_id(0) * 16;
  const uint y = get_global_id(1);
  if (x >= width || y >= height) return;

  const uint at = y * width + x;
  const Planes planes = load_planes(frame + 3 * at, width * height - at);
  const uchar16 red = blue_first ? planes.third : planes.first;
  const uchar16 green = planes.second;
  const uchar16 blue = blue_first ? planes.first : planes.third;

  const uchar16 value = max(max(red, green), blue);
  const uchar16 chroma = value - min(min(red, green), blue);
  const short16 r = convert_short16(red), g = convert_short16(green), b = convert_short16(blue);
  const short16 v = convert_short16(value), c = convert_short16(chroma);
  const short16 sixths = v == r ? g - b : v == g ? b - r + (c << (short)1) : r - g + (c << (short)2);

  const int16 saturation = convert_int16(chroma) * rounded_quotient(255 << 12, value);
  const int16 turn = convert_int16(sixths) * rounded_quotient(30 << 12, chroma);
  const int16 hue = turn < -2048 ? turn + (180 << 12) : turn;

  // A range that wraps is all that lies outside the gap between its ends.
  const int16 in_hues = hues.x <= hues.y ? rounds_into(hue, hues.x, hues.y) : ~rounds_into(hue, hues.y + 1, hues.x - 1);
  const char16 inside = convert_char16(in_hues & rounds_into(saturation, saturations.x, saturations.y)) &
                        (value >= (uchar)values.x) & (value <= (uchar)values.y);
  store_up_to(as_uchar16(inside), width - x, mask + at);
}
