// What Heron adds to the `findings` port of cases.h, which comes first. Both the kernels and the host read this file.
#ifndef SLUICE_HERON_FINDINGS_H
#define SLUICE_HERON_FINDINGS_H

enum { SHAPE_PROPER, SHAPE_FLAT, SHAPE_IMPOSSIBLE, SHAPE_NOT_FINITE, SHAPES };

enum {
  VERDICT_OK,
  VERDICT_INACCURATE,
  VERDICT_FALSE_ZERO,
  VERDICT_FALSE_NAN,
  VERDICT_FALSE_AREA,
  VERDICT_MISSED_NAN,
  VERDICT_OVERFLOW,
  VERDICTS
};

enum {
  // Bin 0 holds the error 0, and bin k those up to two to the k - 1: 1, 2, 3 to 4, 5 to 8, and so on.
  ERROR_BINS = 66,
  // The map of proper triangles has this many cells from even to thin, and as many from sound to flat.
  MAP_SIDE = 16,
  MAP_CELLS = MAP_SIDE * MAP_SIDE,
  OUTCOME_KINDS = ERROR_BINS * SHAPES * VERDICTS
};

// The header: what was checked, and how.
enum {
  HEADER_BITS = (int)HEADER_OWN,
  HEADER_EXPONENT_BITS,
  HEADER_SPECIALS,
  HEADER_MAX_ULPS_LOW,
  HEADER_MAX_ULPS_HIGH,
  HEADER_TRIANGLES_A_ROW
};

// The counters. Each has a spare place at its end, for the triangles that it leaves out.
enum {
  OUTCOMES = 0,                                   // By shape, verdict and bin
  CELL_COUNTS = OUTCOMES + OUTCOME_KINDS + 1,     // By cell, ok and then not
  CELL_BINS = CELL_COUNTS + 2 * (MAP_CELLS + 1),  // The highest bin, by cell
  COUNTER_WORDS = CELL_BINS + MAP_CELLS + 1
};

enum { FINDINGS_COUNTERS = COUNTERS_AFTER((int)VERDICTS), FINDINGS_WORDS = FINDINGS_COUNTERS + (int)COUNTER_WORDS };

// A cell of the map spans this many doublings of either ratio.
#define MAP_STEP(mantissa_bits) ((mantissa_bits) / MAP_SIDE + 1)

// One word that tells the tally where a triangle counts. Padding has the spare outcome and no verdict.
#define TAG(outcome, cell_count, bin, verdict) \
  ((outcome) | (cell_count) << 11 | (bin) << 21 | (verdict) << VERDICT_SHIFT)
#define TAG_OUTCOME(tag) ((tag) % 2048)
#define TAG_CELL_COUNT(tag) (((tag) >> 11) % 1024)
#define TAG_BIN(tag) (((tag) >> 21) % 128)

#endif
