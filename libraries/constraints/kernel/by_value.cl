// A uniform real between two floats, rounded to nearest, exactly. F_ stands for the format and B_ for its word.
//
// An atom is half the gap between two neighbouring floats, and all of it rounds one way. A grid is laid with cells as
// wide as the widest atom. One cell is drawn, and further bits halve it until it is an atom.

// Part of the stream: how many halvings one round of random bits pays for.
#define F_FINE_BITS ((2 * B_BITS - F_PRECISION - 2) / 2)

INLINE F_t F_from_key(B_t key) {
  const B_t magnitude = F_HAS_NEGATIVE_ZERO ? B_not(key) : B_neg(key);
  return B_select(B_is_negative(key), B_or(F_sign_bit(), magnitude), key);
}

INLINE B_t F_key(F_t x) {
  if (F_HAS_NEGATIVE_ZERO) return B_select(F_sign(x), B_not(F_magnitude(x)), x);
  return B_select(F_is_nan(x), x, F_place(x));
}

// The solver keeps NaN beside a computed key, and has zero in its place.
INLINE B_t F_computed_key(F_t x) { return B_select(F_is_nan(x), B_from(0), F_key(x)); }
INLINE B_t F_ordinal_of_key(B_t key) { return F_HAS_NEGATIVE_ZERO ? B_ordinal(key) : key; }

// The exponent field, with subnormals counted in the lowest binade.
INLINE int F_binade(B_t ordinal) { return max((int)B_low(B_shr(B_size(ordinal), F_MANTISSA_BITS)), 1); }

// The cell that a float lies in or begins, on the grid of a binade at least its own.
INLINE B_t F_cell(B_t ordinal, int grid) {
  const int binade = F_binade(ordinal);
  const B_t significand = B_sub(B_size(ordinal), B_shl(B_from(binade - 1), F_MANTISSA_BITS));
  return B_halved(B_negated_if(B_is_negative(ordinal), B_shl(significand, 1)), grid - binade);
}

INLINE B_t F_cell_count(B_t low, B_t high, int grid) {
  return B_neg(B_add(F_cell(B_neg(high), grid), F_cell(low, grid)));
}

// A cell, as its distance from zero on the grid of some binade.
typedef struct {
  B_t distance;
  int grid;
  int negative;
} F_spot;

INLINE F_spot F_spot_of(B_t cell, int grid) {
  F_spot spot;
  spot.distance = B_xor(cell, B_signs(cell));
  spot.grid = grid;
  spot.negative = B_is_negative(cell);
  return spot;
}

INLINE bool F_is_atom(F_spot spot) { return !B_lt(spot.distance, B_bit(F_PRECISION)) | (spot.grid == 1); }

// Halves the cell as the leading bits say, the upper half for a one, until it is an atom or F_FINE_BITS are used.
INLINE F_spot F_zoom(F_spot spot, B_t bits) {
  const B_t outward = B_select(spot.negative, B_not(bits), bits);
  const int length = B_is_zero(spot.distance) ? B_bit_length(outward) - B_BITS : B_bit_length(spot.distance);
  const int halvings = min(F_PRECISION + 1 - length, min(spot.grid - 1, F_FINE_BITS));
  F_spot finer = spot;
  finer.distance = B_or(B_shl(spot.distance, halvings), B_shr(outward, B_BITS - halvings));
  finer.grid = spot.grid - halvings;
  return finer;
}

// Atoms are numbered outward from zero. Magnitude code c has atoms 2c - 1 and 2c.
INLINE B_t F_atom_number(F_spot atom) { return B_add(B_shl(B_from(atom.grid - 1), F_PRECISION), atom.distance); }
INLINE F_t F_nearest(F_spot atom) {
  return F_with_sign(B_shr(B_add(F_atom_number(atom), B_from(1)), 1), atom.negative);
}

INLINE bool F_is_between(F_spot atom, B_t low, B_t high) {
  const B_t gap = B_shr(F_atom_number(atom), 1), below = B_select(atom.negative, B_not(gap), gap);
  return B_at_most(low, below) & B_signed_lt(below, high);
}

