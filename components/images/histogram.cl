// The frame is cut into parts, each with counters of its own: BINS and one for what is outside, by CHANNELS. LANES
// work-items share a part.
#define COUNTERS ((BINS + 1) * CHANNELS)

uint bin_of(Sample value, global const uint* bins_by_value, float low, float high, float bins_a_unit) {
#if IS_FLOAT
  return value >= low & value < high ? min((uint)((value - low) * bins_a_unit), (uint)BINS - 1) : BINS;
#else
  return bins_by_value[value - LEAST];
#endif
}

kernel void count_parts(global const Sample* restrict frame, global const uint* restrict bins_by_value,
                        global uint* restrict counters, uint pixels, uint parts, float low, float high,
                        float bins_a_unit) {
  const uint lane = get_global_id(0), part = get_global_id(1), length = (pixels + parts - 1) / parts;
  if (lane >= LANES || part >= parts) return;
  global uint* own = counters + part * COUNTERS;
  const size_t end = min((part + 1) * length, pixels);
  for (size_t at = part * length + lane; at < end; at += LANES) {
    EACH_CHANNEL {
      global uint* counter =
          own + bin_of(frame[at * CHANNELS + k], bins_by_value, low, high, bins_a_unit) * CHANNELS + k;
      if (LANES == 1) {
        ++*counter;
      } else {
        atomic_inc(counter);
      }
    }
  }
}

/// It leaves the counters at zero, for the next frame.
kernel void add_parts(global uint* counters, global uint* counts, uint parts) {
  const uint at = get_global_id(0);
  if (at >= BINS * CHANNELS) return;
  uint sum = 0;
  for (uint part = 0; part < parts; ++part) {
    sum += counters[part * COUNTERS + at];
    counters[part * COUNTERS + at] = 0;
  }
  counts[at] = sum;
}
