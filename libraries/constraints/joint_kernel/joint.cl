// The kernel of the joint draw. It follows the tables, so it is the same for every file but for the generated
// `passes`, `define` and `compute_lets`.

#define LOOPS_CUT 0
#define FAILURES 1  // For each step, the first row that it failed: inverted, so that zero is none

// What a launch does. The floats that are drawn afterwards come between the two.
#define DRAW_VARIABLES 1
#define COMPUTE_LETS 2

#define TABLES                                                                                     \
  const global draw_step *steps, const global step_member *members, const global walk_node *nodes, \
      const global ulong *counts, uint work_cell

INLINE bool take_step(sample_t* s, uint number, TABLES) {
  const global draw_step* step = steps + number;
  const global step_member* own = members + step->first_member;
  if (step->kind == STEP_CHECK) return passes(s, step->argument);
  if (step->kind == STEP_DIFFER) return all_differ(s, own, step->member_count);
  for (uint i = 0; i < step->member_count; ++i) CELL(own[i].cell) = start_of(own[i]);
  walk_t walk = {nodes + step->first_node, counts + step->first_count, 1, step->limbs, 0, work_cell,
                 work_cell + step->limbs};
  walk_t* w = &walk;
  enter(s, w, step);
  if (step->kind == STEP_LIST) return draw_list(s, w, own, step->member_count, step->argument);
  if (step->kind == STEP_DRAW) {
    draw_solution(s, w);
  } else {
    walk_by_word(s, w, w->entry, place_in_cycle(s, number, max(COUNT(w->entry, 0), 1ul)), 0);
  }
  return true;
}

kernel void draw_jointly(ulong seed, ulong first, uint rows, uint retries, uint tasks, volatile global uint* status,
                         global ulong* cells, ulong row_step, ulong cell_step, uint step_count, TABLES) {
  const uint row = get_global_id(0);
  if (row >= rows) return;
  sample_t sample = {seed, first + row, 0, cells + row * row_step, cell_step};
  for (uint begin = 0; begin < step_count && (tasks & DRAW_VARIABLES); begin = steps[begin].group_end) {
    const uint end = steps[begin].group_end;
    uint at = begin;
    for (uint attempt = 0;; ++attempt) {
      at = begin;
      while (at < end && take_step(&sample, at, steps, members, nodes, counts, work_cell)) ++at;
      if (at == end || attempt == retries) break;
      // Only the first failure is reported, so later rows give up.
      if (attempt % 16 == 15 && atomic_or(status + FAILURES + at, 0) > ~row) break;
    }
    if (at != end) {
      atomic_max(status + FAILURES + at, ~row);
      break;
    }
  }
  if (tasks & DRAW_VARIABLES) define(&sample);
  if (tasks & COMPUTE_LETS) compute_lets(&sample);
  if (loops_are_cut(rows)) atomic_or(status + LOOPS_CUT, 1);
}
