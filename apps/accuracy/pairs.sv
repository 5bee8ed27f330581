// Two floats of any size and sign. One in eight is a corner, which random bits would hardly ever give.
(* spread = "bits" *) rand f32 x, y;
x dist {[-3.4028235e38 : 3.4028235e38] :/ 63, $zero :/ 1, -$zero :/ 1, $inf :/ 1, -$inf :/ 1, $nan :/ 1,
        $subnormal :/ 1, -$subnormal :/ 1, $min_normal :/ 1, $max_finite :/ 1};
y dist {[-3.4028235e38 : 3.4028235e38] :/ 63, $zero :/ 1, -$zero :/ 1, $inf :/ 1, -$inf :/ 1, $nan :/ 1,
        $subnormal :/ 1, -$subnormal :/ 1, $min_normal :/ 1, $max_finite :/ 1};
