// The image operations at 1080p, each alone and in a chain, beside OpenCV.
#include <fmt/format.h>

#include <algorithm>
#include <sluice/component.hpp>
#include <sluice/files.hpp>

#include "apps/bench/bench.hpp"

namespace sluice::bench {
namespace {

using Arrays = std::map<std::string, Array>;

/// Gives the same array in every frame.
class StillSource : public HostComponent {
 public:
  explicit StillSource(const Array& array) : array_(array), frame_(this, "frame", array.type) {}

 private:
  void configure() override { frame_.resize(array_.shape); }
  void run() override {
    if (frame_.is_fresh()) std::ranges::copy(array_.bytes, frame_.bytes().begin());
  }

  const Array& array_;
  OutputPort frame_;
};

struct Operation {
  std::string name;  ///< As peers/image_peer.py knows it
  std::string keys, inputs;
  std::string port = "frame";
};

const std::vector<Operation> operations{
    {"RGB to grey", "type = 'convert', to = 'gray8'", "frame = 'rgb'"},
    {"RGB to HSV", "type = 'convert', to = 'hsv8'", "frame = 'rgb'"},
    {"NV12 to RGB", "type = 'convert', from = 'nv12', to = 'rgb8'", "frame = 'planar'"},
    {"I420 to RGB", "type = 'convert', from = 'i420', to = 'rgb8'", "frame = 'planar'"},
    {"YUYV to RGB", "type = 'convert', from = 'yuyv', to = 'rgb8'", "frame = 'yuyv'"},
    {"Bayer to RGB", "type = 'convert', from = 'bayer_rggb', to = 'rgb8'", "frame = 'grey'"},
    {"Grey to f32", "type = 'convert', to = 'f32'", "frame = 'grey'"},
    {"Halve", "type = 'resize', scale = 0.5", "frame = 'grey'"},
    {"Linear to 720p", "type = 'resize', height = 720", "frame = 'grey'"},
    {"Linear to 720p, RGB", "type = 'resize', height = 720", "frame = 'rgb'"},
    {"Nearest to 720p", "type = 'resize', height = 720, method = 'nearest'", "frame = 'grey'"},
    {"Area to 720p", "type = 'resize', height = 720, method = 'area'", "frame = 'grey'"},
    {"Crop, RGB", "type = 'crop', box = [100, 100, 1280, 720]", "frame = 'rgb'"},
    {"Flip", "type = 'flip', axis = 'horizontal'", "frame = 'grey'"},
    {"Rotate", "type = 'rotate', turns = 1", "frame = 'grey'"},
    {"Remap", "type = 'remap'", "frame = 'grey', map_x = 'map_x', map_y = 'map_y'"},
    {"Undistort", "type = 'undistort', calibration = 'lens.yaml'", "frame = 'grey'"},
    {"Gaussian 5", "type = 'blur', size = 5", "frame = 'grey'"},
    {"Gaussian 15, RGB", "type = 'blur', size = 15", "frame = 'rgb'"},
    {"Box 5", "type = 'blur', method = 'box', size = 5", "frame = 'grey'"},
    {"Median 3", "type = 'blur', method = 'median', size = 3", "frame = 'grey'"},
    {"Median 5", "type = 'blur', method = 'median', size = 5", "frame = 'grey'"},
    {"Median 9", "type = 'blur', method = 'median', size = 9", "frame = 'grey'"},
    {"Sobel", "type = 'sobel'", "frame = 'grey'", "dx"},
    {"Threshold", "type = 'threshold', level = 100", "frame = 'grey'"},
    {"Open 5", "type = 'morphology', operation = 'open', size = 5", "frame = 'grey'"},
    {"Histogram", "type = 'histogram'", "frame = 'grey'", "counts"},
    {"Statistics", "type = 'statistics'", "frame = 'grey'", "centroid_x"},
    {"Disparity", "type = 'disparity'", "left = 'grey', right = 'shifted'"},
    {"Corners", "type = 'corners', level = 12, max_count = 100000", "frame = 'grey'", "points"}};

Arrays make_inputs(const Bench& bench) {
  System system = bench.load("examples/vision_speed.toml");
  system.add("grey", "convert").set("inputs", "left").set("to", "gray8");
  Arrays arrays = bench.first_frame(system, {{"rgb", "left"}, {"grey", "grey"}});
  const Shape size = arrays["grey"].shape;
  const std::vector<gray8> grey = arrays["grey"].values<gray8>();
  std::vector<gray8> planar = grey, shifted = grey, yuyv;
  planar.insert(planar.end(), grey.begin(), grey.begin() + std::ssize(grey) / 2);
  std::rotate(shifted.begin(), shifted.begin() + 20, shifted.end());
  std::vector<float> map_x, map_y;
  for (std::size_t y = 0; y < size.height; ++y) {
    for (std::size_t x = 0; x < size.width; ++x) {
      yuyv.insert(yuyv.end(), {grey[y * size.width + x], static_cast<gray8>(x / 8)});
      map_x.push_back(static_cast<float>(31 * x + y) / 32);
      map_y.push_back(static_cast<float>(30 * y + x) / 32);
    }
  }
  arrays["planar"] = Array::of(planar, Shape::image(size.width, size.height * 3 / 2));
  arrays["shifted"] = Array::of(shifted, size);
  arrays["yuyv"] = Array::of(yuyv, size, {scalar_type_of<gray8>(), 2});
  arrays["map_x"] = Array::of(map_x, size);
  arrays["map_y"] = Array::of(map_y, size);
  return arrays;
}

class ImageJobs {
 public:
  explicit ImageJobs(const Bench& bench) : bench_(bench), inputs_(make_inputs(bench)) {
    for (const auto& input : inputs_) {
      save(input.first, input.second);
      options_.registry.add(input.first, "", [&array = input.second] { return std::make_unique<StillSource>(array); });
    }
    write_file(bench.scratch() / "lens.yaml", "K: [1500, 0, 960, 0, 1500, 540, 0, 0, 1]\nD: [-0.2, 0.05, 0, 0, 0]\n");
  }

