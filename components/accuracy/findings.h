// What ulp_check adds to the `findings` port of cases.h, which comes first. Both the kernels and the host read this
// file.
#ifndef SLUICE_ACCURACY_FINDINGS_H
#define SLUICE_ACCURACY_FINDINGS_H

// Where the reference lies, for the value's format.
enum { CLASS_NORMAL, CLASS_SUBNORMAL, CLASS_ZERO, CLASS_OVERFLOW, CLASS_INFINITE, CLASS_NAN, CLASSES };

enum {
  ULP_OK,
  ULP_INACCURATE,
  ULP_FLUSHED,
  ULP_ZERO_SIGN,
  ULP_FALSE_NAN,
  ULP_MISSED_NAN,
  ULP_FALSE_INFINITY,
  ULP_MISSED_INFINITY,
  ULP_SUBNORMAL_INPUT,
  ULP_VERDICTS
};

enum {
  // Bin 0 holds the error 0, bin k those up to two to the k - 2, and the last all that are larger.
  ULP_BINS = 68,
  ULP_NO_BIN = ULP_BINS,
  // The plot over the input has at most this many columns, and one more counts the inputs outside it.
  PLOT_COLUMNS = 512,
  PLOT_OUTSIDE = PLOT_COLUMNS
};

// The counters.
enum {
  BY_CLASS = 0,
  BY_VERDICT = BY_CLASS + (int)CLASSES,
  BY_BIN = BY_VERDICT + (int)ULP_VERDICTS,
  BY_COLUMN = BY_BIN + (int)ULP_BINS + 1,
  WRONG_BY_COLUMN = BY_COLUMN + (int)PLOT_COLUMNS + 1,
  BOUND_BY_COLUMN = WRONG_BY_COLUMN + (int)PLOT_COLUMNS + 1,  // The upper word of a double that no error is above
  ULP_COUNTER_WORDS = BOUND_BY_COLUMN + (int)PLOT_COLUMNS + 1
};

enum { ULP_COUNTERS = COUNTERS_AFTER((int)ULP_VERDICTS), ULP_FINDINGS_WORDS = ULP_COUNTERS + (int)ULP_COUNTER_WORDS };

// An error is held as the bits of a double, which sort as the errors do. They are NaN's where there is no distance.
#define NO_DISTANCE 0x7FF8000000000000ul
#define LARGEST_ERROR 0x7FE0000000000000ul

#define ULP_TAG(bin, column, is_wrong, kind, verdict) \
  ((bin) | (column) << 7 | (is_wrong) << 17 | (kind) << 18 | (verdict) << VERDICT_SHIFT)
#define ULP_TAG_BIN(tag) ((tag) % 128)
#define ULP_TAG_COLUMN(tag) (((tag) >> 7) % 1024)
#define ULP_TAG_IS_WRONG(tag) (((tag) >> 17) % 2)
#define ULP_TAG_CLASS(tag) (((tag) >> 18) % 8)

#endif
