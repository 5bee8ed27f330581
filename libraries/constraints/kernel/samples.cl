// The kernel around the generated `attempt()`, which returns zero, or one more than the site at which it failed.
// COLUMNS and COLUMN_NAMES list the outputs. An item draws QUICK_PAIRS pairs of one tile, or one sample if that is
// zero.

#pragma clang diagnostic ignored "-Wpass-failed"  // QUICK_LOOP is only a wish

#define FAILED_ROW 0  // Inverted, so that the first row is the largest and zero is none
#define LOOPS_CUT 1
#define REJECTIONS 2  // One word for each site

// What a launch is for, beside drawing.
#define EXPLAIN 1  // Draws the first row that failed again, and counts the rejections at each site
#define SURVEY 2   // Counts the watched values, after those words: for each watch, as first drawn and then as kept

static void count_seen(const stream_t* s, uint kept, volatile global uint* status) {
#if WATCHES
  for (int watch = 0; watch < WATCHES; ++watch) {
    const uint value = s->seen[watch] - 1u;
    if (value < WATCHED_VALUES) atomic_inc(status + REJECTIONS + SITES + (2 * watch + kept) * WATCHED_VALUES + value);
  }
#endif
}

static void settle(ulong seed, ulong index, uint row, uint retries, uint purpose, volatile global uint* status,
                   COLUMNS) {
  stream_t stream = stream_of(seed, index / TILE, index % TILE);
  stream.redraws = min(retries, MAX_REDRAWS);
  for (;; ++stream.attempt) {
    const int failure = attempt(&stream, false, row, COLUMN_NAMES);
    if (purpose == SURVEY && stream.attempt == 0) count_seen(&stream, 0, status);
    if (purpose == SURVEY && failure == 0) count_seen(&stream, 1, status);
    if (failure == 0) return;
#if REPORTS
    if (purpose == EXPLAIN) status[REJECTIONS + failure - 1] += 1;
    if (stream.attempt == retries) break;
    // Only the first failure is reported, so later rows give up.
    if (stream.attempt % 16 == 15 && atomic_or(status + FAILED_ROW, 0) > ~row) return;
#endif
  }
  atomic_max(status + FAILED_ROW, ~row);
}

kernel void draw(ulong seed, ulong first, int count, uint retries,
#if REPORTS
                 uint purpose, volatile global uint* status,
#endif
                 COLUMNS) {
#if !REPORTS
  const uint purpose = 0;
  volatile global uint* status = 0;
#endif
  const uint item = get_global_id(0);
  const bool explain = purpose == EXPLAIN;
  if (explain && (item != 0 || status[FAILED_ROW] == 0)) return;
#if QUICK_PAIRS
  const uint stride = TILE / 2 / QUICK_PAIRS, tile = item / stride, lane = item % stride;
  const int tile_row = tile * TILE - (uint)first % TILE;
  if (purpose == 0 && tile_row >= 0 && tile_row + TILE <= count) {
    uint sure = true;
    QUICK_LOOP
    for (uint pair = 0; pair < QUICK_PAIRS; ++pair) {
      const uint place = lane + pair * stride;
      const size_t row = (size_t)(tile_row + lane) + pair * stride;
      stream_t one = stream_of(seed, first / TILE + tile, place), other = one;
      other.second = 1;
      attempt(&one, true, row, COLUMN_NAMES);
      attempt(&other, true, row + TILE / 2, COLUMN_NAMES);
      sure &= one.sure & other.sure;
    }
    if (sure) return;
  }
  const int begin = tile_row + lane, end = min(tile_row + TILE, count);
#else
  const int stride = 1, begin = item, end = min(begin + 1, count);
#endif
  const int from = explain ? ~status[FAILED_ROW] : begin, to = explain ? from + 1 : end;
#pragma unroll 1
  for (int row = from; row < to; row += stride)
    if (row >= 0) settle(seed, first + row, row, retries, purpose, status, COLUMN_NAMES);
#if REPORTS
  if (loops_are_cut(count)) atomic_or(status + LOOPS_CUT, 1);
#endif
}
