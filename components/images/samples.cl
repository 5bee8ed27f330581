// A pixel has CHANNELS of Sample, which is a float or else an integer from LEAST to GREATEST.

// A loop along a row is vectorised only if no other loop is left inside it.
#define UNROLLED _Pragma("unroll")
#define EACH_CHANNEL UNROLLED for (int k = 0; k < CHANNELS; ++k)

#if IS_FLOAT
/// Devices differ in the NaNs that their arithmetic gives.
Sample to_sample(float value) { return value != value ? as_float(0x7FC00000) : value; }

/// Integers in the order of the samples, with -0 below 0 and NaNs at the ends. Devices' own comparisons differ there.
int rank_of(Sample value) { return as_int(value) < 0 ? as_int(value) ^ 0x7FFFFFFF : as_int(value); }
#else
/// To the nearest, and to even from a tie. It saturates, and NaN gives 0.
Sample to_sample(float value) {
  const float above = value > LEAST ? value : value <= LEAST ? LEAST : 0;
  return (int)rint(above < GREATEST ? above : GREATEST);
}

int rank_of(Sample value) { return value; }
#endif

Sample lesser(Sample a, Sample b) { return rank_of(a) < rank_of(b) ? a : b; }
Sample greater(Sample a, Sample b) { return rank_of(a) > rank_of(b) ? a : b; }
int within(int value, int least, int greatest) { return value < least ? least : value > greatest ? greatest : value; }
