// Counts the judged results. Neighbours in a sweep mostly differ only in their bin, and all work-items would queue for
// the same few counters. So each gathers a streak of such results before it counts them.

typedef struct {
  uint tag;  // Without its bin
  uint count;
  uint bound;
} streak_t;

static inline void count_streak(local uint* counters, streak_t streak) {
  if (streak.count == 0) return;
  const uint column = ULP_TAG_COLUMN(streak.tag);
  add_to(&counters[BY_CLASS + ULP_TAG_CLASS(streak.tag)], streak.count);
  add_to(&counters[BY_VERDICT + TAG_VERDICT(streak.tag)], streak.count);
  add_to(&counters[BY_COLUMN + column], streak.count);
  if (ULP_TAG_IS_WRONG(streak.tag)) add_to(&counters[WRONG_BY_COLUMN + column], streak.count);
  raise_to(&counters[BOUND_BY_COLUMN + column], streak.bound);
}

kernel void tally(global const uint* tags, global const ulong* errors, uint count, uint share, global const ulong* kept,
                  global uint* marks, global uint* findings, local uint* counters, local uint* group_marks) {
  const uint lane = get_local_id(0), lanes = get_local_size(0), stretch = group_index();
  for (uint k = lane; k < ULP_COUNTER_WORDS; k += lanes) counters[k] = 0;
  if (lane == 0) *group_marks = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint own_marks = 0;
  streak_t streak = {0, 0, 0};
  const uint end = stretch_end(stretch, share, count);
  for (uint i = stretch_begin(stretch, share, count) + lane; i < end; i += lanes) {
    const uint tag = tags[i], bin = ULP_TAG_BIN(tag);
    const ulong error = errors[i];
    if (tag - bin != streak.tag) {
      count_streak(counters, streak);
      streak.tag = tag - bin;
      streak.count = streak.bound = 0;
    }
    ++streak.count;
    streak.bound = max(streak.bound, bin == ULP_NO_BIN ? 0 : (uint)((error + UINT_MAX) >> 32));
    increment(&counters[BY_BIN + bin]);
    mark(group_marks, &own_marks, tag, error, kept);
  }
  count_streak(counters, streak);
  barrier(CLK_LOCAL_MEM_FENCE);

  hand_in(counters, BOUND_BY_COLUMN, ULP_COUNTER_WORDS, findings + ULP_COUNTERS);
  if (lane == 0) marks[stretch] = *group_marks;
}
