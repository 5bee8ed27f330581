// The state that an object is drawn in. It is either what a simulator's would be, or there is a warning.
#include "tests/components/classes/solutions.hpp"

namespace sluice::test {
namespace {

const std::string holder =
    "class holder; int n; rand int x; constraint k { x == n; } function new(int given = 1); n = given; endfunction "
    "endclass\n";

TEST(ClassState, ComesFromDeclarationsConstructorsAndFlags) {
  const std::string text = R"(
    class c;
      int table_[$] = '{3, 8}; int bound; rand int x, data[], idle = 7;
      function new(int size = 2); bound = 5; data = new[size]; off.constraint_mode(0); idle.rand_mode(0); endfunction
      constraint on { x inside {table_}; x > bound; foreach (data[i]) data[i] == idle + i; }
      constraint off { x == 0; }
    endclass)";
  EXPECT_EQ(only_row(text, {"x", "data"}), (Row{8, 7, 8}));
  EXPECT_EQ(only_row(text, {"x"}, {{"defines", Value{"bound=0", "x=3"}}}), Row{3});
}

TEST(ClassState, FollowsArgumentsHelpersAndHandles) {
  const std::string text = holder + R"(
    class by_super extends holder; function new(int half = 1); super.new(2 * half); endfunction endclass
    class by_header extends holder(3); endclass
    class by_helper extends holder;
      function void set(int n); this.n = n; endfunction
      function new(); if (0) `uvm_info("id", "text", UVM_LOW) set(4); endfunction
    endclass
    class whole;
      rand by_super a; rand by_header b; rand by_helper c; rand holder d = new(5), e, f;
      function new(); e = new(.given(6)); f = new; f.n = 7; endfunction
    endclass)";
  EXPECT_EQ(only_row(text, {"a.x", "b.x", "c.x", "d.x", "e.x", "f.x"}), (Row{2, 3, 4, 5, 6, 7}));
  EXPECT_EQ(said_of(text), "");
}

TEST(ClassState, ReadsEachMemberAsItWasAtThatStatement) {
  const std::vector<std::pair<std::string, std::int64_t>> cases{
      {"int n = 1; function new(); n += 1; n = n * 5; endfunction", 10},
      {"int n, m = 2; function new(); n = m; m = 3; endfunction", 2},
      {"int m = 2, n = m + 1; function new(); m = 7; endfunction", 3},
      {"int n, m = 2; function new(); n = m; endfunction function void pre_randomize(); m++; endfunction", 2},
      {"int n, m = 2; function int get(); return m; endfunction function new(); n = get(); m = 3; endfunction", 2},
      {"rand int m = 8; int n = m;", 8},
      {"int n; function void set(); n = 6; endfunction function new(); c::set(); endfunction", 6},
      {"rand int m; int n; function new(); m = 3; n = this.m; endfunction", 3},
      {"int n; holder h; function new(); h = new(4); n = h.n; h.n = 9; endfunction", 4},
      {"int n; holder h; function new(); h = new(4); h.n = 9; h = new(5); n = h.n; endfunction", 5},
      {"int n, m = 2; holder h; function new(); h = new(m); m = 3; n = h.n; endfunction", 2},
      {"int n, m = 2; holder h = new; function new(); h.n = m; m = 3; n = h.n; endfunction", 2},
      {"int n, m; holder h = new; function void set(int v); m = v; endfunction "
       "function new(); set(h.n); h.n = 20; n = h.n + m; endfunction",
       21},
      {"rand int m = 2; rand bit a[]; int n; function new(); a = new[m]; n = a.size(); endfunction", 2},
  };
  for (const auto& [items, value] : cases) {
    const std::string text =
        fmt::format("{}class c; {} rand int x; constraint k {{ x == n; }} endclass", holder, items);
    EXPECT_EQ(only_row(text, {"x"}, {{"class", "c"}}), Row{value}) << items;
    EXPECT_EQ(said_of(text, {.ieee = true, .class_name = "c"}), "") << items;
  }
  EXPECT_EQ(only_row("rand int m = 8, x; int n = m; x == n;", {"x"}), Row{8});
}

TEST(ClassState, KeepsTheSizeOfEachArrayThatNoConstraintResizes) {
  const std::string rows = "rand bit a[3][]; a[1].size() inside {1, 2};";
  EXPECT_TRUE(has_law(rows, {"a_size2"}, {{{0, 1, 0}, 1}, {{0, 2, 0}, 1}}));
  EXPECT_CONTAINS(said_of(rows), "no constraint sets the size of `a[0]`");
  const std::string objects = R"(
    class item; rand bit data[] = new[5]; endclass
    class c; rand item items[2]; constraint k { items[0].data.size() inside {1, 2}; } endclass)";
  EXPECT_TRUE(has_law(objects, {"items.data_size"}, {{{1, 5}, 1}, {{2, 5}, 1}}));
}

TEST(ClassState, FollowsModesInOrder) {
  const std::string text = holder + R"(
    class off; rand bit [7:0] x; constraint one { x == 1; } constraint two { x == 2; }
      function new(); this.constraint_mode(0); endfunction
    endclass
    class on extends off; function new(); super.new(); two.constraint_mode(1); endfunction endclass
    class whole; rand on a; rand holder b; constraint k { b.x == 9; }
      function new(); a = new(); b = new(); b.k.constraint_mode(0); endfunction
    endclass)";
  EXPECT_EQ(only_row(text, {"a.x", "b.x"}), (Row{2, 9}));
}

TEST(ClassState, IsWarnedOfWhereItIsNotFollowed) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"int m = 2; function new(); if ($urandom) m = 3; n = m; endfunction", "a method sets `m`"},
      {"function void grow(); n = 9; endfunction function new(); if ($urandom) grow(); endfunction",
       "a method sets `n`"},
      {"function new(); if (1) begin repeat (2) begin n++; end end endfunction", "a method sets `n`"},
      {"function new(); if (1) return; n = 2; endfunction", "a method sets `n`"},
      {"function new(); void'($value$plusargs(\"n=%d\", n)); endfunction", "a method sets `n`"},
      {"function new(); if (!uvm_config_db #(int)::get(null, \"\", \"n\", n)); endfunction", "a method sets `n`"},
      {"function void load(output int r); r = 5; endfunction function new(); load(n); endfunction",
       "a method sets `n`"},
      {"function void load(ref int r); r = 5; endfunction function new(); load(.r(n)); endfunction",
       "a method sets `n`"},
      {"function new(); elsewhere::get_max(n); endfunction", "a method sets `n`"},
      {"int m; function int bump(); n = 2; return 0; endfunction function new(); m = bump(); endfunction",
       "a method sets `n`"},
      {"int m; function new(); m = n++; endfunction", "a method sets `n`"},
      {"int m; function new(); {m, n} = 5; endfunction", "a method sets `n`"},
      {"int l[$] = {1, 2}; constraint j { x inside {l}; } function new(); void'(l.pop_front()); endfunction",
       "a method sets `l`"},
      {"int l[$] = {1, 2}, m; constraint j { x inside {l}; } function new(); m = l.pop_back; endfunction",
       "a method sets `l`"},
      {"int l[$] = {1, 2}; constraint j { x inside {l}; } function new(); int m = l.pop_back(); endfunction",
       "a method sets `l`"},
      {"holder h = new; constraint j { x >= h.n; } function void fill(holder it); it.n = 0; endfunction "
       "function new(); fill(h); endfunction",
       "`h` is taken to be a new object"},
      {"function void fill(c it); it.n = 0; endfunction function new(); fill(this); endfunction", "through `this`"},
      {"holder h; constraint j { x >= h.n; } function new(); holder it; h = new; it = h; it.n = 0; endfunction",
       "`h` is taken to be a new object"},
      {"holder h = new, same = h; constraint j { x >= h.n; } function new(); same.n = 0; endfunction",
       "`h` is taken to be a new object"},
      {"class user; function new(holder it); it.n = 0; endfunction endclass holder h = new; user u = new(h); "
       "constraint j { x >= h.n; }",
       "`h` is taken to be a new object"},
      {"function new(); `SET(n, 5) endfunction", "a macro here is not defined"},
      {"function void grow(); n = 9; endfunction function void pre_randomize(); c::grow(); endfunction",
       "a method sets `n`"},
      {"typedef struct { int low; rand int high; } pair_t; rand pair_t p[2]; function new(); p[0].low = 1; endfunction",
       "the fields of `p` is left out"},
      {"extern function new();", "`new` has no body"},
      {"extern function void setup(); function new(); setup(); endfunction", "`setup` has no body"},
      {"extern function void pre_randomize();", "`pre_randomize` has no body"},
      {"extern function void post_randomize();", "`post_randomize` has no body"},
      {"bit used[int]; constraint j { foreach (used[i]) x != i; }", "`used` is an associative array"},
      {"rand bit regs[int];", "`regs` is an associative array"},
      {"bit used[int] = {3}; constraint j { foreach (used[i]) x != i; }", "cannot be given elements"},
      {"function void pre_randomize(); x.rand_mode(0); endfunction", "its `rand_mode` is left out"},
      {"holder h; constraint j { x > h.x; }", "`h.x` is not drawn and has no value"},
      {"holder h; constraint j { x >= h.n; } function new(holder other); h = other; endfunction",
       "`h` is taken to be a new object"},
  };
  for (const auto& [items, part] : cases) {
    const std::string text =
        fmt::format("{}class c; int n = 1; rand int x; constraint k {{ x == n; }}\n{} endclass", holder, items);
    EXPECT_CONTAINS(said_of(text, {.ieee = true, .class_name = "c"}), part) << items;
  }
}

