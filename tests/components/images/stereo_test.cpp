// Whole systems of image operations.
#include <nlohmann/json.hpp>

#include "tests/components/images/pictures.hpp"

namespace sluice::test {
namespace {

std::vector<nlohmann::json> json_lines(const std::string& text) {
  std::vector<nlohmann::json> lines;
  std::istringstream stream(text);
  for (std::string line; std::getline(stream, line);) lines.push_back(nlohmann::json::parse(line));
  return lines;
}

TEST(WiderStereo, FindsTheKnownDepthAndPlaceInEveryMode) {
  System system = System::load(source_folder() / "apps/stereo/stereo.toml");
  for (const double near : {48.0, 41.0}) {
    system["rig"].set("near", near).set("count", 3);
    for (const std::string& memory : modes()) {
      const Folder out;
      system.platform.set("memory", memory);
      Pipeline(system, {.out = out.path()}).run();
      const std::vector<nlohmann::json> lines = json_lines(out.read("target.jsonl"));
      ASSERT_EQ(lines.size(), 3U);
      for (const nlohmann::json& line : lines) {
        // The images are halved, and the disc has a fifth of their height as its radius.
        EXPECT_NEAR(line["mean"].get<double>() / 16, near / 2, 0.25);
        EXPECT_NEAR(line["centroid_x"].get<double>(), 160 + 3.2 * line["index"].get<int>(), 3);
        EXPECT_NEAR(line["centroid_y"].get<double>(), 120, 3);
        EXPECT_NEAR(line["count"].get<double>(), CV_PI * 48 * 48, 700);
      }
    }
  }
}

TEST(WiderFusion, JoinsOperationsWithAUsersFunctionAndChangesNoByte) {
  const cv::Mat yuyv = noise({134, 67}, "u8x2");
  cv::Mat grey, dx, dy, expected;
  cv::cvtColor(yuyv, grey, cv::COLOR_YUV2GRAY_YUYV);
  cv::GaussianBlur(grey, grey, {5, 5}, 0);
  cv::spatialGradient(grey, dx, dy);
  cv::dilate(cv::abs(dx) + cv::abs(dy) > 200, expected, {});
  for (const auto& [fuse, loops] : {std::pair(true, "rows"), {true, "pixels"}, {false, "rows"}}) {
    System system = System::load(source_folder() / "examples/edges.toml");
    system.platform.set("fuse", fuse).set("loops", loops);
    system["cut"].set("level", 200);
    Pipeline pipeline(system);
    pipeline.push("camera",
                  View::of(Array::of(std::vector(yuyv.datastart, yuyv.dataend), Shape::image(134, 67), {{}, 2})));
    const auto mask = pipeline.pull("out").value_or(Result()).ports.at("mask").values<uchar>();
    EXPECT_TRUE(is_near(cv::Mat(mask).reshape(1, 67), expected)) << fuse << loops;
    EXPECT_EQ(pipeline.plan_details().launches, !fuse ? 6U : std::string_view(loops) == "rows" ? 1U : 4U);
  }
}

TEST(WiderLists, GiveAJsonLineAFrameAlsoThroughAFunctionAndADelay) {
  const Folder folder;
  folder.write("twice.cl", "int2 twice(int2 point) { return 2 * point; }");
  Pipeline pipeline(System::parse(R"([components]
      camera = { type = 'app_source', format = 'gray8' }
      corners = { type = 'corners', inputs = 'camera', max_count = 20000 }
      twice = { function = 'twice.cl', inputs = 'corners.points' }
      table = { type = 'table_writer', inputs = 'corners.points', path = 'points.csv' }
      [components.log]
      type = 'json_logger'
      path = 'log.jsonl'
      inputs = { 'a "b"' = 'twice', before = { from = 'corners.scores', delay = 1 }, count = 'corners.count' })",
                                  folder / "system.toml"),
                    {.out = folder.path()});
  std::vector<gray8> dots(100);
  for (const int dot : {44, 0, 36}) {
    std::ranges::fill(dots, 0);
    dots[dot] = 100;
    pipeline.push("camera", View::of(Array::of(dots, Shape::image(10, 10))), {.timestamp_ns = 1000 + dot});
  }
  pipeline.close();
  pipeline.wait();
  EXPECT_EQ(folder.read("log.jsonl"), R"({"index":0,"timestamp_ns":1044,"a \"b\"":[[8,8]],"before":[],"count":1})"
                                      "\n"
                                      R"({"index":1,"timestamp_ns":1000,"a \"b\"":[],"before":[99],"count":0})"
                                      "\n"
                                      R"({"index":2,"timestamp_ns":1036,"a \"b\"":[[12,6]],"before":[],"count":1})"
                                      "\n");
  EXPECT_EQ(folder.read("points.csv"), "points[0],points[1]\n4,4\n6,3\n");
}

}  // namespace
}  // namespace sluice::test
