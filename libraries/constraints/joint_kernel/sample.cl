// One sample's cells, and its random bits. Every number here is part of the stream.

#define JOINT_BITS 0xFFFFFFFFu  // The last word of the counter, which no attempt of the other draws reaches
#define CYCLE_BITS 0xFFFFFF00u  // Likewise, plus the round
#define CYCLE_ROUNDS 24

typedef struct {
  ulong seed, index;
  uint units;  // How many it has taken
  global ulong* cells;
  ulong cell_step;
} sample_t;

#define CELL(number) s->cells[(number)*s->cell_step]

INLINE ulong unit_at(ulong seed, ulong counter, ulong address) {
  const stream_t stream = {seed, counter, 0, 0, 0, true};
  return random_unit(&stream, address);
}

OUT_OF_LINE ulong next_unit(sample_t* s) { return unit_at(s->seed, s->index, ADDRESS(JOINT_BITS, s->units++)); }

// By Lemire's method. One of one takes no unit.
INLINE ulong random_below(sample_t* s, ulong count) {
  if (count <= 1) return 0;
  ulong unit = next_unit(s);
  while (unit * count < count && unit * count < -count % count) unit = next_unit(s);
  return mul_hi(unit, count);
}

// The sample's place in a shuffle of `count`, which is another for each `count` samples. It is the swap-or-not shuffle
// of Hoang, Morris and Rogaway, which needs no table.
static ulong place_in_cycle(const sample_t* s, uint step, ulong count) {
  ulong place = s->index % count;
  for (uint round = 0; round < CYCLE_ROUNDS; ++round) {
    const ulong key = unit_at(s->seed, s->index / count, ADDRESS(CYCLE_BITS + round, step));
    const ulong partner = (mul_hi(key, count) + count - place) % count;
    if (unit_at(key, max(place, partner), 0) & 1) place = partner;
  }
  return place;
}
