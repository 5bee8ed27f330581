// What stands before the loop around functions.
#define SLUICE_INLINE static inline __attribute__((always_inline))

// OpenCL's own prefetch() does nothing on a CPU.
#if defined(__x86_64__) || defined(__aarch64__)
#define SLUICE_PREFETCH(base, offset) __builtin_prefetch((const void*)((size_t)(base) + (offset)))
#else
#define SLUICE_PREFETCH(base, offset)
#endif

// Where a neighbour outside a side of `size` pixels is taken from.
SLUICE_INLINE int sluice_clamp(int at, int size) { return at < 0 ? 0 : at < size ? at : size - 1; }

SLUICE_INLINE int sluice_mirror(int at, int size) {
  if (at >= 0 && at < size) return at;
  const int period = size > 1 ? 2 * size - 2 : 1, place = (at < 0 ? -at : at) % period;
  return place < size ? place : period - place;
}

// -1 for none.
SLUICE_INLINE int sluice_zero(int at, int size) { return at >= 0 && at < size ? at : -1; }
