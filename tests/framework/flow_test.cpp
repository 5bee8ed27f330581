// The executor's scheduling, driven turn by turn from one thread, with no device and no component.
#include "framework/flow/flow.hpp"

#include <numeric>
#include <random>

#include "tests/framework/graphs.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Indices = std::vector<std::uint64_t>;

/// A started flow whose steps are named as their nodes are.
struct Driven {
  explicit Driven(Graph given) : graph(std::move(given)), schedule(plan_schedule(graph)), flow(graph, schedule) {
    flow.start();
  }

  std::optional<Flow::Turn> try_take(const std::string& name) {
    return flow.try_take(std::ranges::find(schedule.steps.all, name, &Step::name)->worker.value());
  }
  Flow::Turn take(const std::string& name) { return try_take(name).value(); }

  /// Performs the turns that a step is offered, up to `most`, and returns their frames' indices.
  Indices perform(const std::string& name, std::size_t most = 100) {
    Indices indices;
    while (indices.size() < most) {
      const std::optional<Flow::Turn> turn = try_take(name);
      if (!turn) break;
      indices.push_back(turn->frame->info.index);
      flow.complete(*turn, {});
    }
    return indices;
  }

  Graph graph;
  Schedule schedule;
  Flow flow;
};

/// Sources that all feed "sink", on the host.
Graph gathering(const std::vector<std::string>& sources, std::size_t in_flight) {
  Graph graph{.in_flight = in_flight};
  for (const std::string& source : sources) add(graph, source, host, {});
  std::vector<std::size_t> all(sources.size());
  std::iota(all.begin(), all.end(), 0);
  add(graph, "sink", host, all);
  return graph;
}

TEST(Flow, ASourceWaitsUntilAFrameIsRetired) {
  Driven driven(gathering({"camera"}, 3));
  EXPECT_EQ(driven.perform("sink"), Indices{});
  EXPECT_EQ(driven.perform("camera"), (Indices{0, 1, 2}));
  EXPECT_EQ(driven.perform("sink"), (Indices{0, 1, 2}));
  EXPECT_EQ(driven.perform("camera"), Indices{});
  driven.flow.retire_oldest();
  EXPECT_EQ(driven.perform("camera"), Indices{3});
}

TEST(Flow, AStepHasOneTurnAtATime) {
  Driven driven(gathering({"camera"}, 3));
  driven.perform("camera");
  const Flow::Turn first = driven.take("sink");
  EXPECT_FALSE(driven.try_take("sink"));
  driven.flow.complete(first, {});
  EXPECT_EQ(driven.perform("sink"), (Indices{1, 2}));
}

TEST(Flow, AFrameGoesOnWhenEverySourceHasReadIt) {
  Driven driven(gathering({"left", "right"}, 3));
  driven.perform("left");
  EXPECT_EQ(driven.perform("sink"), Indices{});
  driven.perform("right", 2);
  EXPECT_EQ(driven.perform("sink"), (Indices{0, 1}));
}

TEST(Flow, TheShortestSourceEndsTheRunAndTheLongerIsNamed) {
  Driven driven(gathering({"left", "right"}, 3));
  driven.perform("left", 2);
  driven.perform("right", 1);
  driven.flow.complete(driven.take("right"), {.ended = true});
  EXPECT_EQ(driven.perform("sink"), Indices{0});
  driven.flow.retire_oldest();
  EXPECT_EQ(driven.flow.oldest_performed(), nullptr);
  EXPECT_EQ(driven.flow.totals().frames, 1);
  EXPECT_EQ(driven.flow.totals().outlasting, std::vector<std::string>{"left"});
}

TEST(Flow, DroppingKeepsTheNewestFrame) {
  Graph graph = gathering({"camera"}, 1);
  graph.drop = true;
  Driven driven(graph);
  EXPECT_EQ(driven.perform("camera", 5), (Indices{0, 1, 2, 3, 4}));
  EXPECT_EQ(driven.perform("sink"), Indices{0});
  driven.flow.retire_oldest();
  EXPECT_EQ(driven.perform("sink"), Indices{4});
  EXPECT_EQ(driven.flow.totals().dropped, 3);
}

TEST(Flow, AConstantIsPerformedOnceAndBeforeItsReaders) {
  Graph graph = gathering({"camera", "table"}, 2);
  graph.nodes[1].constant = true;
  Driven driven(graph);
  driven.perform("camera");
  EXPECT_EQ(driven.perform("sink"), Indices{});
  const Flow::Turn once = driven.take("table");
  EXPECT_EQ(once.frame, &driven.flow.constants());
  driven.flow.complete(once, {});
  EXPECT_EQ(driven.perform("table"), Indices{});
  EXPECT_EQ(driven.perform("sink"), (Indices{0, 1}));
}

TEST(Flow, TheFirstSourceInTheSystemStampsTheFrame) {
  Driven driven(gathering({"left", "middle", "right"}, 1));
  driven.flow.complete(driven.take("right"), {.stamp = {30, 3}});
  driven.flow.complete(driven.take("left"), {.stamp = {10, 1}});
  driven.flow.complete(driven.take("middle"), {.stamp = {20, 2}});
  const FrameInfo info = driven.take("sink").frame->info;
  EXPECT_EQ(info.timestamp_ns, 10);
  EXPECT_EQ(info.tag, 1);
}