TEST(ClassState, IsWarnedOfWhereAMethodSetsAVariableOfNoObject) {
  const std::string shared = "int top = 1; package p; int n = 1; endpackage class other; static int s = 1; endclass\n";
  for (const auto& [variable, name] : {std::pair{"top", "top"}, {"p::n", "n"}, {"other::s", "s"}}) {
    const std::string head = shared + "class c; rand int x; constraint k { x == " + variable + "; }\n";
    const floats::Reading reading{.ieee = true, .class_name = "c"};
    EXPECT_EQ(said_of(head + "endclass", reading), "");
    EXPECT_CONTAINS(said_of(head + "function new(); " + variable + " = 2; endfunction endclass", reading),
                    std::string("a method sets `") + name + "`");
  }
}

TEST(ClassState, IsWarnedOfWhereObjectsShouldShareAStatic) {
  const auto said = [](const std::string& items, const std::string& in_new,
                       const std::vector<std::string>& defines = {}) {
    return said_of(fmt::format("class part; rand bit [3:0] x; {} endclass class c; rand part p, q; function new(); p = "
                               "new; q = new; {} endfunction endclass",
                               items, in_new),
                   {.ieee = true, .class_name = "c", .defines = defines});
  };
  const std::string limit = "static int most = 1; constraint k { x <= most; }";
  EXPECT_EQ(said(limit, ""), "");
  EXPECT_CONTAINS(said(limit, "p.most = 5;"), "a method sets `p.most`");
  EXPECT_CONTAINS(said(limit + "static function void set(); most = 5; endfunction", "part::set();"), "a method sets");
  EXPECT_CONTAINS(said(limit, "", {"p.most=5"}), "each object has its own");
  EXPECT_CONTAINS(said("static rand bit y;", ""), "each object has its own");
  EXPECT_CONTAINS(said("static constraint k { x == 0; }", "p.k.constraint_mode(0);"), "each object has its own");
}

