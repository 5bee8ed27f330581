// An operand a, of the format F, that is hard to convert to T.
class convert_vectors;
  parameter type F = f32;
  parameter type T = f16;
  `include "common.svh"
  localparam int T_M = $mantissa_bits(T);
  localparam int T_TOP = (1 << $exponent_bits(T)) - 1 - int'($has_inf(T));
  localparam int DROPPED = M - T_M;  // From a normal result. Three bits can make every tail.

  typedef enum {
    ANY, ROUNDING, SUBNORMAL_ROUNDING, SUBNORMAL_OPERAND, UNDERFLOW, OVERFLOW, FIRST_OVERFLOW,
    CARRY, LARGEST, LEAST_NORMAL, CORNERS
  } goal_t;
  rand goal_t goal;
  rand bit [2:0] tail;
  rand corner_t corner;
  (* spread = "all" *) rand F x, y;

  constraint weights {
    goal dist {
      ANY := 8, ROUNDING := 25, SUBNORMAL_ROUNDING := 20, SUBNORMAL_OPERAND := 4, UNDERFLOW := 4, OVERFLOW := 4,
      FIRST_OVERFLOW := 2, CARRY := 5, LARGEST := 7, LEAST_NORMAL := 6, CORNERS := 15
    };
    tail dist `TAILS;
    corner dist `CORNERS;
  }

  // The exponent of x in T.
  `define RESULT (`EXP(x) - BIAS + $bias(T))

  constraint operand {
    if (goal == CORNERS) {
      `IS_CORNER(x, corner)
    } else if (goal != ANY) {
      `EXP(x) <= TOP;
    }
    goal == ROUNDING -> `RESULT inside {[1 : T_TOP]};
    goal == SUBNORMAL_ROUNDING -> `RESULT inside {[-T_M + 1 : 0]};
    goal == SUBNORMAL_ROUNDING && DROPPED < 3 -> `RESULT <= DROPPED - 2 && $exponent(x) > 0;
    goal == SUBNORMAL_OPERAND -> $exponent(x) == 0;
    goal == UNDERFLOW -> `RESULT inside {[-T_M - 3 : -T_M]} || ($exponent(x) == 0 && $mantissa(x) inside {[1 : 7]});
    goal == OVERFLOW -> `RESULT > T_TOP;
    goal == FIRST_OVERFLOW -> `RESULT == T_TOP + 1 && $mantissa(x) == 0;
    if (goal == SUBNORMAL_ROUNDING || (goal == ROUNDING && DROPPED >= 3)) $tail($convert(T, x)) == tail;
  }

  // For these goals x is at a power of two, and x * y takes about one of T's last places from it.
  constraint results {
    goal == CARRY -> `RESULT inside {[2 : T_TOP]} && $mantissa(x) == 0;
    goal == LARGEST -> `RESULT == T_TOP && &$mantissa(x);
    goal == LEAST_NORMAL -> `RESULT == 1 && $mantissa(x) == 0;
    goal inside {CARRY, LARGEST, LEAST_NORMAL} -> $sign(y) == 1 && `EXP(y) - BIAS + T_M inside {[-5 : 0]};
  }

  let a = goal inside {CARRY, LARGEST, LEAST_NORMAL} ? $fma(x, y, x, $minMag) : x;
endclass
