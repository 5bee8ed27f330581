// Pixels are moved and not looked at, so they may be of any type.

/// Word by word, which is vectorised where the copy of a struct is not.
Pixel pixel_at(global const Pixel* frame, long at) {
  Pixel result;
  _Pragma("unroll") for (int k = 0; k < sizeof result / sizeof result.c[0]; ++k) result.c[k] = frame[at].c[k];
  return result;
}

Pixel crop(global const Pixel* frame, long frame_width, long x, long y, int4 box) {
  return pixel_at(frame, (box.y + y) * frame_width + box.x + x);
}

/// The result's x and y may swap, and then each may count from the frame's far side.
Pixel reorient(global const Pixel* frame, long frame_width, long frame_height, long x, long y) {
  const long across = SWAPS ? y : x, down = SWAPS ? x : y;
  return pixel_at(frame, (FROM_BOTTOM ? frame_height - 1 - down : down) * frame_width +
                             (FROM_RIGHT ? frame_width - 1 - across : across));
}
