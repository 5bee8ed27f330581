// Operands for which a * b + c is hard to round once.
class mul_add_vectors;
  parameter type F = f32;
  `include "common.svh"

  typedef enum {
    ANY, ROUNDING, FAR_ADDEND, FAR_PRODUCT, SUBNORMAL, SUBNORMAL_ROUNDING, SUBNORMAL_OPERAND, UNDERFLOW, OVERFLOW,
    OPPOSITE, DEEP_CANCEL, CANCEL, CARRY, LARGEST, LEAST_NORMAL, SIGNS, CORNERS
  } goal_t;
  rand goal_t goal;
  rand bit [2:0] tail;
  rand corner_t corner_x, corner_y, corner_z;
  rand bit [1:0] nudge;
  rand bit swaps;
  (* spread = "all" *) rand F x, y, z;

  constraint weights {
    goal dist {
      ANY := 2, ROUNDING := 22, FAR_ADDEND := 5, FAR_PRODUCT := 2, SUBNORMAL := 3, SUBNORMAL_ROUNDING := 6,
      SUBNORMAL_OPERAND := 2, UNDERFLOW := 2, OVERFLOW := 3, OPPOSITE := 5, DEEP_CANCEL := 5, CANCEL := 6, CARRY := 4,
      LARGEST := 6, LEAST_NORMAL := 10, SIGNS := 5, CORNERS := 12
    };
    tail dist `TAILS;
    corner_x dist `CORNERS;
    corner_y dist `CORNERS;
    corner_z dist `CORNERS;
  }

  // The product has this exponent, or the next, and z lies this far above it.
  `define PRODUCT (`EXP(x) + `EXP(y) - BIAS)
  `define GAP (`EXP(z) - `PRODUCT)

  constraint operands {
    if (goal inside {SIGNS, CORNERS}) {
      `IS_CORNER(x, corner_x)
      `IS_CORNER(y, corner_y)
      `IS_CORNER(z, corner_z)
    } else if (goal != ANY) {
      `EXP(x) <= TOP;
      `NORMAL(y);
      `EXP(z) <= TOP;
      ($exponent(x) == 0) == (goal == SUBNORMAL_OPERAND);
    }
    goal == SIGNS -> corner_x inside {ZERO, INF} && corner_y == ONE && corner_z == corner_x;
    goal inside {ROUNDING, FAR_ADDEND, OPPOSITE, DEEP_CANCEL, CANCEL} -> `PRODUCT inside {[1 : TOP - 1]};
    goal inside {ROUNDING, SUBNORMAL_OPERAND} -> `GAP inside {[-2 * M : M]};
    // The product alone has the tail, so that an addend far below it decides the rounding.
    goal == FAR_ADDEND -> `GAP inside {[-5 * M : -M - 2]};
    goal == FAR_PRODUCT -> `GAP inside {[M : M + 5]};
    goal == SUBNORMAL -> `PRODUCT inside {[-M - 2 : 1]} && `EXP(z) <= 1;
    goal == SUBNORMAL_ROUNDING -> `PRODUCT inside {[-2 : 0]} && $exponent(z) == 0;
    goal == UNDERFLOW -> `PRODUCT < -M && $exponent(z) == 0 && $mantissa(z) == 0;
    goal == OVERFLOW -> `PRODUCT inside {[TOP : TOP + 2]} && `EXP(z) == TOP;
    // The addend takes away the rounded product, and leaves its error. That of (1 + z) * (1 + ulp) is as short as z.
    goal == DEEP_CANCEL -> $mantissa(x) == 0 && $mantissa(y) == 1 && `EXP(x) - `EXP(z) inside {[1 : M]};
    goal == OPPOSITE -> tail != TIE;
    if (AIMS && goal inside {ROUNDING, SUBNORMAL_ROUNDING}) $tail($fma(x, y, z)) == tail;
    if (AIMS && goal inside {FAR_ADDEND, OPPOSITE}) $tail($mul(x, y)) == tail;
  }

  // For these goals z is the result that is wanted, and the addend is worked out from it.
  constraint results {
    goal == CANCEL -> `GAP inside {[-M - 1 : -1]};
    goal == CARRY -> $mantissa(z) == 0;
    goal == LARGEST -> z inside {$max_finite, -$max_finite};
    goal == LEAST_NORMAL -> z inside {$min_normal, -$min_normal};
    goal inside {CARRY, LARGEST, LEAST_NORMAL} -> `GAP inside {[2 : M + 1]} && $sign(z) == ($sign(x) ^ $sign(y));
    nudge <= (goal == LARGEST ? 2 : 0);
  }

  let first = goal == DEEP_CANCEL ? $add(x, z) : x;
  let product = $mul(first, y);
  let outward = $sign(z) ? -int'(nudge) : int'(nudge);
  let a = swaps ? y : first;
  let b = swaps ? first : y;
  let c = goal inside {CANCEL, CARRY, LARGEST, LEAST_NORMAL} ? $ulps($sub(z, product, $minMag), outward)
        : goal inside {OPPOSITE, DEEP_CANCEL} ? -product : z;
endclass
