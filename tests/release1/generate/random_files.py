"""Constraint files from a random grammar, over every type and operator of the language."""

import random

FLOATS = ["f32", "f32", "f32", "f16", "f16", "bf16", "tf32", "f64", "f128", "e7m30", "e5m2", "e4m3fn", "e4m3fnuz",
          "e5m2fnuz", "e3m2fn", "e2m3fn", "e2m1fn"]
INTEGERS = ["bit", "bit [2:0]", "bit [7:0]", "bit signed [4:0]", "byte", "shortint", "int", "int unsigned",
            "bit [39:0]", "longint", "bit [63:0]"]
REALS = ["-3.0", "-1.25", "-0.375", "0.0", "0.1", "0.5", "1.0", "1.625", "2.75", "4"]
CORNERS = ["$zero", "-$zero", "$inf", "-$inf", "$nan", "$qnan", "$snan", "$subnormal", "-$subnormal", "$normal",
           "$min_subnormal", "$min_normal", "$max_finite"]


class Maker:
    def __init__(self, seed):
        self.random = random.Random(seed)
        self.format = self.pick(FLOATS)
        self.values = []  # Each is a name, and whether it is a float
        self.lines = []

    def below(self, count):
        # Only random() is promised to give the same numbers in every version of Python.
        return int(self.random.random() * count)

    def pick(self, choices):
        return choices[self.below(len(choices))]

    def declare(self, name, shape=""):
        is_float = self.below(2) == 0
        kind = self.format if is_float else self.pick(INTEGERS)
        spread = '(* spread = "bits" *) ' if is_float and self.below(3) == 0 else ""
        self.lines.append(f"{spread}rand {kind} {name}{shape};")
        if shape == "[]":
            self.lines.append(f"{name}.size() inside {{[{self.below(3)} : {2 + self.below(3)}]}};")
            self.values.append((f"{name}.size()", False))
        if self.below(5) > 0:
            low = self.pick(["-4.0", "0.0", "0.25"] if is_float else ["-100", "0", "0", "1"])
            high = self.pick(["1.5", "4.0", "6.0"] if is_float else ["20", "1000", "100000"])
            bound = f"inside {{[{low} : {high}]}};"
            self.lines.append(f"foreach ({name}[i]) {name}[i] {bound}" if shape else f"{name} {bound}")
        self.values += [(f"{name}[{i}]", is_float) for i in range(2)] if shape else [(name, is_float)]

    def constant(self, is_float):
        return f"({self.pick(REALS) if is_float else self.below(20) - 4})"

    def variable(self, is_float):
        name, holds_float = self.pick(self.values)
        if holds_float == is_float:
            return name
        if is_float:
            return f"{self.format}'({name})"
        return self.pick(["$sign", "$exponent", "$mantissa", "int'", "byte'"]) + f"({name})"

    def term(self, is_float, depth):
        if depth == 0:
            return self.variable(is_float)
        a = self.term(is_float, self.below(depth))
        b = self.constant(is_float) if self.below(2) else self.term(is_float, self.below(depth))
        forms = [f"({a} + {b})", f"({a} - {b})", f"({b} - {a})", f"({a} * {b})", f"({a} / {b})", f"({b} / {a})",
                 f"(-{a})", f"$abs({a})", f"$min({a}, {b})", f"$max({a}, {b})", f"({self.comparison(0)} ? {a} : {b})"]
        if is_float:
            forms += [f"$sqrt({a})", f"$fma({a}, {b}, {a})", f"$ulps({a}, {self.below(9) - 4})"]
        else:
            forms += [f"({a} % {b})", f"({a} & {b})", f"({a} | {b})", f"({a} ^ {b})", f"({a} >> {self.below(4)})",
                      f"({a} << {self.below(4)})", f"({a} >> ({b} & 3))", f"({a} << ({b} & 3))"]
        return self.pick(forms)

    def comparison(self, depth):
        is_float = self.pick(self.values)[1]
        a = self.term(is_float, self.below(depth + 1))
        if self.below(3) == 0:
            b = self.constant(is_float)
        else:
            b = self.term(is_float != (self.below(8) == 0), self.below(depth + 1))
        return f"({a} {self.pick(['<', '<', '<=', '==', '!=', '>=', '>', '>'])} {b})"

    def item(self, is_float, is_constant):
        def end():
            return self.constant(is_float) if is_constant or self.below(2) else self.term(is_float, self.below(2))

        if is_float and self.below(4) == 0:
            return self.pick(CORNERS)
        low = end()
        return self.pick([low, f"[{low} : {low} + {1 + self.below(3)}]", f"[{low} : $]", f"[$ : {low}]"])

    def condition(self, depth):
        kind = self.below(8) if depth else 0
        if kind < 4:
            return self.comparison(2)
        if kind == 4:
            is_float = self.pick(self.values)[1]
            items = ", ".join(self.item(is_float, False) for _ in range(1 + self.below(3)))
            return f"({self.term(is_float, self.below(2))} inside {{{items}}})"
        a, b = self.condition(depth - 1), self.condition(depth - 1)
        return [f"(!{a})", f"({a} && {b})", f"({a} || {b})"][kind - 5]

    def dist(self):
        name, is_float = self.pick(self.values)
        weighed = (f"{self.item(is_float, True)} {self.pick([':=', ':/'])} {1 + self.below(9)}" for _ in range(3))
        return f"{name} dist {{{', '.join(weighed)}}};"

    def statement(self):
        kind = self.below(8)
        if kind < 4:
            return self.condition(2) + ";"
        if kind == 4:
            return f"{self.comparison(1)} -> {self.condition(1)};"
        if kind == 5:
            return f"if ({self.comparison(1)}) {self.condition(1)}; else {self.condition(1)};"
        return self.dist()


def random_file(seed):
    maker = Maker(seed)
    for name in "abcd"[: 2 + maker.below(3)]:
        maker.declare(name)
    if maker.below(4) == 0:
        maker.declare("x", maker.pick(["[]", "[3]"]))
    if maker.below(6) == 0:
        maker.lines.append("solve b before a;")
    statements = [maker.statement() for _ in range(1 + maker.below(3))]
    return "\n".join(maker.lines + statements)
