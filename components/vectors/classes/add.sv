// Operands a and b that are hard to add, or to subtract.
class add_vectors;
  parameter type F = f32;
  parameter bit SUBTRACTS = 0;
  `include "common.svh"

  typedef enum {
    ANY, ROUNDING, FAR, BORROW, SUBNORMAL, OVERFLOW, OPPOSITE, CANCEL, CARRY, LARGEST, SIGNS, CORNERS
  } goal_t;
  rand goal_t goal;
  rand bit [2:0] tail;
  rand corner_t corner_x, corner_y;
  rand bit [1:0] nudge;
  rand bit swaps;
  (* spread = "all" *) rand F x, y;

  constraint weights {
    goal dist {
      ANY := 3, ROUNDING := 30, FAR := 4, BORROW := 4, SUBNORMAL := 6, OVERFLOW := 3, OPPOSITE := 2, CANCEL := 12,
      CARRY := 6, LARGEST := 6, SIGNS := 4, CORNERS := 20
    };
    tail dist `TAILS;
    corner_x dist `CORNERS;
    corner_y dist `CORNERS;
  }

  // How far y lies below x.
  `define GAP (`EXP(x) - `EXP(y))

  constraint operands {
    if (goal inside {SIGNS, CORNERS}) {
      `IS_CORNER(x, corner_x)
      `IS_CORNER(y, corner_y)
    } else if (goal != ANY) {
      `EXP(x) <= TOP;
      `EXP(y) <= TOP;
    }
    goal == SIGNS -> corner_x inside {ZERO, INF} && corner_y == corner_x;
    goal == ROUNDING -> `GAP inside {[0 : M + 1]} && `EXP(x) < TOP;
    goal == FAR -> `GAP inside {[M : M + 4]};
    goal == BORROW -> `GAP inside {[1 : M + 4]} && $mantissa(x) == 0 && $sign(x) != $sign(y);
    goal == SUBNORMAL -> `EXP(x) <= 2 && `EXP(y) <= 1;
    goal == OVERFLOW -> `EXP(x) == TOP && `GAP == 0 && $sign(x) == $sign(y);
    if (AIMS && goal == ROUNDING) $tail($add(x, y)) == tail;
  }

  // For these goals x is the sum that is wanted, and the first term is worked out from it.
  constraint results {
    goal == CANCEL -> -`GAP inside {[1 : M + 1]} && nudge == 0;
    goal == CARRY -> $mantissa(x) == 0 && nudge == 0;
    goal == LARGEST -> x inside {$max_finite, -$max_finite} && nudge <= 2;
    goal inside {CARRY, LARGEST} -> `GAP inside {[1 : M + 1]} && $sign(x) == $sign(y);
  }

  let outward = $sign(x) ? -int'(nudge) : int'(nudge);
  let first = goal inside {CANCEL, CARRY, LARGEST} ? $ulps($sub(x, y, $minMag), outward) : goal == OPPOSITE ? -y : x;
  let a = swaps ? y : first;
  let other = swaps ? first : y;
  let b = SUBTRACTS ? -other : other;
endclass
