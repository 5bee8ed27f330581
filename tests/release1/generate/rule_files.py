"""Constraint files that each aim at one rule of the solver or of the stream, with $T for each of some types."""

INTEGERS = ["byte", "int", "bit [63:0]"]
FLOATS = ["f16", "f32", "f64"]
FORMATS = FLOATS + ["bf16", "tf32", "f128", "e7m30", "e4m3fn", "e4m3fnuz", "e5m2fnuz", "e3m2fn", "e2m1fn"]
BITS = '(* spread = "bits" *) '

RULES = {
    # The draws
    "whole_type": (FORMATS + INTEGERS + ["bit", "longint"], "rand $T a;"),
    "by_bits": (["f16", "f64", "f128", "e4m3fnuz"], BITS + "rand $T a, b; b inside {[-1.0 : a]};"),
    "near_zero": (["f32", "f64", "f128"], "rand $T a, b; a inside {[-1e-30 : 1e30]}; b inside {[$ulps(a, -2) : a]};"),
    "several_ranges": (FLOATS, "rand $T a; a inside {[-9.0 : -8.0], [1e-3 : 2e-3], [0.5 : 3.0]};"),
    "only_points": (["f32"], "rand $T a; a inside {[1.0 : 1.0], [2.0 : 2.0], [-0.0 : 0.0]};"),
    "enum": (["int"], "typedef enum {A = 1, B = 4, C, D = 90} e; rand e a; rand $T b; b inside {[a : D]}; a != B;"),
    "many_redraws": (["int"], "rand $T a, b; a inside {[0 : 99999]}; b inside {[0 : 99999]}; (a ^ b) % 29 == 0;"),
    "many_attempts": (["f32"], "rand $T a; rand bit [19:0] b; a inside {1.0, 2.0, [3.0 : 4.0]}; (b ^ 5) % 3001 == 0;"),
    # Choices
    "dist": (INTEGERS, "rand $T a; a dist {0 := 3, [1 : 9] := 1, [10 : 99] :/ 5, [100 : $] :/ 1};"),
    "dist_of_corners": (FLOATS, "rand $T a; a dist {[1 : 2] :/ 4, $nan := 1, -$inf := 1, $subnormal := 2, -0.0 := 1};"),
    "dist_weighed_by_a_variable": (["int"], "rand bit [2:0] w; rand $T a; a dist {1 := w, [2 : w + 2] := 1, 50 := 0};"),
    "dist_under_guards": (["int", "f32"], "rand bit [1:0] g; rand $T a; g == 0 -> a dist {1 := 1, [2 : 9] :/ 3};\n"
                          "g < 2 -> a dist {[1 : 4] :/ 1, 7 := 9}; a inside {[0 : 99]};"),
    "dist_cut_and_emptied": (["int"], "rand $T a, b; a inside {[0 : 40]}; b dist {[0 : 9] :/ 1, [20 : 29] :/ 1, 50 := 1};"
                             " b > a; !(b inside {[a + 2 : a + 9]});"),
    "dist_item_fails_a_check": (["int"], "rand $T a, b; a inside {[0 : 9]};\n"
                                "b dist {a := 1, [3 : 3] := 1, [100 : 99999] :/ 1}; (b ^ 1) % 3 != 0;"),
    "dist_of_a_constant": (["int"], "rand $T a; 3 dist {3 := 1}; a inside {[0 : 9]};"),
    "inside_shares": (FLOATS, "rand $T a, b; a inside {1.0, [2 : 3], [5 : 6], $inf}; b == 5.0 || b < 1 || a == b;"),
    "tested_corner": (["f32"], "rand bit c; rand $T a; c ? a inside {$nan} : a > 0;"),
    "asked_corner": (["f32"], "rand $T a, b, c; a == $inf; -0.0 == b; c != $max_finite; c > 1e38;"),
    "excluded_corner": (["f32"], BITS + "rand $T a; a inside {[-1e-37 : 1e-37]}; !(a inside {$subnormal});"),
    # Intervals
    "linear": (INTEGERS, "rand $T a, b; a inside {[0 : 30]}; 3 * b - 2 * a <= 40; -5 * b < a - 7;"),
    "cancelled_terms": (["int"], "rand $T a, b; a inside {[0 : 9]}; b inside {[0 : 99]}; b + a - b < 5 || b > 90;"),
    "min_and_max": (["int", "f32"], "rand $T a, b, c; a inside {[0 : 9]}; $min(b, a) >= 3; $max(a, b) <= 20;\n"
                    "$min(a, c) <= 4; $max(c, a) >= 8; c inside {[-9 : 30]};"),
    "bisection": (FLOATS + ["f128", "e4m3fn"], "rand $T a, b; a inside {[0.25 : 0.75]}; a + b == 1;"),
    "product_either_way": (["int", "f32"], "rand $T a, b; a inside {[-9 : 9]}; b inside {[-99 : 99]}; a * b < -5;"),
    "square": (["int", "f32"], "rand $T a; a * a < 2000;"),
    "reciprocal": (["int", "f32"], "rand $T a; a inside {[-9999 : 9999]}; 5000 / a > 3 || 5000 / a < -7;"),
    "reciprocal_from_zero": (["int"], "rand $T a; a inside {[0 : 99999]}; 5000 / a > 3;"),
    "shifts": (["int"], "rand $T a; rand bit [4:0] n, m; a inside {[1 : 99]}; (a << n) < 9999; (99999 >> m) > a;"),
    "root_and_fma": (["f32", "e4m3fn"], "rand $T a, b; $sqrt(a) < 3; $fma(a, b, 1.0) inside {[2.0 : 4.0]};"),
    "absolute": (["int", "f32"], "rand $T a, b; a inside {[-9 : 9]}; $abs(b - a) inside {[3 : 5]};"),
    "unequal": (["int", "f16"], "rand $T a, b; a inside {[1 : 2]}; b inside {[1 : 2]}; a != b; b != 1.5;"),
    "mixed_formats": (["f16", "f64", "e4m3fn", "int"], "rand f32 a; rand $T b, c; a inside {[1 : 99]};\n"
                      "b <= a; b > a / 2; c == $T'(a);"),
    "casts": (["f32"], "rand $T a; rand int n; int'(a) inside {[-3 : 7]}; byte'(n) == 5; n inside {[0 : 3000]};"),
    "literal_past_the_format": (["e2m1fn", "e4m3fn"], "rand $T a; a < 1e6; a >= -1e6;"),
    "fields": (["f32", "e5m2fnuz"], BITS + "rand $T a; $sign(a) == 1; $exponent(a) inside {[3 : 9]};"),
    "fits_128_bits_once_bounded": (["bit [63:0]"], "rand $T a, b; a < 9; b < 9; a * b * b < 99;"),
    # Strides
    "remainder": (INTEGERS, "rand $T a; a % 7 == 3;"),
    "remainder_by_a_variable": (["int"], "rand $T m, r, a; m inside {[2 : 99]}; r inside {[0 : m - 1]}; r == a % m;"),
    "aligned": (["bit [63:0]", "int"], "rand bit g; rand $T a; a[3:0] == 0; g -> a[11:0] == 16; !(a inside {[0 : 99]});"),
    "mantissa": (["f32", "f128", "e5m2fnuz"], "rand bit [1:0] m; rand $T a; $mantissa(a) == m;"),
    # Looking ahead
    "chain": (["int", "f32"], "rand $T a, b, c, d; 0 <= a; a < b; b < c; c < d; d <= 6;"),
    "guarded_chain": (["int"], "rand $T a, b; rand bit g; rand $T c; a inside {[0 : 20]}; b inside {[0 : 20]};\n"
                      "c <= 30; g -> c >= a + b; c >= a + b - 5; if (a > 3) c >= a + b - 9;"),
    "ahead_through_a_union": (["int"], "rand $T a, b; a inside {[0 : 99]}; b inside {[a : a + 2]};\n"
                              "b inside {[10 : 12], [50 : 55]}; b < a + 1 || b > a + 1;"),
    "ahead_through_bisection": (["f32"], "rand $T a, b, c; a inside {[1 : 99]}; b inside {[1 : 2]}; c inside {[1 : 2]};\n"
                                "a * b > 20; a * c < 50; a * c > 30;"),
    "rising_array": (["int", "f32"], "rand $T x[]; x.size() <= 12; foreach (x[i]) { x[i] inside {[1 : 14]};\n"
                     "if (i > 0) x[i] > x[i - 1]; }"),
    "falling_array": (["int"], "rand $T top, x[]; top inside {[0 : 40]}; x.size() inside {[2 : 9]};\n"
                      "foreach (x[i]) { x[i] >= 0; x[i] <= top; if (i > 0) x[i] <= x[i - 1] - 3; }"),
    "impossible_element": (["int"], "rand $T x[]; x.size() <= 8; foreach (x[i]) { x[i] >= i; x[i] <= 4; }"),
    "element_past_the_size": (["int"], "rand $T x[]; x.size() <= 3; x[1] > 5 || x[7] == 1 || x.size() == 0;"),
    "empty_array": (["int"], "rand $T a, x[]; x.size() == 0;"),
    "random_index": (["byte"], "rand bit [1:0] k; rand $T x[3], y; x[k] == 7; y < x[2 - k];"),
    "solve_before": (["int"], "rand $T a, x[], b; solve b before a; solve x.size() before x; solve a, b before x;\n"
                     "a inside {[0 : 9]}; b inside {[a : 9]}; x.size() <= a;"),
    # The kernel's shapes, which leave the samples alone: the quick pass ends at 16 values, and ports at 100.
    **{
        f"{count}_variables": (["bit [6:0]"], f"rand $T {', '.join(f'v{i}' for i in range(count))};")
        for count in (16, 17, 100, 101)
    },
}


def rule_files():
    for rule, (types, text) in RULES.items():
        for kind in types:
            short = "".join(letter for letter in kind if letter.isalnum())
            yield f"{rule}.{short}", text.replace("$T", kind)
