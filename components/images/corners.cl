// FAST: a corner has nine pixels in a row, of the sixteen on a circle around it, all brighter or all darker. Its score
// is the highest level that it passes. Those that beat their eight neighbours are listed row by row. If there are too
// many, the strongest are kept, and of equals the first. A work-item scores SPAN pixels of a row.
#define RADIUS 3

typedef struct {
  ushort x, score;
} Peak;
typedef struct {
  uint peaks, strong, ties, first;
} Row;  ///< `ties` have the least score that is kept
typedef struct {
  uint score, ties;
} Cut;

/// Picks among each nine in a row, by doubling the run, and then among those with `choose`.
#define BEST_ARC(pick, choose, best)                                                      \
  {                                                                                       \
    uchar two[16], four[16];                                                              \
    UNROLLED for (int i = 0; i < 16; ++i) two[i] = pick(circle[i], circle[(i + 1) % 16]); \
    UNROLLED for (int i = 0; i < 16; ++i) four[i] = pick(two[i], two[(i + 2) % 16]);      \
    UNROLLED for (int i = 1; i < 16; i += 2) {                                            \
      const uchar eight = pick(four[i], four[(i + 4) % 16]);                              \
      best = choose(best, pick(eight, choose(circle[i - 1], circle[(i + 8) % 16])));      \
    }                                                                                     \
  }

/// `scores` has rows of `pitch`, and zeros wherever no circle fits.
kernel void score(global const uchar* restrict frame, global uchar* restrict scores, int width, int height, int pitch,
                  uchar level) {
  const int first = get_global_id(0) * SPAN, y = get_global_id(1);
  if (first >= width || y < RADIUS || y >= height - RADIUS) return;
  const int across[] = {0, 1, 2, 3, 3, 3, 2, 1, 0, -1, -2, -3, -3, -3, -2, -1};
  global const uchar* row = frame + y * width;
  global uchar* result = scores + y * pitch;
  const long end = min(first + SPAN, width - RADIUS);
  for (long x = max(first, RADIUS); x < end; ++x) {
    uchar circle[16];
    UNROLLED for (int i = 0; i < 16; ++i) circle[i] = row[x + across[i] + across[(i + 4) % 16] * (long)width];
    uchar bright = row[x], dark = row[x];
    BEST_ARC(lesser, greater, bright)
    BEST_ARC(greater, lesser, dark)
    const uchar contrast = greater(bright - row[x], row[x] - dark);
    result[x] = contrast > level ? contrast - 1 : 0;
  }
}

bool is_peak(global const uchar* at, int pitch) {
  const uchar above = max(max(at[-pitch - 1], at[-pitch]), at[1 - pitch]);
  const uchar below = max(max(at[pitch - 1], at[pitch]), at[pitch + 1]);
  return *at > max(max(above, below), max(at[-1], at[1]));
}

/// `pitch` is a multiple of 8, and a row has room for half as many peaks.
kernel void list_peaks(global const ulong* scores, global Peak* peaks, global Row* rows, global uint* tally, int height,
                       int pitch) {
  const int y = get_global_id(0);
  if (y >= height) return;
  global const uchar* row = (global const uchar*)scores + y * pitch;
  uint count = 0;
  for (int word = 0; word < pitch / 8; ++word) {
    if (scores[y * (pitch / 8) + word] == 0) continue;
    for (int x = 8 * word; x < 8 * word + 8; ++x) {
      if (row[x] == 0 || !is_peak(row + x, pitch)) continue;
      peaks[y * (pitch / 2) + count++] = (Peak){x, row[x]};
      atomic_inc(tally + row[x]);
    }
  }
  rows[y].peaks = count;
}

/// All that score more are kept, and so many of those with that score. It is 0 if all fit.
kernel void find_cut(global const uint* tally, global Cut* cut, uint room) {
  if (get_global_id(0) != 0) return;
  uint score = 255;
  for (; score > 0 && tally[score] <= room; --score) room -= tally[score];
  *cut = (Cut){score, room};
}

kernel void count_kept(global const Peak* peaks, global Row* rows, global const Cut* cut, int height, int pitch) {
  const int y = get_global_id(0);
  if (y >= height) return;
  uint strong = 0, ties = 0;
  for (uint i = 0; i < rows[y].peaks; ++i) {
    strong += peaks[y * (pitch / 2) + i].score > cut->score;
    ties += peaks[y * (pitch / 2) + i].score == cut->score;
  }
  rows[y].strong = strong;
  rows[y].ties = ties;
}

kernel void place_rows(global Row* rows, global const Cut* cut, global uint* count, global uint* found, int height) {
  if (get_global_id(0) != 0) return;
  uint next = 0, all = 0, ties_left = cut->ties;
  for (int y = 0; y < height; ++y) {
    const uint ties = min(rows[y].ties, ties_left);
    rows[y].ties = ties;
    rows[y].first = next;
    ties_left -= ties;
    next += rows[y].strong + ties;
    all += rows[y].peaks;
  }
  *count = next;
  *found = all;
}

kernel void write_rows(global const Peak* peaks, global const Row* rows, global const Cut* cut, global int* points,
                       global uchar* scores, int height, int pitch) {
  const int y = get_global_id(0);
  if (y >= height) return;
  uint next = rows[y].first, ties = 0;
  for (uint i = 0; i < rows[y].peaks; ++i) {
    const Peak peak = peaks[y * (pitch / 2) + i];
    if (peak.score < cut->score || (peak.score == cut->score && ties++ >= rows[y].ties)) continue;
    points[2 * next] = peak.x;
    points[2 * next + 1] = y;
    scores[next++] = peak.score;
  }
}
