// The host has worked out, for each column and each row of the result, which of the frame's it is made from.
// A linear weight has FRACTION_BITS. A sum along a row fits RowSum, and one of four pixels fits Sum.
#define NOT_UNROLLED _Pragma("nounroll")

typedef struct {
  int first, weight;
} LinearTap;
typedef struct {
  int first, last;
  float first_weight, last_weight, reciprocal_of_sum;
} AreaTap;

Pixel nearest(global const Pixel* frame, int frame_width, global const int* columns, global const int* rows, long x,
              long y) {
  return frame[rows[y] * frame_width + columns[x]];
}

Pixel mean_of_four(global const Pixel* upper, global const Pixel* lower, long left, long right, bool ties_to_even) {
  Pixel result;
  EACH_CHANNEL {
    const RowSum sum = upper[left].c[k] + upper[right].c[k] + lower[left].c[k] + lower[right].c[k];
    result.c[k] = IS_FLOAT || ties_to_even ? to_sample(sum * 0.25f) : (int)(sum + 2) >> 2;
  }
  return result;
}

Pixel halve_whole(global const Pixel* frame, long frame_width, long x, long y) {
  return mean_of_four(frame + 2 * y * frame_width, frame + (2 * y + 1) * frame_width, 2 * x, 2 * x + 1, false);
}

/// An odd side may leave its last pixel alone, and OpenCV then rounds in another way.
Pixel halve(global const Pixel* frame, long frame_width, long frame_height, long x, long y, long width, long height) {
  if (2 * width <= frame_width && 2 * height <= frame_height) return halve_whole(frame, frame_width, x, y);
  const bool has_right = 2 * x + 1 < frame_width, has_lower = 2 * y + 1 < frame_height;
  global const Pixel* upper = frame + 2 * y * frame_width;
  return mean_of_four(upper, upper + has_lower * frame_width, 2 * x, 2 * x + has_right, !has_right || !has_lower);
}

Pixel linear(global const Pixel* frame, int frame_width, global const LinearTap* columns, global const LinearTap* rows,
             uchar halves, long x, long y) {
  if (halves) return halve_whole(frame, frame_width, x, y);
  const int one = 1 << FRACTION_BITS, across = columns[x].weight, down = rows[y].weight;
  const uint left = columns[x].first, right = left + (across != 0);
  global const Pixel* upper = frame + rows[y].first * frame_width;
  global const Pixel* lower = upper + (down != 0) * frame_width;
  Pixel result;
  EACH_CHANNEL {
    const RowSum above = (RowSum)upper[left].c[k] * (one - across) + (RowSum)upper[right].c[k] * across;
    const RowSum below = (RowSum)lower[left].c[k] * (one - across) + (RowSum)lower[right].c[k] * across;
#if IS_FLOAT
    result.c[k] = to_sample((above * (one - down) + below * down) * (1.0f / one / one));
#else
    result.c[k] = ((Sum)above * (one - down) + (Sum)below * down + (Sum)one * one / 2) >> 2 * FRACTION_BITS;
#endif
  }
  return result;
}

float sum_along(global const Pixel* row, AreaTap across, int k) {
  float sum = row[across.first].c[k] * across.first_weight + row[across.last].c[k] * across.last_weight;
  NOT_UNROLLED for (int i = across.first + 1; i < across.last; ++i) sum += row[i].c[k];
  return sum;
}

Pixel area(global const Pixel* frame, int frame_width, global const AreaTap* columns, global const AreaTap* rows,
           uchar halves, long x, long y) {
  if (halves) return halve_whole(frame, frame_width, x, y);
  const AreaTap across = columns[x], down = rows[y];
  Pixel result;
  EACH_CHANNEL {
    float sum = sum_along(frame + down.first * frame_width, across, k) * down.first_weight +
                sum_along(frame + down.last * frame_width, across, k) * down.last_weight;
    NOT_UNROLLED for (int j = down.first + 1; j < down.last; ++j) sum += sum_along(frame + j * frame_width, across, k);
    result.c[k] = to_sample(sum * (across.reciprocal_of_sum * down.reciprocal_of_sum));
  }
  return result;
}
