// Finds the solution of a given rank, by going down a table of nodes.

typedef struct {
  const global walk_node* nodes;
  const global ulong* counts;
  ulong count_step;  // From one word of the counts to the next
  uint limbs;
  uint entry;      // The first node that draws
  uint rank_cell;  // The first of the rank's limbs
  uint free_cell;  // The first that the walk leaves unused
} walk_t;

#define COUNT(node, limb) w->counts[((node)*w->limbs + (limb)) * w->count_step]
#define RANK(limb) CELL(w->rank_cell + (limb))

INLINE uint branch_read(const sample_t* s, walk_node node) {
  return CELL(node.cell) >> node.bit & 1 ? node.if_one : node.if_zero;
}

// Counts the solutions that this sample's earlier variables leave, into its own cells.
static void recount(sample_t* s, walk_t* w, uint root) {
  const uint first = w->free_cell, limbs = w->limbs;
  for (uint number = 0; number <= root; ++number) {
    const walk_node node = w->nodes[number];
    ulong carry = 0;
    for (uint limb = 0; limb < limbs; ++limb) {
      ulong total = COUNT(number, limb);
      if (number > SOLVED && node.kind == NODE_READS) total = CELL(first + branch_read(s, node) * limbs + limb);
      if (number > SOLVED && node.kind == NODE_DRAWS) {
        const ulong zero = CELL(first + node.if_zero * limbs + limb) + carry;
        total = zero + CELL(first + node.if_one * limbs + limb);
        carry = (zero < carry) | (total < zero);
      }
      CELL(first + number * limbs + limb) = total;
    }
  }
  w->counts = &CELL(first);
  w->count_step = s->cell_step;
  w->free_cell += (root + 1) * limbs;
}

INLINE void enter(sample_t* s, walk_t* w, const global draw_step* step) {
  if (step->recounts) recount(s, w, step->root);
  w->entry = step->root;
  while (w->entry > SOLVED && w->nodes[w->entry].kind == NODE_READS) w->entry = branch_read(s, w->nodes[w->entry]);
}

// From the node `from`, under which there are fewer than 2^64 solutions. `shift` moves the cells that are drawn.
INLINE void walk_by_word(sample_t* s, const walk_t* w, uint from, ulong rank, uint shift) {
  for (uint at = from; at > SOLVED;) {
    const walk_node node = w->nodes[at];
    if (node.kind == NODE_READS) {
      at = branch_read(s, node);
      continue;
    }
    const ulong with_zero = COUNT(node.if_zero, 0);
    const bool fills = node.kind == NODE_FILLS, is_one = rank >= with_zero;
    CELL(node.cell + shift) += fills ? rank : (ulong)is_one << node.bit;
    rank -= is_one ? with_zero : 0;
    at = is_one ? node.if_one : node.if_zero;
  }
}

INLINE uint limbs_of(const walk_t* w, uint node, uint at_most) {
  uint limbs = at_most;
  while (limbs > 1 && COUNT(node, limbs - 1) == 0) --limbs;
  return limbs;
}

INLINE bool rank_is_below(const sample_t* s, const walk_t* w, uint node, uint limbs) {
  uint limb = limbs - 1;
  while (limb > 0 && RANK(limb) == COUNT(node, limb)) --limb;
  return RANK(limb) < COUNT(node, limb);
}

// Takes as many bits as the count has, the highest first, until they are below it.
static void draw_long_rank(sample_t* s, const walk_t* w, uint limbs) {
  do {
    RANK(limbs - 1) = next_unit(s) >> clz(COUNT(w->entry, limbs - 1));
    for (uint limb = limbs - 1; limb-- > 0;) RANK(limb) = next_unit(s);
  } while (!rank_is_below(s, w, w->entry, limbs));
}

// Goes down until one word holds the rank, and returns the node there.
static uint walk_by_limbs(sample_t* s, const walk_t* w, uint first_limbs) {
  uint at = w->entry;
  for (uint limbs = first_limbs; limbs > 1 && w->nodes[at].kind != NODE_FILLS; limbs = limbs_of(w, at, limbs)) {
    const walk_node node = w->nodes[at];
    if (node.kind == NODE_READS || rank_is_below(s, w, node.if_zero, limbs)) {
      at = node.kind == NODE_READS ? branch_read(s, node) : node.if_zero;
      continue;
    }
    ulong borrow = 0;
    for (uint limb = 0; limb < limbs; ++limb) {
      const ulong taken = COUNT(node.if_zero, limb) + borrow, had = RANK(limb);
      RANK(limb) = had - taken;
      borrow = (taken < borrow) | (had < taken);
    }
    CELL(node.cell) += 1ul << node.bit;
    at = node.if_one;
  }
  return at;
}

INLINE void draw_solution(sample_t* s, const walk_t* w) {
  const uint limbs = limbs_of(w, w->entry, w->limbs);
  uint from = w->entry;
  ulong rank;
  if (limbs == 1) {
    rank = random_below(s, COUNT(from, 0));
  } else {
    draw_long_rank(s, w, limbs);
    from = walk_by_limbs(s, w, limbs);
    rank = RANK(0);
  }
  walk_by_word(s, w, from, rank, 0);
}
