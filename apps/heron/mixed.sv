// Every shape, with its sides in every order: for a routine about which nothing is known yet.
typedef enum { ORDINARY, NEEDLE, NEARLY_FLAT, FLAT, NEARLY_MEETS, FAR_APART, NEGATIVE, NOT_FINITE } kind_t;
rand kind_t kind;
rand f32 longest, middle;
(* spread = "bits" *) rand f32 shortest;
rand bit [2:0] order;
rand f32 a, b, c;

kind dist { ORDINARY := 20, NEEDLE := 35, NEARLY_FLAT := 20, FLAT := 8, NEARLY_MEETS := 8, FAR_APART := 4,
            NEGATIVE := 2, NOT_FINITE := 3 };
longest inside {[1.0 : 1023.0]};

// Within a factor of two, the difference of two floats is exact.
if (kind == NEEDLE) middle dist { longest := 1, [$ulps(longest, -16) : longest] :/ 1 };
else middle inside {[longest * 0.51 : $ulps(longest, -64)]};

kind == NEEDLE -> { shortest inside {[longest / 1e9 : longest / 16]}; shortest > longest - middle; }
kind == NEARLY_FLAT -> shortest inside {[$ulps(longest - middle, 1) : $ulps(longest - middle, 16)]};
kind == FLAT -> shortest == longest - middle;
kind == NEARLY_MEETS -> shortest inside {[$ulps(longest - middle, -4) : $ulps(longest - middle, -1)]};
kind == FAR_APART -> shortest inside {[(longest - middle) / 1024 : (longest - middle) / 2]};
kind == NEGATIVE -> shortest inside {[-middle : middle - longest]};
kind inside {ORDINARY, NOT_FINITE} -> shortest inside {[$ulps(longest - middle, 1) : middle]};

// The six orders. Infinity or NaN takes the place of the longest side.
order < 6;
if (order / 2 != 0) a == (order inside {2, 4} ? middle : shortest);
else if (kind == NOT_FINITE) a inside {$inf, $nan};
else a == longest;

if (order / 2 != 1) b == (order inside {0, 5} ? middle : shortest);
else if (kind == NOT_FINITE) b inside {$inf, $nan};
else b == longest;

if (order / 2 != 2) c == (order inside {1, 3} ? middle : shortest);
else if (kind == NOT_FINITE) c inside {$inf, $nan};
else c == longest;
