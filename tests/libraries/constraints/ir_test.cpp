#include <gtest/gtest.h>

#include "libraries/constraints/ir/print.hpp"

namespace sluice::floats {
namespace {

constexpr ScalarType half_type = ScalarType::floating(5, 10), byte_type = ScalarType::unsigned_integer(8);

TEST(IrText, HasEachNodeOnceAfterItsOperands) {
  Graph graph;
  const Id y = graph.variable(1, {-2, 5});
  const Id sum = graph.offset(graph.variable(0, {0, 255}), 3);
  EXPECT_EQ(to_text(graph, graph.subtract(graph.make(Op::multiply, {sum, y}), sum)),
            "%0 = variable slot 0 : [0, 255]\n"
            "%1 = add %0, 3 : [3, 258]\n"
            "%2 = variable slot 1 : [-2, 5]\n"
            "%3 = multiply %1, %2 : [-516, 1290]\n"
            "%4 = subtract %3, %1 : [-774, 1287]\n"
            "result %4\n");
}

TEST(IrText, OfAConstantIsItsValue) {
  Graph graph;
  EXPECT_EQ(to_text(graph, graph.constant(-(Integer{1} << 64))), "result -18446744073709551616\n");
}

TEST(IrText, NamesTheTypesOfFloatOperations) {
  // In f16, 1.0 is 0x3C00 = 15360, 2.0 is 0x4000 = 16384, and 4.0 is 0x4400 = 17408.
  Graph graph;
  const Id n = graph.variable(0, {1, 2});
  const Id x = graph.make({.op = Op::convert, .operands = {n}, .format = half_type, .from = byte_type});
  const Id twice = graph.make({.op = Op::float_add, .operands = {x, x}, .format = half_type});
  EXPECT_EQ(to_text(graph, graph.make({.op = Op::to_integer, .operands = {twice}, .from = half_type})),
            "%0 = variable slot 0 : [1, 2]\n"
            "%1 = convert u8 to f16 nearest %0 : [15360, 16384]\n"
            "%2 = float_add f16 %1, %1 : [16384, 17408]\n"
            "%3 = to_integer f16 %2 : [2, 4]\n"
            "result %3\n");
}

TEST(IrText, SaysWhereAValueMayOverflow) {
  Graph graph;
  const Id x = graph.variable(0, {0, Integer{1} << 64});
  EXPECT_EQ(to_text(graph, graph.make(Op::multiply, {x, x})),
            "%0 = variable slot 0 : [0, 18446744073709551616]\n"
            "%1 = multiply %0, %0 : overflows\n"
            "result %1\n");
}

TEST(IrText, OfAModelHasItsSlotsConstraintsAndShares) {
  Model model;
  model.columns = {{.name = "n", .type = byte_type}, {.name = "x", .type = byte_type, .is_array = true}};
  model.slots = {{.column = 0, .type = byte_type, .keys = {{0, 1}}},
                 {.column = 1, .size_slot = 0, .type = byte_type, .keys = {{0, 3}, {8, 9}}}};
  Graph& graph = model.graph;
  const Id n = graph.variable(0, {0, 1}), x = graph.variable(1, {0, 9});
  const Id is_two = graph.equal(x, graph.constant(2));
  const Choice choice{.slot = 1, .guard = Graph::yes, .shares = {{is_two, graph.constant(5)}}, .is_dist = true};
  model.constraints = {{graph.at_most(n, x), {}}, {is_two, {}, choice}};
  EXPECT_EQ(to_text(model),
            "slot 0: u8 n [0, 1]\n"
            "slot 1: u8 x[0] [0, 3] [8, 9], sized by slot 0\n"
            "%0 = variable slot 0 : [0, 1]\n"
            "%1 = variable slot 1 : [0, 9]\n"
            "%2 = at_most %0, %1 : [0, 1]\n"
            "require %2\n"
            "%3 = equal %1, 2 : [0, 1]\n"
            "require %3\n"
            "dist slot 1 if 1\n"
            "share %3 weight 5\n");
}

TEST(IrOperations, ThatAreConditionsStayZeroOrOneWhereAnOperandOverflows) {
  Graph graph;
  const Id x = graph.variable(0, {0, Integer{1} << 64});
  const Id square = graph.make(Op::multiply, {x, x});
  EXPECT_TRUE(graph[graph.at_most(square, x)].range == (Interval{0, 1}));
  EXPECT_TRUE(graph[graph.add(square, x)].range == (Interval{integer_min, integer_max}));
}

}  // namespace
}  // namespace sluice::floats
