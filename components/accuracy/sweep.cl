// Counts down through `negatives` encodings from `first_negative`, and then up from `first_positive`.
kernel void sweep(global STORED* x, ulong first_row, ulong step_size, ulong negatives, ulong first_negative,
                  ulong first_positive) {
  const size_t i = get_global_id(0);
  const ulong place = (first_row + i) * step_size;
  x[i] = place < negatives ? first_negative - place : first_positive + (place - negatives);
}
