// BT.601 with the limited range, in OpenCV's fixed point. A Pair is a pixel's luma, at LUMA, and one of the two chroma
// values that it shares with its neighbour: the even pixel has U if U_FIRST. Planar frames are read as pairs too.

Pair from_semi_planar(global const uchar* frame, long x, long y, long width, long height) {
  return (Pair){{frame[y * width + x], frame[(height + y / 2) * width + x]}};
}

Pair from_planar(global const uchar* frame, int x, int y, int width, int height) {
  const int plane = width * height + (x & 1) * (width * height / 4);
  return (Pair){{frame[y * width + x], frame[plane + y / 2 * (width / 2) + (x >> 1)]}};
}

Luma luma_of_plane(global const uchar* frame, long x, long y, long width) { return (Luma){{frame[y * width + x]}}; }

Luma luma_of_pair(Pair frame) { return (Luma){{frame.c[LUMA]}}; }

uchar rounded_byte(int value) { return within((value + (1 << 19)) >> 20, 0, 255); }

Rgb rgb_of_pairs(const Pair frame[1][3], uchar x) {
  const uchar before = frame[0][0].c[1 - LUMA], own = frame[0][1].c[1 - LUMA], after = frame[0][2].c[1 - LUMA];
  const uchar first = x & 1 ? before : own, second = x & 1 ? own : after;
  const int u = (U_FIRST ? first : second) - 128, v = (U_FIRST ? second : first) - 128;
  const int luma = within(frame[0][1].c[LUMA] - 16, 0, 255) * 1220542;
  return (Rgb){{rounded_byte(luma + 1673527 * v), rounded_byte(luma - 852492 * v - 409993 * u),
                rounded_byte(luma + 2116026 * u)}};
}
