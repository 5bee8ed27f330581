// Operands a and b that are hard to multiply.
class mul_vectors;
  parameter type F = f32;
  `include "common.svh"

  typedef enum {
    ANY, ROUNDING, SUBNORMAL, SUBNORMAL_ROUNDING, SUBNORMAL_OPERAND, UNDERFLOW, OVERFLOW,
    CARRY, LARGEST, LEAST_NORMAL, CORNERS
  } goal_t;
  rand goal_t goal;
  rand bit [2:0] tail;
  rand corner_t corner_x, corner_y;
  rand bit [1:0] nudge;
  rand bit swaps;
  (* spread = "all" *) rand F x, y;

  constraint weights {
    goal dist {
      ANY := 3, ROUNDING := 30, SUBNORMAL := 5, SUBNORMAL_ROUNDING := 9, SUBNORMAL_OPERAND := 4, UNDERFLOW := 2,
      OVERFLOW := 2, CARRY := 4, LARGEST := 8, LEAST_NORMAL := 13, CORNERS := 20
    };
    tail dist `TAILS;
    corner_x dist `CORNERS;
    corner_y dist `CORNERS;
  }

  // The product has this exponent, or the next.
  `define PRODUCT (`EXP(x) + `EXP(y) - BIAS)

  constraint operands {
    if (goal == CORNERS) {
      `IS_CORNER(x, corner_x)
      `IS_CORNER(y, corner_y)
    } else if (goal != ANY) {
      `NORMAL(x);
      `NORMAL(y);
    }
    goal == ROUNDING -> `PRODUCT inside {[1 : TOP - 1]};
    goal == SUBNORMAL -> `PRODUCT inside {[-M - 2 : 0]};
    goal == SUBNORMAL_ROUNDING -> `PRODUCT inside {[-M + 1 : 0]};
    goal == SUBNORMAL_ROUNDING && !(tail inside {EXACT, TIE}) -> `PRODUCT >= -1;
    goal == SUBNORMAL_OPERAND -> `EXP(x) inside {[BIAS - M : BIAS - 1]} && `EXP(y) >= BIAS;
    goal == UNDERFLOW -> `PRODUCT < -M;
    goal == OVERFLOW -> `PRODUCT > TOP;
    if (AIMS && goal inside {ROUNDING, SUBNORMAL_ROUNDING}) $tail($mul(x, y)) == tail;
  }

  // For these goals y is the product that is wanted, and the second factor is worked out from it.
  constraint results {
    goal == CARRY -> $mantissa(y) == 0 && nudge == 0;
    goal == LARGEST -> y inside {$max_finite, -$max_finite} && nudge <= 2;
    goal == LEAST_NORMAL -> y inside {$min_normal, -$min_normal} && nudge <= 1;
    goal inside {CARRY, LARGEST, LEAST_NORMAL} -> `EXP(y) - `EXP(x) + BIAS inside {[2 : TOP - 1]};
  }

  let first = goal == SUBNORMAL_OPERAND ? $mul(x, $pack(F, 0, 1, 0), $minMag) : x;
  let outward = $sign(x) == $sign(y) ? int'(nudge) : -int'(nudge);
  let second = goal inside {CARRY, LARGEST, LEAST_NORMAL} ? $ulps($div(y, x, $minMag), outward) : y;
  let a = swaps ? second : first;
  let b = swaps ? first : second;
endclass
