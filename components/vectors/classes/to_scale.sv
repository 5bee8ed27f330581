// An operand a that is hard to convert to an e8m0 scale, which drops its whole mantissa.
class to_scale_vectors;
  parameter type F = f32;
  `include "common.svh"

  typedef enum {ANY, ROUNDING, LARGEST, LEAST, CORNERS} goal_t;
  rand goal_t goal;
  rand corner_t corner;
  rand bit is_half;
  rand int nudge;
  (* spread = "all" *) rand F x;

  constraint weights {
    goal dist {ANY := 15, ROUNDING := 45, LARGEST := 10, LEAST := 15, CORNERS := 15};
    corner dist `CORNERS;
  }

  constraint operand {
    if (goal == CORNERS) {
      `IS_CORNER(x, corner)
    } else if (goal != ANY) {
      `EXP(x) <= TOP;
      $sign(x) == 0;
    }
    goal == LARGEST -> `EXP(x) - BIAS inside {[126 : 130]};
    goal == LEAST -> `EXP(x) - BIAS inside {[-129 : -127]};
    nudge inside {[-1 : 1]};
  }

  let power = $pack(F, 0, $exponent(x), 0);
  let a = goal == ROUNDING ? $ulps(is_half ? $mul(power, 1.5) : power, nudge) : x;
endclass
