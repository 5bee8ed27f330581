// The typed tree. Integer types are worked out from IEEE 1800-2017, and float types from the formats' fields.
#include "libraries/constraints/tree/tree.hpp"

#include <gtest/gtest.h>

#include <sluice/error.hpp>

#include "libraries/constraints/lowering/lower.hpp"

namespace sluice::floats::tree {
namespace {

/// Each integer is named for its sign and width.
constexpr std::string_view typed_variables = R"(
  typedef enum bit [2:0] { RED, GREEN = 5 } colour;
  typedef enum { LOW = 2, HIGH = 6 } level;
  rand bit [3:0] u4;
  rand bit [15:0] u16;
  rand bit signed [4:0] s5;
  rand byte s8, bytes[4];
  rand longint s64;
  rand f16 half;
  rand bf16 brain;
  rand f32 single;
)";

Tree tree_of(std::string text) {
  const SourceFile source("test.sv", std::move(text));
  return bind(source, parse(source));
}

Tree tree_with(const std::string& constraints) {
  return tree_of(std::string(typed_variables) + "constraint c { " + constraints + " }");
}

std::string type_of(const std::string& expression) {
  const Tree tree = tree_with("(" + expression + ");");
  EXPECT_TRUE(tree.mistakes.empty()) << expression;
  return tree.statements.at(0).subject.type.name();
}

std::string first_mistake(const std::string& constraints) {
  const Tree tree = tree_with(constraints);
  return tree.mistakes.empty() ? "none" : explain(tree, tree.mistakes[0]);
}

// §6.11 and §6.19
TEST(TreeTypes, OfNamesAreAsDeclared) {
  EXPECT_EQ(type_of("u4"), "u4");
  EXPECT_EQ(type_of("s5"), "i5");
  EXPECT_EQ(type_of("s64"), "i64");
  EXPECT_EQ(type_of("bytes[u4]"), "i8");
  EXPECT_EQ(type_of("bytes.size()"), "i32");
  EXPECT_EQ(type_of("GREEN"), "u3");
  EXPECT_EQ(type_of("HIGH"), "i32");
}

// §5.7.1
TEST(TreeTypes, OfLiteralsFollowTheirSizeAndBase) {
  EXPECT_EQ(type_of("12"), "i32");
  EXPECT_EQ(type_of("'d12"), "u32");
  EXPECT_EQ(type_of("'sd12"), "i32");
  EXPECT_EQ(type_of("4'd12"), "u4");
  EXPECT_EQ(type_of("4'SHf"), "i4");
  EXPECT_EQ(type_of("-4'd12"), "u4");
  EXPECT_EQ(type_of("200'h1"), "u200");
}

// §5.7.1 asks for "at least 32" bits.
TEST(TreeTypes, OfUnsizedLiteralsGrowToHoldTheirValue) {
  EXPECT_EQ(type_of("2147483647"), "i32");
  EXPECT_EQ(type_of("2147483648"), "i33");
  EXPECT_EQ(type_of("'hffff_ffff"), "u32");
  EXPECT_EQ(type_of("'h7_0000_0000"), "u35");
}

// Table 11-21 and §11.8.1
TEST(TreeTypes, OfArithmeticAreTheWiderAndSignedOnlyIfBothAre) {
  for (const std::string op : {"+", "-", "*", "/", "%", "&", "|", "^"}) {
    EXPECT_EQ(type_of("u4 " + op + " u16"), "u16") << op;
    EXPECT_EQ(type_of("s8 " + op + " s5"), "i8") << op;
    EXPECT_EQ(type_of("s64 " + op + " u4"), "u64") << op;
    EXPECT_EQ(type_of("u4 " + op + " 1"), "u32") << op;
  }
  EXPECT_EQ(type_of("-u4"), "u4");
  EXPECT_EQ(type_of("-s5"), "i5");
}

// Table 11-21 and §11.4.10
TEST(TreeTypes, OfShiftsAreThoseOfTheLeftSide) {
  for (const std::string op : {"<<", ">>", "<<<", ">>>"}) {
    EXPECT_EQ(type_of("u4 " + op + " s64"), "u4") << op;
    EXPECT_EQ(type_of("s5 " + op + " u16"), "i5") << op;
  }
}

// Table 11-21, §11.4.13 and §11.8.1
TEST(TreeTypes, OfComparisonsAndLogicAreOneUnsignedBit) {
  for (const std::string op : {"<", "<=", ">", ">=", "==", "!=", "&&", "||", "->"})
    EXPECT_EQ(type_of("s8 " + op + " s64"), "u1") << op;
  EXPECT_EQ(type_of("!s8"), "u1");
  EXPECT_EQ(type_of("s8 inside {1, [2:$]}"), "u1");
  EXPECT_EQ(type_of("half < brain"), "u1");
  EXPECT_EQ(type_of("(s8 < s5) + s5"), "u5");
}

// Table 11-21
TEST(TreeTypes, OfAConditionalComeFromItsArmsAlone) {
  EXPECT_EQ(type_of("u16 ? s5 : s8"), "i8");
  EXPECT_EQ(type_of("s64 ? s8 : u4"), "u8");
  EXPECT_EQ(type_of("single ? u4 : u4"), "u4");
}

// §11.5.1 and §11.8.1
TEST(TreeTypes, OfSelectsAreUnsignedEvenOverAllTheBits) {
  EXPECT_EQ(type_of("s8[7]"), "u1");
  EXPECT_EQ(type_of("s8[7:0]"), "u8");
  EXPECT_EQ(type_of("bytes[0][5:3]"), "u3");
  EXPECT_EQ(type_of("s64[2 * HIGH - 1 : LOW]"), "u10");
}

// §6.24.1
TEST(TreeTypes, OfCastsAreTheNamedType) {
  EXPECT_EQ(type_of("shortint'(u4)"), "i16");
  EXPECT_EQ(type_of("colour'(single)"), "u3");
  EXPECT_EQ(type_of("f16'(s64)"), "f16");
}

TEST(TreeTypes, OfFloatArithmeticAreTheFormatThatHoldsTheRest) {
  EXPECT_EQ(type_of("half + single"), "f32");
  EXPECT_EQ(type_of("s64 * half"), "f16");
  EXPECT_EQ(type_of("1.5 - brain"), "bf16");
  EXPECT_EQ(type_of("$fma(half, brain, single)"), "f32");
  EXPECT_EQ(type_of("$ulps(half, s64)"), "f16");
}

TEST(TreeTypes, LeaveTheFormatOpenUntilAFloatGivesOne) {
  EXPECT_EQ(type_of("1.5 * u4"), "float");
  EXPECT_EQ(type_of("$sqrt(2)"), "float");
  EXPECT_EQ(type_of("$max_finite"), "float");
}

TEST(TreeTypes, OfAFloatsFieldsAreAsWideAsTheFields) {
  EXPECT_EQ(type_of("$sign(single)"), "u1");
  EXPECT_EQ(type_of("$exponent(half)"), "u5");
  EXPECT_EQ(type_of("$mantissa(half)"), "u10");
  EXPECT_EQ(type_of("$mantissa(brain)"), "u7");
}

// §12.7.3: a loop's variable is local to the loop.
TEST(TreeNames, BindToTheInnermostLoopAndThenToTheVariable) {
  const Tree tree = tree_of("rand bit i, a[2]; constraint c { foreach (a[i]) { foreach (a[i]) i; i; } i; }");
  const Statement& outer = tree.statements.at(0);
  const Statement& inner = outer.body.at(0);
  EXPECT_NE(inner.loop, outer.loop);
  for (const Statement* loop : {&inner, &outer}) {
    const Expression& index = loop->body.back().subject;
    EXPECT_EQ(index.kind, Expression::Kind::loop_index);
    EXPECT_EQ(index.target, loop->loop);
    EXPECT_EQ(index.type.name(), "i32");
  }
  EXPECT_EQ(tree.statements.at(1).subject.kind, Expression::Kind::variable);
  EXPECT_EQ(tree.statements.at(1).subject.target, 0);
}

TEST(TreeMistakes, AreRecordedWithTheirMessages) {
  EXPECT_EQ(first_mistake("singel > 0;"), "`singel` is not declared; did you mean 'single'?");
  EXPECT_EQ(first_mistake("half % 2;"), "`%` takes integers");
  EXPECT_EQ(first_mistake("bytes[half];"), "an index must be an integer");
  EXPECT_EQ(first_mistake("foreach (u4[i]) 1;"), "this is not an array");
  EXPECT_EQ(first_mistake("half + brain;"), "neither f16 nor bf16 holds the other: cast one side, as in `f32'(x)`");
}

TEST(TreeMistakes, InAPartLeaveTheWholeItsSpan) {
  for (const std::string whole : {"u4.size()", "$sign(u4)"}) {
    const Tree tree = tree_with(whole + ";");
    const SourceRange outer = tree.statements.at(0).subject.span, inner = tree.mistakes.at(0).span;
    EXPECT_EQ(outer.end - outer.begin, whole.size());
    EXPECT_EQ(inner.end - inner.begin, std::string_view("u4").size());
  }
}

TEST(TreeMistakes, AreRefusedOnlyWhereUnrollingReachesThem) {
  const auto lower_under = [](const std::string& test) {
    const SourceFile source("test.sv", "rand bit x; constraint c { if (" + test + ") undeclared; }");
    const Lengths lengths;
    lower(source, bind(source, parse(source)), &lengths);
  };
  EXPECT_NO_THROW(lower_under("0"));
  EXPECT_THROW(lower_under("x"), InputError);
}

TEST(TreePrinting, GivesALineToEachNodeWithItsType) {
  const Tree tree = tree_of(R"(
    rand bit [3:0] n;
    rand f16 x[];
    constraint c {
      solve n before x;
      n dist { [1:$] :/ 3 };
      foreach (x[i]) if (i < n + 1) x[i] inside { -$inf }; else x[i] == 0.5;
    })");
  EXPECT_EQ(print_tree(tree), R"(rand n : u4
rand x[] : f16
solve n before x
dist
  n : u4
  :/
    range
      1 : i32
      $
    3 : i32
foreach x[i#0]
  if
    < : u1
      i#0 : i32
      + : u32
        n : u4
        1 : i32
  then
    require
      inside : u1
        element of x : f16
          i#0 : i32
        -$inf : float
  else
    require
      == : u1
        element of x : f16
          i#0 : i32
        0.5 : float
)");
}

}  // namespace
}  // namespace sluice::floats::tree
