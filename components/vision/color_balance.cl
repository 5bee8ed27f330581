// Water tints a picture, and not evenly. The tint at a pixel is taken to be the mean colour of a wide area around it;
// what remains once it is subtracted is set on mid-grey and stretched. All in integers.
//
// The frame is cut into square cells of `cell` pixels a side, `grid` of them. Colours of cells are in 1/16 of a level.
enum { kGainOne = 256, kWantedChroma = 100 };

#define INLINE static inline __attribute__((always_inline))

/// One work-item per cell: its mean colour.
kernel void average_cells(global const uchar* frame, global int4* means, global int* peak, int2 size, int2 grid,
                          int cell) {
  const int2 id = (int2)(get_global_id(0), get_global_id(1));
  if (any(id >= grid)) return;
  if (all(id == 0)) *peak = 0;

  const int2 start = id * cell, end = min(start + cell, size);
  int4 sum = 0;
  for (int y = start.y; y < end.y; ++y) {
    global const uchar* pixel = frame + 3 * (y * size.x + start.x);
    for (int x = start.x; x < end.x; ++x, pixel += 3) sum += (int4)(pixel[0], pixel[1], pixel[2], 0);
  }
  means[id.y * grid.x + id.x] = 16 * sum / ((end.x - start.x) * (end.y - start.y));
}

/// One work-item per cell: the tint at its centre, the mean of the cells within `reach`, with edges repeated.
kernel void smooth_cells(global const int4* means, global int4* tints, int2 grid, int reach) {
  const int2 id = (int2)(get_global_id(0), get_global_id(1));
  if (any(id >= grid)) return;

  int4 sum = 0;
  for (int y = id.y - reach; y <= id.y + reach; ++y) {
    for (int x = id.x - reach; x <= id.x + reach; ++x) {
      sum += means[clamp(y, 0, grid.y - 1) * grid.x + clamp(x, 0, grid.x - 1)];
    }
  }
  tints[id.y * grid.x + id.x] = sum / ((2 * reach + 1) * (2 * reach + 1));
}

/// The pixels of one row between the centres of two neighbouring cells, along which the tint is a straight line.
typedef struct {
  int first, end;   ///< Pixel indices in the frame.
  int4 tint, step;  ///< At `first`, and from one pixel to the next, in 1/65536 of a level.
} Span;

/// Span `column` ends at the centre of that cell, so a row has grid.x + 1 of them.
INLINE Span span_at(global const int4* tints, int column, int y, int2 size, int2 grid, int cell) {
  const int lower = (y + cell - cell / 2) / cell, down = (y + cell - cell / 2) % cell;
  global const int4* above = tints + max(lower - 1, 0) * grid.x;
  global const int4* below = tints + min(lower, grid.y - 1) * grid.x;
  const int left = max(column - 1, 0), right = min(column, grid.x - 1);
  const int4 from = (above[left] * (cell - down) + below[left] * down) / cell * 4096;
  const int4 to = (above[right] * (cell - down) + below[right] * down) / cell * 4096;

  const int x = (column - 1) * cell + cell / 2;
  const Span span = {y * size.x + max(x, 0), y * size.x + min(x + cell, size.x), from, (to - from) / cell};
  return span;
}

/// The next pixel less its tint, in 1/16 of a level.
INLINE int4 next_difference(global const uchar* pixel, Span* span) {
  const int4 difference = (int4)(pixel[0], pixel[1], pixel[2], 0) * 16 - (span->tint >> 12);
  span->tint += span->step;
  return difference;
}

/// One work-item per span: raises `peak` to the strongest colour left once the tint is gone.
kernel void find_peak(global const uchar* frame, global const int4* tints, volatile global int* peak, int2 size,
                      int2 grid, int cell) {
  const int column = get_global_id(0), y = get_global_id(1);
  if (column > grid.x || y >= size.y) return;

  Span span = span_at(tints, column, y, size, grid, cell);
  int chroma = 0;
  for (int i = span.first; i < span.end; ++i) {
    const int4 d = next_difference(frame + 3 * i, &span);
    chroma = max(chroma, max(max(d.x, d.y), d.z) - min(min(d.x, d.y), d.z));
  }
  atomic_max(peak, chroma);
}

/// One work-item per span: scales what is left so that the peak becomes kWantedChroma, or by `max_gain` if less.
kernel void remove_tint(global const uchar* frame, global const int4* tints, global const int* peak,
                        global uchar* balanced, int2 size, int2 grid, int cell, int max_gain) {
  const int column = get_global_id(0), y = get_global_id(1);
  if (column > grid.x || y >= size.y) return;

  const int gain = min(kWantedChroma * 16 * kGainOne / max(*peak, 1), max_gain * kGainOne);
  Span span = span_at(tints, column, y, size, grid, cell);
  for (int i = span.first; i < span.end; ++i) {
    const int4 level = clamp(((next_difference(frame + 3 * i, &span) * gain + 2048) >> 12) + 128, (int4)0, (int4)255);
    balanced[3 * i] = level.x;
    balanced[3 * i + 1] = level.y;
    balanced[3 * i + 2] = level.z;
  }
}
