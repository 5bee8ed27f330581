// Plans for devices that are not present. The counts of adapters are those of the paper's Table I.
#include "framework/plan/planner.hpp"

#include "framework/plan/print.hpp"
#include "tests/framework/graphs.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

using Names = std::vector<std::string>;

Names described(const std::vector<Plan::Crossing>& crossings) {
  Names names;
  for (const Plan::Crossing& crossing : crossings)
    names.push_back(crossing.name + (crossing.method == Plan::Method::map ? " map" : ""));
  return names;
}

Names adapters_of(const Graph& graph) { return described(plan_schedule(graph).plan.adapters); }

TEST(Planner, TheVisionSystemHasThreeTwoAndNoAdapters) {
  EXPECT_EQ(adapters_of(vision({absent_device(false, Mode::das)})),
            (Names{"left.out to-device", "right.out to-device", "filter.out to-host"}));
  EXPECT_EQ(adapters_of(vision({absent_device(false, Mode::svm)})),
            (Names{"left.out to-device", "right.out to-device"}));
  EXPECT_EQ(adapters_of(vision({absent_device(true, Mode::svm)})),
            (Names{"left.out to-device map", "right.out to-device map"}));
  const Plan shared = plan_schedule(vision({absent_device(true, Mode::sm)})).plan;
  EXPECT_TRUE(shared.adapters.empty() && shared.maps.empty());
}

TEST(Planner, HostReadersShareOneReadMap) {
  const Plan plan = plan_schedule(vision({absent_device(true, Mode::svm)})).plan;
  ASSERT_EQ(plan.maps.size(), 1);
  EXPECT_EQ(plan.maps[0].to, (Names{"manager.in", "logger.in"}));
}

TEST(Planner, AnUploadThatTheHostAlsoReadsIsCopied) {
  Graph graph = vision({absent_device(true, Mode::svm)});
  add(graph, "recorder", host, {0});
  EXPECT_EQ(adapters_of(graph), (Names{"left.out to-device", "right.out to-device map"}));
}

TEST(Planner, AnEdgeBetweenDevicesGoesThroughTheHost) {
  EXPECT_EQ(adapters_of(vision({absent_device(true, Mode::sm), absent_device(true, Mode::sm)})),
            (Names{"merger.out to-host", "merger.out to-device 1"}));
}

TEST(Planner, TransfersAndBranchesHaveQueuesOfTheirOwn) {
  Graph graph = vision({absent_device(false, Mode::das)});
  add(graph, "branch", 0, {2});
  const Schedule schedule = plan_schedule(graph);
  std::map<std::string, std::string> queues;
  for (std::size_t i = 0; i < schedule.steps.all.size(); ++i) {
    const Step& step = schedule.steps.all[i];
    if (step.device) queues[step.name] = schedule.queues.all[schedule.queues.of_step[i].usual].name;
  }
  const std::map<std::string, std::string> expected{
      {"left.out to-device", "upload"}, {"right.out to-device", "upload"}, {"merger", "compute 0"},
      {"filter", "compute 0"},          {"branch", "compute 1"},           {"filter.out to-host", "download"}};
  EXPECT_EQ(queues, expected);
}

TEST(Planner, BriefStepsShareOneQueueExceptInTheFramesThatAreTimed) {
  const auto queue_of_merger = [](Timing timing, std::uint64_t frame, double recent_step_ns) {
    const Schedule schedule = plan_schedule(vision({absent_device(false, Mode::das)}), timing);
    const auto merger = std::ranges::find(schedule.steps.all, "merger", &Step::name) - schedule.steps.all.begin();
    const Queues::Queue& queue = schedule.queues.all[schedule.queues.queue_for(merger, frame, recent_step_ns)];
    return queue.name + (queue.profiled ? ", profiled" : "");
  };
  EXPECT_EQ(queue_of_merger(Timing::sampled, 0, 1e3), "compute 0, profiled");
  EXPECT_EQ(queue_of_merger(Timing::sampled, 100, 1e3), "brief");
  EXPECT_EQ(queue_of_merger(Timing::sampled, 100, 1e6), "compute 0, profiled");
  EXPECT_EQ(queue_of_merger(Timing::every_frame, 100, 1e3), "compute 0, profiled");
  EXPECT_EQ(queue_of_merger(Timing::none, 100, 1e3), "compute 0");
}

TEST(Planner, OnlyCopiesToMemoryThatIsApartArePinned) {
  const auto pinned_outputs = [](bool unified) {
    const Graph graph = vision({absent_device(unified, Mode::das)});
    const Schedule schedule = plan_schedule(graph);
    Names names;
    for (std::size_t route = 0; route < schedule.routes.all.size(); ++route) {
      if (schedule.storage.stores[route].pinned_by) names.push_back(graph.nodes[schedule.routes.all[route].node].name);
    }
    return names;
  };
  EXPECT_EQ(pinned_outputs(false), (Names{"left", "right", "filter"}));
  EXPECT_EQ(pinned_outputs(true), Names{});
}

TEST(Planner, PrintsEachStepsThreadQueueAndWaits) {
  Graph graph{{absent_device(false, Mode::das)}};
  add(graph, "camera", host, {});
  add(graph, "blur", 0, {0});
  add(graph, "logger", host, {1});
  EXPECT_EQ(print_steps(plan_schedule(graph)),
            "step camera: thread 'camera'\n"
            "step camera.out to-device: thread 'device 0 enqueue', queue 'upload'; after camera\n"
            "step blur: thread 'device 0 enqueue', queue 'compute 0'; after camera.out to-device\n"
            "step blur.out to-host: thread 'device 0 enqueue', queue 'download'; after blur\n"
            "step logger: thread 'logger'; after blur.out to-host; "
            "waits for camera.out to-device, blur, blur.out to-host\n");
}

TEST(Planner, CountsTheBytesOfEveryFrameInFlight) {
  Graph graph = vision({absent_device(false, Mode::das)});
  graph.in_flight = 5;
  const Plan plan = plan_schedule(graph).plan;
  EXPECT_EQ(plan.device_bytes, (3 * 5 + 1) << 20);
  EXPECT_EQ(plan.host_bytes, (3 * 5) << 20);
}

TEST(Planner, FitsTheDevicesMemoryOrRefuses) {
  Graph graph = vision({absent_device(false, Mode::das)});
  graph.devices[0].info.memory_bytes = 9 << 20;
  EXPECT_EQ(plan_schedule(graph).plan.in_flight, 2);
  graph.in_flight = 3;
  EXPECT_CONTAINS(error_of<InputError>([&] { plan_schedule(graph); }),
                  "needs 10 MiB, over the 9 MiB of memory on absent");
  graph.devices[0].info.unified_memory = true;
  EXPECT_CONTAINS(error_of<InputError>([&] { plan_schedule(graph); }), "needs 19 MiB");
  graph.nodes[0].outputs[0].shape = Shape::image(8192, 8192);
  EXPECT_CONTAINS(error_of<InputError>([&] { plan_schedule(graph); }),
                  "left.out needs 64 MiB a frame, over the limit of 16 MiB");
}

}  // namespace
}  // namespace sluice::test