  /// Every frame comes from the host, and its mask goes back.
  void race_chain() const {
    System system = bench_.load("examples/edges.toml", {"out.type=discard"});
    system["camera"] = Section{"camera"}.set("type", "yuyv");
    race("Edges", system, "wide", "host", bench_.on_gpu() ? 0 : 1.5);
    if (bench_.on_gpu()) race("Edges", system, "wide", bench_.device().name, 5);
  }

  void race_alone(const Operation& operation) const {
    System system =
        System::parse(fmt::format("components.step = {{ {}, inputs = {{ {} }} }}", operation.keys, operation.inputs),
                      bench_.scratch() / "system.toml");
    system.platform.set("device", bench_.device_choice());
    const Value sources = system["step"].find("inputs")->value;
    for (const auto& [port, source] : sources.as_table())
      system.add(source.as_string(), source.as_string()).set("constant", true);
    system.add("out", "discard").set("inputs", "step");
    race(operation.name, system, "step." + operation.port, "host", 0.5);
  }

 private:
  void save(const std::string& name, const Array& array) const {
    write_file(bench_.scratch() / name, {reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()});
  }

  double rate_over(const System& system, std::uint64_t frames) const {
    RunOptions options = options_;
    options.frames = frames;
    return static_cast<double>(frames) / Pipeline(system, options).run().seconds;
  }

  /// The peer fails unless its result is close to the one that is saved here.
  void race(const std::string& name, const System& system, const std::string& port, const std::string& place,
            double target) const {
    System probed = system;
    probed.add("results", "app_sink").input("result", port);
    save("result", Pipeline(probed, options_).pull("results").value_or(Result()).ports.at("result"));
    const auto frames = static_cast<std::uint64_t>(rate_over(system, 8) / 2) + 4;
    const double rate = bench_.race({[&] { return rate_over(system, frames); }})[0];
    const std::vector<double> figures =
        bench_.run_peer({"env", "OPENCV_OPENCL_RUNTIME=libOpenCL.so.1",
                         "OPENCV_OPENCL_DEVICE=" + bench_.device().platform + ":GPU:", "python3", "-B",
                         bench_.source() / "apps/bench/peers/image_peer.py", name, bench_.scratch(), place},
                        "OpenCV");
    if (!figures.empty())
      Bench::print({name, place == "host" ? "OpenCV on the host's cores" : "OpenCV `UMat`", rate, figures[0],
                    "frames/s", target});
  }

  const Bench& bench_;
  Arrays inputs_;
  RunOptions options_{.frames = 1};
};

}  // namespace

void edge_rows(const Bench& bench) { ImageJobs(bench).race_chain(); }

void operation_rows(const Bench& bench) {
  const ImageJobs jobs(bench);
  for (const Operation& operation : operations) jobs.race_alone(operation);
}

}  // namespace sluice::bench