TEST(Flow, AChangeReachesOnlyFramesThatNoSourceHasBegun) {
  Driven driven(gathering({"camera"}, 2));
  const Flow::Turn begun = driven.take("camera");
  driven.flow.change({{1, {{0, Value(7)}}}});
  driven.flow.complete(begun, {});
  EXPECT_EQ(begun.frame->changes, nullptr);
  EXPECT_EQ(driven.take("camera").frame->changes->at(1).at(0).as_integer(), 7);
}

TEST(Flow, StoppingFinishesTheFramesThatWereBegun) {
  Driven driven(gathering({"camera"}, 4));
  driven.perform("camera", 1);
  const Flow::Turn begun = driven.take("camera");
  driven.flow.stop();
  EXPECT_TRUE(driven.flow.complete(begun, {}));
  EXPECT_EQ(driven.perform("camera"), Indices{});
  EXPECT_EQ(driven.perform("sink"), (Indices{0, 1}));
  EXPECT_TRUE(driven.flow.totals().interrupted);
}

TEST(Flow, TheFirstFailureWinsAndEndsAllTurns) {
  Driven driven(gathering({"camera"}, 2));
  driven.perform("camera");
  driven.flow.fail(std::make_exception_ptr(Error("first")));
  driven.flow.fail(std::make_exception_ptr(Error("second")));
  EXPECT_EQ(driven.perform("sink"), Indices{});
  EXPECT_EQ(driven.flow.oldest_performed(), nullptr);
  EXPECT_EQ(error_of([&] { std::rethrow_exception(driven.flow.failure()); }), "first");
}

constexpr std::uint64_t frames_of_random_graphs = 12;

/// One source, and nodes on the host and on two devices that read earlier nodes, and any node with a delay.
Graph random_graph(std::mt19937& random) {
  constexpr std::size_t nodes = 6;
  Graph graph{{absent_device(false, Mode::das), absent_device(true, Mode::sm)}};
  graph.in_flight = 1 + random() % 3;
  graph.frame_limit = frames_of_random_graphs;
  add(graph, "source", host, {});
  for (std::size_t i = 1; i < nodes; ++i) {
    add(graph, std::to_string(i), random() % 3 == 0 ? host : std::optional(random() % 2), {random() % i, random() % i});
    Graph::Node& node = graph.nodes.back();
    node.outputs = graph.nodes[0].outputs;
    const auto delay = static_cast<unsigned>(random() % 3);
    if (delay != 0) node.inputs.push_back({"earlier", Graph::Edge{random() % nodes, 0, delay}});
  }
  return graph;
}

/// Keeps its own account of what was performed, and checks each turn against the graph's edges.
class Ledger {
 public:
  explicit Ledger(const Driven& driven)
      : graph_(driven.graph), steps_(driven.schedule.steps.all), done_(steps_.size()) {}

  void check(const Flow::Turn& turn) const {
    const Step& step = steps_[turn.step];
    const std::uint64_t index = turn.frame->info.index;
    EXPECT_EQ(index, done_[turn.step]) << step.name << " takes its frames in order";
    if (step.crossing) return;
    for (const Graph::Input& input : graph_.nodes[step.node].inputs) {
      const Graph::Edge edge = input.from.value();
      if (edge.delay > index) continue;
      const auto producer = std::ranges::find(steps_, edge.node, &Step::node) - steps_.begin();
      EXPECT_GT(done_[producer], index - edge.delay) << step.name << " runs after its producer";
      EXPECT_EQ(turn.frame->before(edge.delay)->info.index, index - edge.delay) << "a frame was reused too early";
    }
  }
  void note_done(const Flow::Turn& turn) { ++done_[turn.step]; }
  std::uint64_t whole_frames() const { return std::ranges::min(done_); }

 private:
  const Graph& graph_;
  const std::vector<Step>& steps_;
  Indices done_;
};

TEST(Flow, AnyOrderOfThreadsKeepsToTheEdgesAndEnds) {
  for (unsigned seed = 0; seed < 200; ++seed) {
    SCOPED_TRACE(seed);
    std::mt19937 random(seed);
    Driven driven(random_graph(random));
    Ledger ledger(driven);
    std::vector<std::optional<Flow::Turn>> running(driven.schedule.steps.workers.size());
    std::uint64_t retired = 0;
    for (int move = 0; move < 100'000 && retired < frames_of_random_graphs; ++move) {
      const std::size_t worker = random() % running.size();
      if (const auto finished = std::exchange(running[worker], std::nullopt)) {
        ledger.note_done(*finished);
        driven.flow.complete(*finished, {});
      } else if (const auto begun = running[worker] = driven.flow.try_take(worker)) {
        ledger.check(*begun);
      } else if (retired < ledger.whole_frames()) {
        EXPECT_EQ(driven.flow.oldest_performed()->info.index, retired++);
        driven.flow.retire_oldest();
      }
    }
    ASSERT_EQ(retired, frames_of_random_graphs);
    EXPECT_EQ(driven.flow.oldest_performed(), nullptr);
  }
}

}  // namespace
}  // namespace sluice::test
