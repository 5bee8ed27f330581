// For a check's `tally` kernel and the ranking that follows it. In both, a group takes one stretch of a frame's
// samples.
//
// `kept` has the run's WORST_KEPT largest errors of each verdict, largest first, each plus one so that zero is a
// vacancy.

static inline uint group_index(void) { return get_global_id(0) / get_local_size(0); }
static inline uint stretch_begin(uint stretch, uint share, uint count) {
  return min((ulong)stretch * share, (ulong)count);
}
static inline uint stretch_end(uint stretch, uint share, uint count) {
  return stretch_begin(stretch + 1, share, count);
}

// A lone work-item counts without atomics, which are slow on processors.
static inline void add_to(local uint* counter, uint amount) {
  if (get_local_size(0) == 1) {
    *counter += amount;
  } else {
    atomic_add(counter, amount);
  }
}

static inline void increment(local uint* counter) {
  if (get_local_size(0) == 1) {
    ++*counter;
  } else {
    atomic_inc(counter);
  }
}

static inline void raise_to(local uint* counter, uint value) {
  if (get_local_size(0) > 1 || *counter < value) atomic_max(counter, value);
}

// The least error that puts a new sample among the worst.
static inline ulong error_needed(global const ulong* kept, uint verdict) {
  return kept[(verdict + 1) * WORST_KEPT - 1];
}

// Sets the bit of a sample's verdict in the group's marks, if it may be among the worst. That soon becomes rare.
// `own_marks` are those that this work-item has set already.
static inline void mark(local uint* group_marks, uint* own_marks, uint tag, ulong error, global const ulong* kept) {
  if (error < error_needed(kept, TAG_VERDICT(tag))) return;
  const uint bit = 1u << TAG_VERDICT(tag);
  if ((*own_marks & bit) == 0) atomic_or(group_marks, bit);
  *own_marks |= bit;
}

// Adds a group's counters to the frame's. Those from `sums` on hold maxima.
static inline void hand_in(local const uint* counters, uint sums, uint words, global uint* totals) {
  for (uint k = get_local_id(0); k < words; k += get_local_size(0)) {
    if (counters[k] == 0) continue;
    if (k < sums) {
      atomic_add(&totals[k], counters[k]);
    } else {
      atomic_max(&totals[k], counters[k]);
    }
  }
}
