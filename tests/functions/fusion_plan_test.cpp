// Groups and storage, planned with no device.
#include <fmt/format.h>

#include "framework/plan/planner.hpp"
#include "tests/framework/graphs.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

constexpr std::uint64_t port_bytes = 1 << 20;

class FusionPlan : public ::testing::Test {
 protected:
  FusionPlan() {
    graph.devices[0].loops = Loops::rows;
    add(graph, "camera", host, {});
  }

  /// Returns its arguments, one for each producer.
  std::vector<FunctionCode::Argument>& add_function(const std::string& name,
                                                    const std::vector<std::size_t>& producers) {
    add(graph, name, 0, producers);
    FunctionCode::Stage& stage = graph.nodes.back().function.emplace().stages.emplace_back(FunctionCode::Stage{name});
    for (std::size_t i = 0; i < producers.size(); ++i) stage.arguments.push_back({.name = "in", .index = i});
    return stage.arguments;
  }

  /// Such as "a b*, c*", with a star on what is stored.
  std::string groups() const {
    const Groups planned = plan_groups(graph);
    std::vector<std::string> all;
    for (const Group& group : planned.all) {
      std::string& text = all.emplace_back();
      for (const std::size_t node : group.nodes)
        text += (text.empty() ? "" : " ") + graph.nodes[node].name + (planned.keeps_inside(node, 0) ? "" : "*");
    }
    return fmt::format("{}", fmt::join(all, ", "));
  }

  Graph graph{{absent_device(true, Mode::sm)}};
};

TEST_F(FusionPlan, ChainsFansAndDiamondsAreOneLaunch) {
  add_function("a", {0});
  add_function("b", {1});
  add_function("c", {1});
  add_function("d", {2, 3});
  add_function("e", {3});
  EXPECT_EQ(groups(), "a b c d* e*");
  EXPECT_EQ(plan_schedule(graph).details.launches, 1U);
  graph.fuse = false;
  EXPECT_EQ(groups(), "a*, b*, c*, d*, e*");
}

TEST_F(FusionPlan, WhatTheHostADelayOrAnotherComponentReadsIsStored) {
  add_function("a", {0});
  add_function("b", {1});
  add_function("c", {2});
  add_function("d", {3});
  add_function("e", {4, 3});
  graph.nodes[5].inputs[1].from = Graph::Edge{3, 0, 1};
  add(graph, "sink", host, {1});
  add(graph, "kernel", 0, {2});
  EXPECT_EQ(groups(), "a* b* c* d e*");
}

TEST_F(FusionPlan, AGroupNeverWaitsForItself) {
  add_function("a", {0});
  add(graph, "kernel", 0, {1});
  add_function("b", {1, 2});
  add_function("c", {3});
  add_function("d", {4, 3})[1].kind = FunctionCode::Argument::Kind::table;
  EXPECT_EQ(groups(), "a*, b* c*, d*");
}

TEST_F(FusionPlan, AGroupFollowsAllThatAnyMemberNeeds) {
  add_function("a", {0});
  add(graph, "reader", 0, {1});
  add(graph, "supplier", 0, {0});
  add_function("b", {1, 3});
  std::string order;
  for (const Step& step : plan_schedule(graph).steps.all) order += step.name + " ";
  EXPECT_EQ(order, "camera supplier a+b reader ");
}

TEST_F(FusionPlan, NeighboursAreComputedAgainOnlyIfFew) {
  add_function("a", {0});
  add_function("small", {1})[0].radius = Sides{1, 1};
  add_function("large", {2})[0].radius = Sides{2, 2};
  add_function("b", {3});
  EXPECT_EQ(groups(), "a small large b*");
  graph.devices[0].loops = Loops::pixels;
  EXPECT_EQ(groups(), "a small*, large b*");
}

TEST_F(FusionPlan, AChainOnADeviceNeedsTwoBuffersInAll) {
  for (std::size_t node = 0; node < 8; ++node) add(graph, "step", 0, {node});
  add(graph, "sink", host, {8});
  EXPECT_EQ(plan_schedule(graph).plan.device_bytes, (4 + 2 + 4) * port_bytes);
}

TEST_F(FusionPlan, ADelayCostsOnlyItsOwnPortsHistory) {
  add(graph, "step", 0, {0});
  add(graph, "sink", host, {0, 1});
  graph.nodes[2].inputs[1].from = Graph::Edge{1, 0, 20};
  EXPECT_EQ(plan_schedule(graph).plan.device_bytes, (4 + 24) * port_bytes);
}

}  // namespace
}  // namespace sluice::test