TEST(ClassState, KeepsTheFieldsOfARandomStructThatAreNotRandom) {
  const std::string text = R"(
    typedef struct { int low = 3; rand int high; } pair_t;
    rand pair_t plain, given = '{5, 0}, list[1:0] = '{'{7, 0}, '{8, 0}};
    plain.high == plain.low; given.high == given.low; foreach (list[i]) list[i].high == list[i].low;)";
  EXPECT_EQ(only_row(text, {"plain.high", "given.high", "list.high"}), (Row{3, 5, 8, 7}));
}

TEST(ClassState, IsNotWarnedOfWhereItIsOnlyRead) {
  const std::string text = R"(
    class limits; int most = 4; function int get_most(); return most; endfunction endclass
    class c;
      limits l = new; int list[$] = {1, 2, 3}, log[$], n = 2, m, k; rand int x;
      extern function new(int more = 1);
      function int twice(int v); return 2 * v; endfunction
      function void post_randomize(); log.push_back(twice(x)); endfunction
      constraint all { x == m + k + l.most + list[$] + list[$-1]; }
    endclass
    function c::new(int more); m = twice(n) + list.size(); k = l.get_most() + more; endfunction)";
  EXPECT_EQ(only_row(text, {"x"}, {{"class", "c"}}), Row{7 + 5 + 4 + 3 + 2});
  EXPECT_EQ(said_of(text, {.ieee = true, .class_name = "c"}), "");
}

TEST(ClassState, ReadsTheLastElementOfARandomQueue) {
  const std::string text = "class c; rand bit q[$]; constraint k { q.size() inside {1, 2}; q[$] == 1; } endclass";
  EXPECT_TRUE(has_law(text, {"q_size", "q"}, {{{1, 1, 0}, 2}, {{2, 0, 1}, 1}, {{2, 1, 1}, 1}}));
}

}  // namespace
}  // namespace sluice::test
