// Operands a and b that are hard to divide.
class div_vectors;
  parameter type F = f32;
  `include "common.svh"

  typedef enum {
    ANY, ROUNDING, SUBNORMAL, SUBNORMAL_ROUNDING, SUBNORMAL_OPERAND, UNDERFLOW, OVERFLOW, CARRY, BY_ZERO,
    LARGEST, LEAST_NORMAL, CORNERS
  } goal_t;
  rand goal_t goal;
  rand bit [2:0] tail;
  rand corner_t corner_x, corner_y;
  rand bit [1:0] nudge;
  rand bit shrinks_x, shrinks_y;
  (* spread = "all" *) rand F x, y;

  constraint weights {
    goal dist {
      ANY := 4, ROUNDING := 24, SUBNORMAL := 4, SUBNORMAL_ROUNDING := 24, SUBNORMAL_OPERAND := 5, UNDERFLOW := 2,
      OVERFLOW := 2, CARRY := 2, BY_ZERO := 1, LARGEST := 8, LEAST_NORMAL := 4, CORNERS := 20
    };
    tail dist `TAILS;
    corner_x dist `CORNERS;
    corner_y dist `CORNERS;
  }

  // The quotient has this exponent, or the one before.
  `define QUOTIENT (`EXP(x) - `EXP(y) + BIAS)
  `define SHRINKS_TO_SUBNORMAL(x) `EXP(x) inside {[BIAS - M : BIAS - 1]}

  constraint operands {
    if (goal == CORNERS) {
      `IS_CORNER(x, corner_x)
      `IS_CORNER(y, corner_y)
    } else if (goal == BY_ZERO) {
      $exponent(y) == 0;
      $mantissa(y) == 0;
    } else if (goal != ANY) {
      `NORMAL(x);
      `NORMAL(y);
    }
    // Only a subnormal quotient can be a tie, or carry.
    goal == ROUNDING -> `QUOTIENT inside {[2 : TOP]} && tail != TIE;
    goal == SUBNORMAL -> `QUOTIENT inside {[-M - 1 : 1]};
    goal == SUBNORMAL_ROUNDING -> `QUOTIENT inside {[-M + 2 : 0]};
    goal == CARRY -> `QUOTIENT == 0 && &$mantissa(x) && $mantissa(y) == 0;
    goal == UNDERFLOW -> `QUOTIENT <= -M;
    goal == OVERFLOW -> `QUOTIENT > TOP + 1;
    (goal == SUBNORMAL_OPERAND) == (shrinks_x || shrinks_y);
    shrinks_x -> `SHRINKS_TO_SUBNORMAL(x);
    shrinks_y -> `SHRINKS_TO_SUBNORMAL(y);
    if (AIMS && (M >= 5 || tail == TIE) && goal inside {ROUNDING, SUBNORMAL_ROUNDING}) $tail($div(x, y)) == tail;
  }

  // For these goals x is the quotient that is wanted, and the dividend is worked out from it.
  constraint results {
    goal == LARGEST -> x inside {$max_finite, -$max_finite} && `EXP(y) < BIAS;
    goal == LEAST_NORMAL -> x inside {$min_normal, -$min_normal} && `EXP(y) >= BIAS;
  }

  let min_normal = $pack(F, 0, 1, 0);
  let outward = $sign(x) == $sign(y) ? int'(nudge) - 1 : 1 - int'(nudge);
  let scaled = $mul(x, shrinks_x ? min_normal : y, $minMag);
  let a = goal inside {LARGEST, LEAST_NORMAL} ? $ulps(scaled, outward) : shrinks_x ? scaled : x;
  let b = shrinks_y ? $mul(y, min_normal, $minMag) : y;
endclass
