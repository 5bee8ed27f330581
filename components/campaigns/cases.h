// What the `findings` port of every check has, in 32-bit words: a header, the frame's worst cases, and then the check's
// own counters. Both the kernels and the host read this file.
#ifndef SLUICE_CAMPAIGNS_CASES_H
#define SLUICE_CAMPAIGNS_CASES_H

// The header's other words are the check's own. It is all zeros in a frame with no rows.
enum { HEADER_ROWS, HEADER_OWN, HEADER_WORDS = 16 };

enum {
  WORST_KEPT = 8,  // For each verdict
  CASE_COLUMNS = 5
};

// There is room for WORST_KEPT cases of each verdict in turn: those of this frame that are among the worst so far.
enum {
  CASE_PRESENT,
  CASE_PLACE,  // Among the frame's samples
  CASE_TAG,
  CASE_ERROR_LOW,
  CASE_ERROR_HIGH,
  CASE_VALUES,  // 128 bits for each column
  CASE_WORDS = CASE_VALUES + 4 * (int)CASE_COLUMNS
};

#define CASE_AT(slot) ((int)HEADER_WORDS + (int)CASE_WORDS * (slot))
#define COUNTERS_AFTER(verdicts) CASE_AT((int)WORST_KEPT*(verdicts))

// A tag is a word that says where a sample counts. Its low bits are the check's own. A sample that is not to be ranked
// has the verdict after the last.
#define VERDICT_SHIFT 28
#define TAG_VERDICT(tag) ((tag) >> VERDICT_SHIFT)

#endif
