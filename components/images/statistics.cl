// All sums are of integers, so their order cannot matter. Floats are first cut to `precision` bits below the largest
// one's highest. The results are doubles, made as bits so that the device needs none. LANES work-items share a row.

/// Of one channel. The least and the greatest are ranks.
typedef struct {
  long count, sum, moment_x, moment_y;
  int least, greatest;
} Totals;

#define NOTHING ((Totals){0, 0, 0, 0, INT_MAX, INT_MIN})
#define DOUBLE_NAN 0x7FF8000000000000UL
#define DOUBLE_INFINITY 0x7FF0000000000000UL
#define DOUBLE_SIGN 0x8000000000000000UL

#if IS_FLOAT
typedef long RunSum;
int magnitude_of_rank(int rank) { return rank < 0 ? ~rank : rank; }
int exponent_of(int magnitude) { return max(magnitude >> 23, 1); }
long significand_of(int magnitude) { return magnitude - ((exponent_of(magnitude) - 1) << 23); }
int top_exponent(Totals all) { return exponent_of(max(magnitude_of_rank(all.least), magnitude_of_rank(all.greatest))); }

RunSum to_whole(Sample value, int top, int precision) {
  const int magnitude = as_int(value) & INT_MAX;
  const long whole = significand_of(magnitude) << 38 >> within(62 - precision + top - exponent_of(magnitude), 14, 63);
  return as_int(value) < 0 ? -whole : whole;
}
#else
typedef int RunSum;
int top_exponent(Totals all) { return 0; }
RunSum to_whole(Sample value, int top, int precision) { return value; }
#endif

/// `earlier` holds the frame's least and greatest, where floats are to be summed.
kernel void total_rows(global const Sample* frame, global const uchar* mask, global const Totals* earlier,
                       global Totals* parts, int width, int height, int precision) {
  const int lane = get_global_id(0), y = get_global_id(1), run = 128;
  if (lane >= LANES || y >= height) return;
  EACH_CHANNEL {
    const int top = top_exponent(earlier[k]);
    Totals own = NOTHING;
    for (int start = lane; start < width; start += run * LANES) {
      const int length = min(run, (width - start + LANES - 1) / LANES);
      const size_t first = y * width + start;
      RunSum sum = 0, moment = 0;
      int count = 0, least = own.least, greatest = own.greatest;
      for (int i = 0; i < length; ++i) {
        const Sample value = frame[(first + (size_t)i * LANES) * CHANNELS + k];
        const bool counts = !HAS_MASK || mask[first + (size_t)i * LANES] != 0;
        const RunSum whole = counts ? to_whole(value, top, precision) : 0;
        const int low = counts ? rank_of(value) : INT_MAX, high = counts ? rank_of(value) : INT_MIN;
        count += counts;
        sum += whole;
        moment += i * whole;
        least = low < least ? low : least;
        greatest = high > greatest ? high : greatest;
      }
      own =
          (Totals){own.count + count, own.sum + sum, own.moment_x + (long)start * sum + (long)LANES * moment, 0, least,
                   greatest};
    }
    own.moment_y = y * own.sum;
    parts[(y * LANES + lane) * CHANNELS + k] = own;
  }
}

kernel void fold(global const Totals* many, global Totals* few, int many_count, int few_count) {
  const int at = get_global_id(0);
  if (at >= few_count * CHANNELS) return;
  Totals all = NOTHING;
  for (int i = at; i < many_count * CHANNELS; i += few_count * CHANNELS) {
    const Totals one = many[i];
    all = (Totals){all.count + one.count,       all.sum + one.sum,         all.moment_x + one.moment_x,
                   all.moment_y + one.moment_y, min(all.least, one.least), max(all.greatest, one.greatest)};
  }
  few[at] = all;
}

/// numerator / denominator * 2^exponent, correctly rounded, by long division.
ulong quotient(long numerator, long denominator, int exponent) {
  if (denominator == 0) return DOUBLE_NAN;
  if (numerator == 0) return 0;
  const int numerator_shift = clz(abs(numerator)) - 1, denominator_shift = clz(abs(denominator)) - 1;
  const ulong divisor = abs(denominator) << denominator_shift;
  ulong rest = abs(numerator) << numerator_shift, bits = 0;
  exponent += denominator_shift - numerator_shift;
  if (rest < divisor) {
    rest <<= 1;
    --exponent;
  }
  for (int i = 0; i < 54; ++i) {
    bits = 2 * bits + (rest >= divisor);
    rest = 2 * (rest >= divisor ? rest - divisor : rest);
  }
  const ulong rounded = (bits + (rest != 0 || (bits & 2) != 0)) >> 1;
  return ((numerator ^ denominator) & DOUBLE_SIGN) | (((ulong)(exponent + 1022) << 52) + rounded);
}

ulong value_of_rank(int rank) {
#if IS_FLOAT
  const int magnitude = magnitude_of_rank(rank);
  if (magnitude > 0x7F800000) return DOUBLE_NAN;
  const ulong sign = rank < 0 ? DOUBLE_SIGN : 0;
  return sign | (magnitude == 0x7F800000 ? DOUBLE_INFINITY
                                         : quotient(significand_of(magnitude), 1, exponent_of(magnitude) - 150));
#else
  return quotient(rank, 1, 0);
#endif
}

kernel void conclude(global const Totals* totals, global uint* count, global ulong* least, global ulong* greatest,
                     global ulong* mean, global ulong* centroid_x, global ulong* centroid_y, int precision) {
  const int k = get_global_id(0);
  if (k >= CHANNELS) return;
  const Totals all = totals[k];
  const ulong low = value_of_rank(all.least), high = value_of_rank(all.greatest);
  const bool has_values = all.count != 0 && low != DOUBLE_NAN && high != DOUBLE_NAN;
  const bool is_finite =
      has_values && (low & ~DOUBLE_SIGN) != DOUBLE_INFINITY && (high & ~DOUBLE_SIGN) != DOUBLE_INFINITY;
  if (k == 0) *count = all.count;
  least[k] = has_values ? low : DOUBLE_NAN;
  greatest[k] = has_values ? high : DOUBLE_NAN;
  mean[k] = is_finite ? quotient(all.sum, all.count, IS_FLOAT ? top_exponent(all) - 126 - precision : 0) : DOUBLE_NAN;
  centroid_x[k] = is_finite ? quotient(all.moment_x, all.sum, 0) : DOUBLE_NAN;
  centroid_y[k] = is_finite ? quotient(all.moment_y, all.sum, 0) : DOUBLE_NAN;
}
