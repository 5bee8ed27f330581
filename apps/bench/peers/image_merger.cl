// A frame is treated as rows of bytes, in which a channel's neighbours lie `channels` bytes away.
// Needs pixels.cl. One work-item makes 16 bytes of each of kRows rows, and reads each input row once.
enum { kRows = 4 };

INLINE ushort16 sum_at(global const uchar* a, global const uchar* b, size_t at) {
  return convert_ushort16(load16(a + at)) + convert_ushort16(load16(b + at));
}

/// The same for the few places where 16 bytes would reach outside the frame. The lanes outside are never used.
ushort16 clamped_sum_at(global const uchar* a, global const uchar* b, int at, int size) {
  ushort sums[16];
  for (int lane = 0; lane < 16; ++lane) {
    const int i = clamp(at + lane, 0, size - 1);
    sums[lane] = a[i] + b[i];
  }
  return vload16(0, sums);
}

/// Weighs a+b by [1 2 1] along a row. Lanes set in `no_left` or `no_right` are at its end, and repeat themselves.
INLINE ushort16 weigh_row(global const uchar* a, global const uchar* b, int at, int channels, int size, short16 no_left,
                          short16 no_right) {
  ushort16 left, middle, right;
  if (at >= channels && at + channels + 16 <= size) {
    left = sum_at(a, b, at - channels);
    middle = sum_at(a, b, at);
    right = sum_at(a, b, at + channels);
  } else {
    left = clamped_sum_at(a, b, at - channels, size);
    middle = clamped_sum_at(a, b, at, size);
    right = clamped_sum_at(a, b, at + channels, size);
  }
  return (no_left ? middle : left) + middle + middle + (no_right ? middle : right);
}

INLINE ushort16 weigh_inner_row(global const uchar* a, global const uchar* b, size_t at, size_t channels) {
  const ushort16 middle = sum_at(a, b, at);
  return sum_at(a, b, at - channels) + middle + middle + sum_at(a, b, at + channels);
}

INLINE uchar16 weigh_column(ushort16 above, ushort16 level, ushort16 below) {
  return convert_uchar16((above + level + level + below + (ushort)16) >> (ushort)5);
}

/// A block that touches no edge of the frame, so needs no checks.
INLINE void merge_inner(global const uchar* a, global const uchar* b, global uchar* frame, size_t at, size_t row_bytes,
                        size_t channels) {
  ushort16 above = weigh_inner_row(a, b, at - row_bytes, channels);
  ushort16 level = weigh_inner_row(a, b, at, channels);
#pragma unroll
  for (int row = 0; row < kRows; ++row, at += row_bytes) {
    const ushort16 below = weigh_inner_row(a, b, at + row_bytes, channels);
    store16(weigh_column(above, level, below), frame + at);
    above = level;
    level = below;
  }
}

void merge_edge(global const uchar* a, global const uchar* b, global uchar* frame, int x, int top, int row_bytes,
                int height, int channels) {
  const int size = row_bytes * height;
  const short16 lane = (short16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const short16 no_left = lane < (short)max(channels - x, 0);
  const short16 no_right = lane >= (short)min(row_bytes - channels - x, 16);

  ushort16 above = 0, level = 0;
  for (int y = top - 1; y <= min(top + kRows, height); ++y) {
    const ushort16 below = weigh_row(a, b, clamp(y, 0, height - 1) * row_bytes + x, channels, size, no_left, no_right);
    if (y > top) store_up_to(weigh_column(above, level, below), row_bytes - x, frame + (y - 1) * row_bytes + x);
    above = level;
    level = below;
  }
}

kernel void merge(global const uchar* a, global const uchar* b, global uchar* frame, int row_bytes, int height,
                  int channels) {
  const int x = get_global_id(0) * 16;
  const int top = get_global_id(1) * kRows;
  if (x > 0 && x + 16 + channels <= row_bytes && top > 0 && top + kRows < height) {
    merge_inner(a, b, frame, top * row_bytes + x, row_bytes, channels);
  } else if (x < row_bytes && top < height) {
    merge_edge(a, b, frame, x, top, row_bytes, height, channels);
  }
}
