"""For each constant of solver/tuning.hpp, a file that is just within it and a file that is just past it.

A file's name begins with its constant's. Its samples, or whether it is refused, tell on which side the solver put it.
"""


def each(count, statement):
    """`statement` for each K below `count`, in a few words. The file declares `bit n[64]`."""
    return f"foreach (n[i]) foreach (n[j]) if (i * 64 + j < {count}) {statement.replace('K', '(i * 64 + j)')}"


def enumerated_keys(count):
    return f"rand int a; a inside {{[1 : {count}]}}; (a ^ 1000) < 2000;"


def enumerated_keys_of_an_element(count):
    return f"rand int x[300]; foreach (x[i]) {{ x[i] inside {{[1 : {count}]}}; (x[i] ^ 5) < 9; }}"


def enumerated_runs(count):
    return f"rand int a; a inside {{[0 : {4 * count - 1}]}}; (a & 2) == 0;"


def look_ahead_searches(count):
    bounds = "".join(f"c{i} <= 5000; c{i} >= (a + {9 * (count - i)}) * b;\n" for i in range(count))
    names = ", ".join(f"c{i}" for i in range(count))
    return f"rand int a, b, {names};\n{bounds}a inside {{[1 : 20]}}; b inside {{[1 : 9999]}};"


def splits(count):
    folded = "a"
    for depth in range(count):
        folded = f"$abs({folded} - {32000 >> depth})"
    return f"rand int a; a inside {{[0 : 64000]}}; {folded} < 500;"


def computed_pieces(first, second):
    def among(count, start):
        step = 420 // (count - 1)
        return "a inside {" + ", ".join(f"[b + {start + step * i} : b + {start + step * i + 20}]" for i in range(count)) + "}"

    return (f"rand int b, a; b inside {{[0 : 9]}}; a inside {{[-1 : 450]}};\n"
            f"a == -1 || {among(first, 0)} &&\n{among(second, 9)};")


def bounds(count):
    # The range's own end counts as the first bound, and `y >= a` is the last.
    return ("rand bit n[64]; rand int a, p, y; a inside {[0 : 20000]}; p inside {[0 : 5000]}; y inside {[0 : 6000]};\n"
            + each(count - 2, "y >= p - K;") + " y >= a;")


def pairs(lows, highs):
    return ("rand bit n[64]; rand int p, q, y; p inside {[0 : 999]}; q inside {[0 : 999]}; y inside {[0 : 999]};\n"
            + each(lows - 1, "y >= p - K;") + "\n" + each(highs - 1, "y <= q + K;"))


def union_pairs(pieces, rules):
    ranges = ", ".join(f"[{20 * i} : {20 * i + 9}]" for i in range(pieces))
    return (f"rand bit n[64]; rand int p, y; p inside {{[0 : {20 * pieces}]}}; y inside {{{ranges}}};\n"
            + each(rules, "y inside {[p - K : p + K]};"))


def derived_rules(count):
    # The rule from x[0] is found last, and is the tightest.
    return (f"rand int a, b, x[{count}]; a inside {{[1 : 1000]}}; b inside {{[0 : 60000]}};\n"
            f"foreach (x[i]) x[i] inside {{[a * ({count + 1} - i) : b]}};")


def derived_height(count):
    scrambled = "a" + "".join(f" ^ {1 + i % 7}" for i in range(count))
    return f"rand bit [6:0] a, b; rand bit [7:0] y; y <= 150; y >= b + ({scrambled});"


def staircase_step(step):
    return (f"(* spread = \"bits\" *) rand f128 x[]; x.size() <= 52;\n"
            f"foreach (x[i]) {{ x[i] inside {{[1.0 : $ulps(f128'(1.0), 1 << 70)]}};\n"
            f"if (i > 0) x[i] >= $ulps(x[i - 1], {step}); }}")


def stride(past_the_largest_key):
    return ("rand bit [63:0] k, a; k dist {[2 : 9] :/ 1000000, 64'hFFFF_FFFF_FFFF_FFFF :/ 1};\n"
            f"a % (k + {past_the_largest_key}) == 1;")


def float_work(count):
    # These hold by their ranges, so they cost the compiler much and the kernel nothing.
    product = "f32'(K * 8 + k)"
    for _ in range(12):
        product = f"$fma({product}, f32'(a), f32'(a))"
    return "rand bit n[64], m[8]; rand bit a;\nforeach (m[k]) " + each(count, f"{product} < 1e30;")


def nodes(count):
    return "rand bit n[64], m[8]; rand bit [19:0] a;\nforeach (m[k]) " + each(count, f"((K * 8 + k){' ^ a' * 100}) >= 0;")


SIDES = {
    "max_enumerated_keys": (enumerated_keys(4096), enumerated_keys(4097)),
    "min_enumerated_keys": (enumerated_keys_of_an_element(16), enumerated_keys_of_an_element(17)),
    "max_enumerated_runs": (enumerated_runs(64), enumerated_runs(65)),
    "max_look_ahead_searches": (look_ahead_searches(2), look_ahead_searches(3)),
    "max_splits": (splits(4), splits(5)),
    "max_computed_pieces": (computed_pieces(8, 8), computed_pieces(5, 13)),
    "max_bounds": (bounds(4096), bounds(4097)),
    "max_pairs": (pairs(64, 64), pairs(17, 241)),
    "max_union_pairs": (union_pairs(4, 15), union_pairs(41, 4)),
    "max_derived_rules": (derived_rules(48), derived_rules(49)),
    "max_derived_height": (derived_height(97), derived_height(98)),
    "max_staircase_step": (staircase_step("1 << 64"), staircase_step("(1 << 64) + 1")),
    "max_stride": (stride(1), stride(2)),
    "max_compile_steps": (float_work(990), float_work(1010)),
    "max_nodes": (nodes(2460), nodes(2480)),
}


def constant_files():
    for constant, (within, past) in SIDES.items():
        yield f"{constant}.within", within
        yield f"{constant}.past", past
