// Every shape, with its sides in every order: for a routine about which nothing is known yet. The sizes stay where a
// product of four sides fits; tiny.sv and huge.sv go beyond.
typedef enum {
  ORDINARY, NEEDLE, NEARLY_FLAT, EQUAL_SIDES, FLAT, ZERO_SIDE, NEARLY_MEETS, FAR_APART, NEGATIVE_SIDE, NOT_FINITE
} kind_t;
rand kind_t kind;
(* spread = "bits" *) rand f32 longest;
rand f32 middle;
(* spread = "bits" *) rand f32 shortest;
rand f32 factor;
rand bit [2:0] order;
rand f32 a, b, c;

kind dist { ORDINARY := 18, NEEDLE := 32, NEARLY_FLAT := 18, EQUAL_SIDES := 5, FLAT := 8, ZERO_SIDE := 2,
            NEARLY_MEETS := 8, FAR_APART := 4, NEGATIVE_SIDE := 2, NOT_FINITE := 3 };
longest inside {[1e-3 : 1e6]};

// Within a factor of two, the difference of two floats is exact.
if (kind inside {NEEDLE, ZERO_SIDE}) middle dist { longest := 1, [$ulps(longest, -16) : longest] :/ 1 };
else if (kind == EQUAL_SIDES) middle dist { longest := 1, [longest / 2 : longest] :/ 1 };
else middle inside {[longest * 0.51 : $ulps(longest, -64)]};

kind inside {ORDINARY, NOT_FINITE} -> shortest inside {[$ulps(longest - middle, 1) : middle]};
kind == NEEDLE -> { shortest inside {[longest / 1e9 : longest / 16]}; shortest > longest - middle; }
kind == NEARLY_FLAT -> shortest inside {[$ulps(longest - middle, 1) : $ulps(longest - middle, 16)]};
kind == EQUAL_SIDES -> shortest == middle;
kind == FLAT -> shortest == longest - middle;
kind == ZERO_SIDE -> shortest == 0;
kind == NEARLY_MEETS -> shortest inside {[$ulps(longest - middle, -4) : $ulps(longest - middle, -1)]};
kind == FAR_APART -> shortest inside {[(longest - middle) / 1024 : (longest - middle) / 2]};
kind == NEGATIVE_SIDE -> shortest inside {[-middle : middle - longest]};

// Now and then all three sides are negative, or zero.
factor dist { 1.0 := 98, -1.0 := 1, 0.0 := 1 };

// The six orders. Infinity or NaN takes the place of the longest side.
order < 6;
if (order / 2 != 0) a == factor * (order inside {2, 4} ? middle : shortest);
else if (kind == NOT_FINITE) a inside {$inf, $nan};
else a == factor * longest;

if (order / 2 != 1) b == factor * (order inside {0, 5} ? middle : shortest);
else if (kind == NOT_FINITE) b inside {$inf, $nan};
else b == factor * longest;

if (order / 2 != 2) c == factor * (order inside {1, 3} ? middle : shortest);
else if (kind == NOT_FINITE) c inside {$inf, $nan};
else c == factor * longest;
