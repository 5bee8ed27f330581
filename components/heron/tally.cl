// Counts the judged triangles.

kernel void tally(global const uint* tags, global const ulong* errors, uint count, uint share, global const ulong* kept,
                  global uint* marks, global uint* findings, local uint* counters, local uint* group_marks) {
  const uint lane = get_local_id(0), lanes = get_local_size(0), stretch = group_index();
  for (uint k = lane; k < COUNTER_WORDS; k += lanes) counters[k] = 0;
  if (lane == 0) *group_marks = 0;
  barrier(CLK_LOCAL_MEM_FENCE);

  uint own_marks = 0;
  const uint end = stretch_end(stretch, share, count);
  for (uint i = stretch_begin(stretch, share, count) + lane; i < end; i += lanes) {
    const uint tag = tags[i];
    increment(&counters[OUTCOMES + TAG_OUTCOME(tag)]);
    increment(&counters[CELL_COUNTS + TAG_CELL_COUNT(tag)]);
    raise_to(&counters[CELL_BINS + TAG_CELL_COUNT(tag) / 2], TAG_BIN(tag));
    mark(group_marks, &own_marks, tag, errors[i], kept);
  }
  barrier(CLK_LOCAL_MEM_FENCE);

  hand_in(counters, CELL_BINS, COUNTER_WORDS, findings + FINDINGS_COUNTERS);
  if (lane == 0) marks[stretch] = *group_marks;
}
