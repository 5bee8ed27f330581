// An operand a whose square root is hard to round.
class sqrt_vectors;
  parameter type F = f32;
  `include "common.svh"

  typedef enum {ANY, ROUNDING, SUBNORMAL_OPERAND, BESIDE_POWER, CORNERS} goal_t;
  rand goal_t goal;
  rand bit [2:0] tail;
  rand corner_t corner;
  rand bit signed [2:0] nudge;
  (* spread = "all" *) rand F x;

  constraint weights {
    goal dist {ANY := 15, ROUNDING := 55, SUBNORMAL_OPERAND := 10, BESIDE_POWER := 10, CORNERS := 10};
    tail dist `TAILS;
    corner dist `CORNERS;
  }

  constraint operand {
    if (goal == CORNERS) {
      `IS_CORNER(x, corner)
    } else if (goal != ANY) {
      `NORMAL(x);
      $sign(x) == 0;
    }
    goal == SUBNORMAL_OPERAND -> `EXP(x) inside {[BIAS - M : BIAS - 1]};
    goal == BESIDE_POWER -> $mantissa(x) == 0;
    tail != TIE;  // No root is one.
    if (AIMS && M >= 7 && goal == ROUNDING) $tail($sqrt(x)) == tail;
  }

  let a = goal == SUBNORMAL_OPERAND ? $mul(x, $pack(F, 0, 1, 0), $minMag) : goal == BESIDE_POWER ? $ulps(x, nudge) : x;
endclass
