// Lists: one rank for each member that exists, among the values that they share.

#define LISTED(place) CELL(w->free_cell + (place))

INLINE bool exists(const sample_t* s, step_member member) {
  return member.size_cell == NO_CELL || CELL(member.size_cell) > member.index;
}

INLINE ulong start_of(step_member member) { return (ulong)member.start_high << 32 | member.start_low; }

// `wanted` different numbers below `count`, by Floyd's method. Each goes to its sorted place, or to a random one.
static void choose_ranks(sample_t* s, const walk_t* w, uint wanted, ulong count, bool is_sorted) {
  for (uint have = 0; have < wanted; ++have) {
    const ulong top = count - wanted + have;
    ulong rank = random_below(s, top + 1);
    bool is_taken = false;
    for (uint place = 0; place < have; ++place) is_taken |= LISTED(place) == rank;
    if (is_taken) rank = top;
    uint place = have;
    if (is_sorted) {
      for (; place > 0 && LISTED(place - 1) > rank; --place) LISTED(place) = LISTED(place - 1);
    } else {
      place = random_below(s, have + 1);
      LISTED(have) = LISTED(place);
    }
    LISTED(place) = rank;
  }
}

// False if there are more members than values. A sorted list that may repeat is one that may not, less its places.
static bool draw_list(sample_t* s, const walk_t* w, const global step_member* members, uint member_count, uint rules) {
  uint wanted = 0;
  for (uint i = 0; i < member_count; ++i) wanted += exists(s, members[i]);
  const bool repeats = (rules & LIST_DISTINCT) == 0;
  const ulong count = COUNT(w->entry, 0) + (repeats ? wanted - 1 : 0);
  if (wanted > count) return false;
  choose_ranks(s, w, wanted, count, rules & (LIST_ASCENDS | LIST_DESCENDS));
  for (uint i = 0, taken = 0; i < member_count; ++i) {
    const step_member member = members[i];
    if (!exists(s, member)) {
      CELL(member.cell) = 0;
      continue;
    }
    const uint place = rules & LIST_DESCENDS ? wanted - 1 - taken : taken;
    walk_by_word(s, w, w->entry, LISTED(place) - (repeats ? place : 0), member.cell - members[0].cell);
    ++taken;
  }
  return true;
}

static bool all_differ(const sample_t* s, const global step_member* members, uint member_count) {
  for (uint i = 1; i < member_count; ++i) {
    if (!exists(s, members[i])) continue;
    for (uint j = 0; j < i; ++j)
      if (CELL(members[i].cell) == CELL(members[j].cell) && exists(s, members[j])) return false;
  }
  return true;
}
