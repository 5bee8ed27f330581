  // Exponents are fields, as they are stored.
  localparam int M = $mantissa_bits(F);
  localparam int BIAS = $bias(F);
  localparam int TOP = (1 << $exponent_bits(F)) - 1 - int'($has_inf(F));  // Of the largest finite value
  `define EXP(x) int'($exponent(x))
  `define NORMAL(x) `EXP(x) inside {[1 : TOP]}

  // What $tail says of the bits that rounding drops.
  typedef enum bit [2:0] {EXACT = 0, LOWEST_STICKY = 1, BELOW_TIE = 3, TIE = 4, ABOVE_TIE = 5, ALL_ONES = 7} tail_t;
  // A narrower format cannot have every tail, and meets those that it has by chance.
  localparam bit AIMS = M >= 3 && $exponent_bits(F) >= 4;
  `define TAILS {EXACT := 3, TIE := 8, LOWEST_STICKY := 3, BELOW_TIE := 3, ABOVE_TIE := 3, ALL_ONES := 3}

  // Makes x a corner, of either sign. One that the format lacks is never chosen.
  typedef enum bit [3:0] {ZERO, MIN_SUBNORMAL, MAX_SUBNORMAL, MIN_NORMAL, ONE, MAX_FINITE, INF, QNAN, SNAN} corner_t;
  `define CORNERS {ZERO := 4, INF := 3, [MIN_SUBNORMAL : MAX_FINITE] := 1, QNAN := 1, SNAN := 1}
  `define IS_CORNER(x, corner) \
    if (corner == ZERO) { $exponent(x) == 0; $mantissa(x) == 0; } \
    else if (corner == MIN_SUBNORMAL) { $exponent(x) == 0; $mantissa(x) == 1; } \
    else if (corner == MAX_SUBNORMAL) { $exponent(x) == 0; &$mantissa(x); } \
    else if (corner == MIN_NORMAL) { $exponent(x) == 1; $mantissa(x) == 0; } \
    else if (corner == ONE) { `EXP(x) == BIAS; $mantissa(x) == 0; } \
    else if (corner == MAX_FINITE) x inside {$max_finite, -$max_finite}; \
    else if ($has_inf(F)) { \
      corner == INF -> x inside {$inf, -$inf}; \
      corner == QNAN -> x inside {$qnan, -$qnan}; \
      if (M > 1) corner == SNAN -> x inside {$snan, -$snan}; else corner != SNAN; \
    } else if ($has_nan(F)) { corner == QNAN; x inside {$nan}; } \
    else 0;
