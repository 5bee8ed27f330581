#include "framework/plan/planner.hpp"
#include "tests/framework/graphs.hpp"
#include "tests/support/support.hpp"

namespace sluice::test {
namespace {

/// A camera, two kernels that take and give images, and a sink.
Graph chain_of_images(std::size_t width_step) {
  Graph graph{{absent_device(false, Mode::das)}};
  graph.devices[0].limits = {.max_image_sides = {2048, 2048}, .image_width_step = width_step};
  add(graph, "camera", host, {});
  add(graph, "first", 0, {0});
  add(graph, "second", 0, {1});
  add(graph, "sink", host, {2});
  for (const std::size_t node : {1, 2})
    graph.nodes[node].inputs[0].image = graph.nodes[node].outputs[0].image = ImageUse();
  return graph;
}

std::string conversions(const Graph& graph) {
  std::string text;
  for (const auto& [port, to_image, copies] : plan_schedule(graph).details.conversions)
    text += port + (to_image ? " to image" : " to buffer") + (copies ? ", copy; " : "; ");
  return text;
}

TEST(ImagePlan, ConvertsOnlyAtTheEndsOfAChain) {
  EXPECT_EQ(conversions(chain_of_images(0)), "first.in to image, copy; second.out to buffer, copy; ");
}

TEST(ImagePlan, CopiesNothingWhereTheWidthSuitsTheDevice) {
  EXPECT_EQ(conversions(chain_of_images(64)), "first.in to image; second.out to buffer; ");
  EXPECT_EQ(conversions(chain_of_images(48)), conversions(chain_of_images(0)));
}

TEST(ImagePlan, GoesThroughABufferBetweenKindsOfImage) {
  Graph graph = chain_of_images(64);
  graph.nodes[2].inputs[0].image = ImageUse{.normalized = true};
  EXPECT_CONTAINS(conversions(graph), "first.out to buffer; second.in to image; ");
}

TEST(ImagePlan, RefusesWhatTheDeviceCannotHave) {
  Graph graph = chain_of_images(0);
  graph.nodes[0].outputs[0].shape = Shape::image(2049, 1);
  EXPECT_EQ(error_of<InputError>([&] { plan_schedule(graph); }),
            "first.in: an image of 2049x1 is over the limit of 2048x2048 on absent");
  graph.devices[0].limits = {};
  EXPECT_CONTAINS(error_of<InputError>([&] { plan_schedule(graph); }), "absent has no images");
}

}  // namespace
}  // namespace sluice::test
