// Declarations and directives. Each file has one solution, which is worked out by hand.
#include "tests/components/classes/solutions.hpp"

namespace sluice::test {
namespace {

TEST(Classes, InheritAndReplaceConstraints) {
  const std::string text = R"(
    package p; localparam int W = 4; typedef enum logic [W-1:0] {A[2] = 3, B} e_t; endpackage
    class base #(int N = 1, type T = bit); rand T x; constraint own { x == N; } constraint gone { x == 0; } endclass
    class item extends base #(.T(byte), .N(-5));
      import p::*;
      rand p::e_t e;
      constraint gone { e > A1; }
      extern constraint later;
      rand bit [W:0] y;
      static constraint s { super.x < 0; }
    endclass
    constraint item::later { y == '1; })";
  EXPECT_EQ(only_row(text, {"x", "e", "y"}), (Row{-5, 5, 31}));
  EXPECT_EQ(only_row(text, {"x"}, {{"class", "base"}, {"defines", Value{"N=0"}}}), Row{0});
}

TEST(Classes, HoldObjectsStructsAndMatrices) {
  const std::string text = R"(
    typedef struct packed { bit [2:0] op; bit signed [4:0] imm; } word_t;
    class part; rand bit [3:0] n; int least = 14; constraint c { n > least; } endclass
    class whole;
      rand word_t word; rand part parts[2]; rand bit [1:0][3:0] nibbles; rand int m[2][1:3]; rand bit [0:3] up;
      rand bit [71:0] wide;
      constraint c { word == 8'hBF; nibbles[1] == parts[0].n; nibbles[0] == 2; foreach (m[i, j]) m[i][j] == 10 * i + j;
                     up[0] == 1; up[1 +: 3] == 3'b001; wide == {8'h12, 64'h34}; }
    endclass)";
  EXPECT_EQ(only_row(text, {"word.op", "word.imm", "parts.n", "nibbles", "m", "up", "wide"}),
            (Row{5, -1, 15, 15, 0xF2, 1, 2, 3, 11, 12, 13, 9, 0x34, 0x12}));
}

TEST(Classes, TakeAMacrosParametersOverSeveralLines) {
  EXPECT_EQ(only_row("`define SUM(a,\n  b = 1) \\\n  a + b\nrand int x; x == `SUM(6);", {"x"}), Row{7});
}

TEST(Classes, FollowMacrosAndIncludes) {
  const Folder folder;
  folder.write("sizes.svh",
               "`ifndef WIDTH\r\n`define WIDTH 4\r\n`endif\r\n`define IS(name, value = 2) \\\r\n  constraint c_``name "
               "{ name == value; }\r\n");
  const fs::path file = folder.write("item.sv", R"(`timescale 1ns/1ps
    `include "uvm_macros.svh"
    `include "sizes.svh"
    module tb; wire w; always @(posedge w) begin $display("class %d", 1); end
      class item extends uvm_object; `uvm_object_utils(item)
        rand bit [`WIDTH-1:0] a, b; virtual bus_if.master vif; uvm_analysis_port #(item) port;
        `IS(a)
        `ifdef NEVER `IS(b, 1) `elsif WIDTH `IS(b, `WIDTH'hFF) `else `IS(b, 3) `endif
        covergroup cg; coverpoint a { bins low = {0}; } endgroup
        task run(); #10 `unknown(a) ; endtask
      endclass
    endmodule)");
  EXPECT_EQ(rows_of(draw_file(file, 1), {"a", "b"})[0], (Row{2, 15}));
  EXPECT_EQ(rows_of(draw_file(file, 1, {{"defines", Value{"WIDTH=6"}}}), {"a", "b"})[0], (Row{2, 63}));
}

TEST(Classes, HaveTheStandardsOperatorsAndMethods) {
  EXPECT_EQ(only_row("rand bit [7:0] x; $countones(x) == 2; x inside {8'b1???_???1};", {"x"}), Row{0x81});
  EXPECT_EQ(only_row("rand bit [7:0] x; $onehot(x); $clog2(x) == 5;", {"x"}), Row{32});
  EXPECT_EQ(only_row("rand bit [3:0] x; foreach (x[i]) x[i] <-> i % 2; $countbits(x, '0) == 2;", {"x"}), Row{10});
  EXPECT_EQ(only_row("rand bit [3:0] x[2]; x[0] == 9; x.sum() == 4'd1; x.xor() with (item + item.index) == 0;", {"x"}),
            (Row{9, 8}));
  EXPECT_EQ(only_row("rand bit [1:0] i; int t[3] = '{4, 6, 4}; t[i] != 4;", {"i"}), Row{1});
  EXPECT_EQ(only_row("rand bit [2:0] d; 6 / d > 5;", {"d"}), Row{1});
  EXPECT_EQ(only_row("rand int n; n > 2.5; n < 1e1 / 3 + 0.5;", {"n"}), Row{3});
}

TEST(Classes, UnrollTheFunctionsThatTheyCall) {
  const std::string text = R"(
    class c; rand bit [5:0] v; rand bit [2:0] f;
      function int ones(bit [5:0] w); for (ones = 0; w != 0; w = w >> 1) ones += w & 1'b1; endfunction
      function automatic int fact(int n); if (n <= 1) return 1; return n * fact(n - 1); endfunction
      constraint k { ones(v) == 5; v < 32; f == fact(3); }
    endclass)";
  EXPECT_EQ(only_row(text, {"v", "f"}), (Row{31, 6}));
}

TEST(Classes, CallFunctionsByTheStandardsScopes) {
  const std::string text = R"(
    package first; function int pick(); return 1; endfunction endpackage
    package second; function int pick(); return 2; endfunction endpackage
    import second::*;
    class base; rand int plain, dynamic;
      function int own(); return 3; endfunction
      extern virtual function int shared();
      constraint k { plain == own(); dynamic == shared(); }
    endclass
    function int base::shared(); return 4; endfunction
    class c extends base; rand int imported, hidden, leftmost; int down[3:1] = '{7, 8, 9};
      function int own(); return 5; endfunction
      function int shared(); return 6; endfunction
      function int outer(); int i = 10; begin bit i = 1; end for (int i = 0; i < 3; i++); foreach (down[i]); return i;
      endfunction
      function int head(int list[3]); return list[0]; endfunction
      constraint j { imported == pick(); hidden == outer(); leftmost == head(.list(down)); }
    endclass)";
  EXPECT_EQ(only_row(text, {"plain", "dynamic", "imported", "hidden", "leftmost"}), (Row{3, 6, 2, 10, 7}));
}

