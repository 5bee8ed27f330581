// Sets of keys, as ascending runs that neither overlap nor touch. W_ stands for any word.

typedef struct {
  W_t low, high;
} W_run;

INLINE bool W_has_gap(W_t high, W_t low) { return W_signed_lt(high, low) & !W_eq(W_add(high, W_from(1)), low); }

// Returns the new count, which is at most one more.
OUT_OF_LINE int W_add_run(W_run* set, int count, W_t low, W_t high) {
  int end = count;
  while (end > 0 && W_has_gap(high, set[end - 1].low)) --end;
  int first = end;
  while (first > 0 && !W_has_gap(set[first - 1].high, low)) --first;
  W_run joined;
  joined.low = first < end ? W_min(low, set[first].low) : low;
  joined.high = first < end ? W_max(high, set[end - 1].high) : high;
  const int moved = count - end, shift = first + 1 - end;
  for (int i = 0; i < moved; ++i) {
    const int from = shift > 0 ? count - 1 - i : end + i;
    set[from + shift] = set[from];
  }
  set[first] = joined;
  return count + shift;
}

// Adds to `into` every key that is not in `set`: at most `count` + 1 runs.
OUT_OF_LINE int W_add_gaps(W_run* into, int into_count, const W_run* set, int count) {
  const W_t lowest = W_bit(W_BITS - 1), highest = W_not(lowest);
  int total = into_count;
  for (int i = 0; i <= count; ++i) {
    if ((i < count && W_eq(set[i].low, lowest)) || (i > 0 && W_eq(set[i - 1].high, highest))) continue;
    total = W_add_run(into, total, i > 0 ? W_add(set[i - 1].high, W_from(1)) : lowest,
                      i < count ? W_sub(set[i].low, W_from(1)) : highest);
  }
  return total;
}

// Whether some key from `low` to `high` is not banned.
OUT_OF_LINE bool W_meets(const W_run* banned, int count, W_t low, W_t high) {
  for (int i = 0; i < count; ++i)
    if (W_at_most(banned[i].low, low) & W_at_most(high, banned[i].high)) return false;
  return true;
}