// Over the union of the runs. Those of one value have no length, and so come only if there is no other.
OUT_OF_LINE F_t F_by_value_in(stream_t* s, ulong address, const B_run* set, int count) {
  int grid = 0;
  for (int i = 0; i < count; ++i) {
    const B_t low = F_ordinal_of_key(set[i].low), high = F_ordinal_of_key(set[i].high);
    if (!B_eq(low, high)) grid = max(grid, max(F_binade(low), F_binade(high)));
  }
  if (grid == 0) return F_from_key(set[u32_up_to(s, false, address, count - 1)].high);
  B_t cells = B_from(0);
  for (int i = 0; i < count; ++i) {
    const B_t low = F_ordinal_of_key(set[i].low), high = F_ordinal_of_key(set[i].high);
    if (!B_eq(low, high)) cells = B_add(cells, F_cell_count(low, high, grid));
  }

  B_t low, high;
  F_spot spot;
  bool has_cell = false;
  for (ulong round = address;; round += NEXT_ROUND) {
    B_t bits, lower;
    B_random(s, round, &bits, &lower);
    if (!has_cell) {
      const B_scaled x = B_scale(bits, lower, cells);
      if (B_is_biased(x, cells, F_FINE_BITS)) continue;
      B_t offset = x.whole;
      for (int i = 0; i < count; ++i) {
        low = F_ordinal_of_key(set[i].low);
        high = F_ordinal_of_key(set[i].high);
        if (B_eq(low, high)) continue;
        if (B_lt(offset, F_cell_count(low, high, grid))) break;
        offset = B_sub(offset, F_cell_count(low, high, grid));
      }
      spot = F_spot_of(B_add(F_cell(low, grid), offset), grid);
      bits = x.fraction;
    }
    spot = F_zoom(spot, bits);
    has_cell = !F_is_atom(spot);
    if (!has_cell && F_is_between(spot, low, high)) return F_nearest(spot);
  }
}

// What the first round gives, with no branch, or else clears `sure`. `low` is below `high`.
#if F_NATIVE
// The place is split into two exact floats, and the device's addition rounds their sum. The second is 8, plus the last
// three bits of the cell, plus the fraction, with its last bit set so that there is no tie.
INLINE F_t F_first_round(B_scaled x, B_t low, B_t high, int grid, bool* sure) {
  const B_t cell = F_cell(low, grid) - 8 + x.whole;
  const B_t fine = cell << (F_MANTISSA_BITS - 3) | x.fraction >> (B_BITS - F_MANTISSA_BITS + 3);
  const F_native sum =
      (F_native)(F_ordinal_t)(cell & ~(B_t)7) + F_AS_NATIVE(F_mantissa(fine) | F_AS_BITS((F_native)8) | 1);
  const bool ends_on_grid = grid - min(F_binade(low), F_binade(high)) <= 1;
  *sure = (fabs(sum) > (F_native)B_bit(F_PRECISION - F_FINE_BITS)) & (grid > F_FINE_BITS) &
          (ends_on_grid | (x.whole - 1 < F_cell_count(low, high, grid) - 2));
  return F_AS_BITS(sum) + ((B_t)(grid - F_BIAS - F_PRECISION) << F_MANTISSA_BITS);
}
#else
INLINE F_t F_first_round(B_scaled x, B_t low, B_t high, int grid, bool* sure) {
  const F_spot spot = F_zoom(F_spot_of(B_add(F_cell(low, grid), x.whole), grid), x.fraction);
  *sure = F_is_atom(spot) & F_is_between(spot, low, high);
  return F_nearest(spot);
}
#endif

INLINE F_t F_by_value(stream_t* s, bool quick, ulong address, B_t low_key, B_t high_key) {
  if (!quick) {
    B_run run;
    run.low = low_key;
    run.high = high_key;
    return F_by_value_in(s, address, &run, 1);
  }
  const B_t low = F_ordinal_of_key(low_key), high = F_ordinal_of_key(high_key);
  const int grid = max(F_binade(low), F_binade(high));
  const B_t cells = F_cell_count(low, high, grid);
  const B_scaled x = B_random_below(s, address, cells);
  bool sure;
  const F_t drawn = F_first_round(x, low, high, grid, &sure);
  s->sure &= B_eq(low, high) | (sure & !B_may_be_biased(x, cells, F_FINE_BITS));
  return B_select(B_eq(low, high), F_from_key(high_key), drawn);
}

// Both draws read the same bits. A quick draw makes both, so that a vectoriser sees no branch.
INLINE F_t F_either(stream_t* s, bool quick, ulong address, bool evenly, B_t low, B_t high) {
  if (!quick)
    return evenly ? F_from_key(B_evenly(s, quick, address, low, high)) : F_by_value(s, quick, address, low, high);
  const F_t even = F_from_key(B_evenly(s, quick, address, low, high));
  const uint sure = s->sure;
  const F_t by_value = F_by_value(s, quick, address, low, high);
  s->sure = evenly ? sure : s->sure;
  return B_select(evenly, even, by_value);
}