TEST(Classes, RuleOutWhatIsUndefined) {
  EXPECT_EQ(
      only_row("rand bit d; function int f(bit by); if (1 / by) return 1; return 1; endfunction f(d) == 1;", {"d"}),
      Row{1});
  EXPECT_EQ(only_row("rand bit [1:0] i; int t[3] = '{4, 6, 4}; int four = 4; unique {t[i], four};", {"i"}), Row{1});
}

TEST(Classes, WriteAnArrayFromItsLowestIndex) {
  EXPECT_EQ(only_row("rand int x[2:0]; foreach (x[i]) x[i] == 5 + i;", {"x"}), (Row{5, 6, 7}));
}

TEST(Classes, GiveAParameterWithOnlyASignItsValuesWidth) {
  EXPECT_EQ(only_row("parameter signed Q = 4'hF; rand int x; x == Q;", {"x"}), Row{-1});
}

TEST(Classes, LetASoftSizeGiveWayToTheElements) {
  EXPECT_EQ(
      only_row("rand bit x[]; x.size() < 4; soft x.size() == 1; x.sum() with (int'(item)) == 3;", {"x_size", "x"}),
      (Row{3, 1, 1, 1}));
}

TEST(Classes, CompareEncodedFloatsExactly) {
  EXPECT_EQ(only_row(R"((* spread = "bits" *) rand f16 x; x == -0.0;)", {"x"}), Row{0x8000});
  // As a double, 2^53 + 1 is 2^53.
  EXPECT_EQ(only_row(R"((* spread = "bits" *) rand f64 x; rand longint n; x == 0x1p53; n > x;
                        n inside {64'h20_0000_0000_0000, 64'h20_0000_0000_0001};)",
                     {"n"}),
            Row{0x20'0000'0000'0001});
}

TEST(Classes, LoseNoSizeToAFloatThatIsNotNeeded) {
  const std::string declared = "rand f32 r[], x; r.size() inside {[1:2]}; foreach (r[i]) r[i] inside {[0:1]};";
  for (const char* rule : {"r.size() < 2 || r[1] > 0.5;", "x == (r.size() < 2 ? r[0] : r[1]);", "x inside {r};"})
    EXPECT_TRUE(has_law(declared + rule, {"r_size"}, {{{1}, 1}, {{2}, 1}})) << rule;
}

TEST(Lets, GiveResultsAndFlagsInEachRounding) {
  // 1 + 2^-24 is a tie, and twice the largest float overflows. The modes count as in RISC-V.
  const std::string text = R"(rand bit [2:0] mode; mode < 5; (* spread = "bits" *) rand f32 one; one == 1;
    let tie = $add(one, 0x1p-24, mode); let over = $mul(f32'($max_finite), one + one, mode);
    let flags = $flags($mul(f32'($max_finite), one + one, mode)); let tail = $tail(one + 0x1p-24); let n = int'(one * -2.5);)";
  const std::int64_t one = 0x3F800000, most = 0x7F7FFFFF, inf = 0x7F800000;
  const Law law{{{0, one, inf, 5, 4, -3}, 1},
                {{1, one, most, 5, 4, -3}, 1},
                {{2, one, most, 5, 4, -3}, 1},
                {{3, one + 1, inf, 5, 4, -3}, 1},
                {{4, one + 1, inf, 5, 4, -3}, 1}};
  EXPECT_TRUE(has_law(text, {"mode", "tie", "over", "flags", "tail", "n"}, law));
}

}  // namespace
}  // namespace sluice::test
