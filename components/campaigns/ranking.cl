// Finds a frame's worst cases of each verdict: the largest errors, and among equals the earliest.
//
// It is a tournament. Each marked stretch nominates its worst sample. The worst nominee is taken, and its stretch
// nominates its next. So the work is bounded even if every sample is worse than the one before, as in a sweep.

// A sample's error, and its place in the frame counted from 1. Nobody is all zeros.
typedef ulong2 entry_t;
#define NOBODY ((entry_t)(0, 0))
#define ABOVE_ALL ((entry_t)(ULONG_MAX, 0))

static inline bool outranks(entry_t a, entry_t b) { return (a.x > b.x) | ((a.x == b.x) & (a.y < b.y)); }
static inline entry_t worse_of(entry_t a, entry_t b) { return (b.y == 0) | ((a.y != 0) & outranks(a, b)) ? a : b; }

// Of this work-item's share of the samples from `begin` to `end`, the worst that has the verdict and is below `above`.
static inline entry_t worst_sample(global const uint* tags, global const ulong* errors, uint begin, uint end,
                                   uint verdict, entry_t above) {
  entry_t worst = NOBODY;
  for (uint i = begin + get_local_id(0); i < end; i += get_local_size(0)) {
    const entry_t entry = (entry_t)(errors[i], i + 1);
    const bool competes = (TAG_VERDICT(tags[i]) == verdict) & outranks(above, entry);
    worst = worse_of(competes ? entry : NOBODY, worst);
  }
  return worst;
}

static inline entry_t worst_entry(local const entry_t* entries) {
  entry_t worst = NOBODY;
  for (uint lane = 0; lane < get_local_size(0); ++lane) worst = worse_of(entries[lane], worst);
  return worst;
}

// A group for each verdict and stretch. `entries` has room for one a work-item.
kernel void nominate(global const uint* tags, global const ulong* errors, uint count, uint share, uint stretches,
                     global const uint* marks, global entry_t* nominees, local entry_t* entries) {
  const uint verdict = group_index() / stretches, stretch = group_index() % stretches;
  const bool is_marked = (marks[stretch] >> verdict & 1) != 0;
  const uint begin = stretch_begin(stretch, share, count), end = stretch_end(stretch, share, count);
  entries[get_local_id(0)] = worst_sample(tags, errors, begin, is_marked ? end : begin, verdict, ABOVE_ALL);
  barrier(CLK_LOCAL_MEM_FENCE);
  if (get_local_id(0) == 0) nominees[group_index()] = is_marked ? worst_entry(entries) : NOBODY;
}

static inline void keep(global ulong* kept, ulong error) {
  int slot = WORST_KEPT - 1;
  for (; slot > 0 && kept[slot - 1] <= error; --slot) kept[slot] = kept[slot - 1];
  kept[slot] = error + 1;
}

static inline void copy_value(global uint* to, global const uchar* values, size_t place, uint bytes) {
  for (uint k = 0; k < bytes; ++k) ((global uchar*)to)[k] = values[place * bytes + k];
}

// A group for each verdict. Writes the header and the cases. Every work-item meets every barrier, also once the
// verdict has no more winners.
kernel void rank(global const uint* tags, global const ulong* errors, uint count, uint share, uint stretches,
                 global entry_t* all_nominees, global ulong* kept, global const uchar* column0,
                 global const uchar* column1, global const uchar* column2, global const uchar* column3,
                 global const uchar* column4, uint8 column_bytes, uint16 header, global uint* findings,
                 local entry_t* entries) {
  local entry_t winner;
  const uint verdict = group_index(), lane = get_local_id(0);
  global entry_t* nominees = all_nominees + verdict * stretches;
  if (get_global_id(0) == 0) vstore16(header, 0, findings);

  bool goes_on = true;
  for (uint slot = verdict * WORST_KEPT; slot < (verdict + 1) * WORST_KEPT; ++slot) {
    entry_t nominee = NOBODY;
    for (uint k = lane; k < (goes_on ? stretches : 0); k += get_local_size(0)) nominee = worse_of(nominees[k], nominee);
    entries[lane] = nominee;
    barrier(CLK_LOCAL_MEM_FENCE);

    if (lane == 0) {
      const entry_t worst = goes_on ? worst_entry(entries) : NOBODY;
      winner = worst.x >= error_needed(kept, verdict) ? worst : NOBODY;
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    const entry_t taken = winner;
    goes_on = taken.y != 0;
    const uint place = goes_on ? taken.y - 1 : 0, stretch = place / share;
    const uint begin = stretch_begin(stretch, share, count), end = stretch_end(stretch, share, count);
    entries[lane] = worst_sample(tags, errors, begin, goes_on ? end : begin, verdict, taken);
    barrier(CLK_LOCAL_MEM_FENCE);

    if (lane == 0 && goes_on) {
      nominees[stretch] = worst_entry(entries);
      keep(kept + verdict * WORST_KEPT, taken.x);
      global uint* words = findings + CASE_AT(slot);
      words[CASE_PRESENT] = 1;
      words[CASE_PLACE] = place;
      words[CASE_TAG] = tags[place];
      words[CASE_ERROR_LOW] = (uint)taken.x;
      words[CASE_ERROR_HIGH] = (uint)(taken.x >> 32);
      copy_value(words + CASE_VALUES, column0, place, column_bytes.s0);
      copy_value(words + CASE_VALUES + 4, column1, place, column_bytes.s1);
      copy_value(words + CASE_VALUES + 8, column2, place, column_bytes.s2);
      copy_value(words + CASE_VALUES + 12, column3, place, column_bytes.s3);
      copy_value(words + CASE_VALUES + 16, column4, place, column_bytes.s4);
    }
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
  }
}
