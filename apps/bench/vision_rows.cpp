#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <numeric>
#include <sluice/files.hpp>

#include "apps/bench/bench.hpp"
#include "apps/bench/peers/opencl_loops.hpp"
#include "apps/bench/peers/stopwatch.hpp"

namespace sluice::bench {
namespace {

/// vision_speed.toml with some settings changed, its frames and its mask, and the same job written by hand.
class VisionJob {
 public:
  VisionJob(const Bench& bench, const std::vector<std::string>& assignments, int frames)
      : bench_(bench),
        system_(bench.load("examples/vision_speed.toml", assignments)),
        arrays_(
            bench.first_frame(system_, {{"left", "left.frame"}, {"right", "right.frame"}, {"mask", "filter.mask"}})),
        by_hand_(bench.device_choice(), bench.on_gpu(), arrays_.at("left"), arrays_.at("right")),
        frames_(frames) {
    by_hand_.run(1, 1);
    require_same_mask("the hand-written loop", by_hand_.mask().bytes, 0);
  }

  std::string default_mode() const { return Pipeline(system_).plan().devices.at(0).memory; }

  Contender sluice(const std::string& memory) const {
    System system = system_;
    system.platform.set("memory", memory);
    require_same_mask(memory, bench_.first_frame(system, {{"mask", "filter.mask"}}).at("mask").bytes, 0);
    return bench_.contender(system);
  }
  Contender by_hand(int in_flight) {
    return [this, in_flight] { return rate_of(frames_, [&] { by_hand_.run(frames_, in_flight); }); };
  }
  Contender uploads() {
    return [this] { return rate_of(frames_, [&] { by_hand_.upload(frames_); }); };
  }

  /// OpenCV's rate on the host or through UMat, if it is installed.
  std::optional<double> opencv(bool on_device) const {
    for (const char* name : {"left", "right"}) {
      const auto& bytes = arrays_.at(name).bytes;
      write_file(bench_.scratch() / name, {reinterpret_cast<const char*>(bytes.data()), bytes.size()});
    }
    const Shape& shape = arrays_.at("mask").shape;
    const std::string choice = bench_.device().platform + (bench_.on_gpu() ? ":GPU:" : ":CPU:");
    const fs::path program = Bench::program("sluice_bench_opencv");
    std::vector<std::string> words = fs::exists(program) ? std::vector{program.string()} : bench_.python_peer("opencv");
    // Left alone OpenCV opens libOpenCL.so, which may be another loader with other platforms.
    words.insert(words.begin(), {"env", "OPENCV_OPENCL_RUNTIME=libOpenCL.so.1", "OPENCV_OPENCL_DEVICE=" + choice});
    words.insert(words.end(), {bench_.scratch(), std::to_string(shape.width), std::to_string(shape.height),
                               on_device ? bench_.device().name : "host"});
    const auto figures = bench_.run_peer(words, "OpenCV");
    if (figures.empty()) return std::nullopt;

    // OpenCV rounds the mean before it smooths, which may tip a pixel on the buoy's edge.
    std::vector<std::byte> mask(shape.count());
    std::ifstream(bench_.scratch() / "mask", std::ios::binary)
        .read(reinterpret_cast<char*>(mask.data()), std::ssize(mask));
    require_same_mask("OpenCV", mask, shape.count() / 10000);
    return figures[0];
  }

 private:
  void require_same_mask(const std::string& peer, const std::vector<std::byte>& mask, std::size_t tolerance) const {
    const auto& ours = arrays_.at("mask").bytes;
    const auto unlike =
        std::inner_product(ours.begin(), ours.end(), mask.begin(), 0UL, std::plus(), std::not_equal_to());
    if (unlike > tolerance) throw CheckFailure(fmt::format("the mask from {} differs in {} pixels", peer, unlike));
  }

  const Bench& bench_;
  System system_;
  std::map<std::string, Array> arrays_;
  HandWrittenVision by_hand_;
  int frames_;
};

constexpr int kInFlight = HandWrittenVision::kMostInFlight;

}  // namespace

void vision_rows(const Bench& bench) {
  VisionJob job(bench, {}, bench.on_gpu() ? 600 : 200);
  const std::vector<std::string> modes = memory_modes(bench.device());
  std::vector<Contender> contenders{job.by_hand(kInFlight), job.uploads()};
  for (const std::string& mode : modes) contenders.push_back(job.sluice(mode));
  const std::vector<double> rates = bench.race(contenders);
  const auto rate_in = [&](const std::string& mode) {
    return rates.at(2 + std::ranges::find(modes, mode) - modes.begin());
  };
  const auto print = [&](const std::string& mode, const std::string& beside, double theirs, double target) {
    Bench::print({fmt::format("Vision 1080p, `{}`", mode), beside, rate_in(mode), theirs, "frames/s", target});
  };

  const bool gpu = bench.on_gpu();
  const std::string usual = job.default_mode();
  if (const auto rate = job.opencv(false)) print(usual, "OpenCV on the host's cores", *rate, gpu ? 0 : 4);
  if (const auto rate = job.opencv(true)) print(usual, "OpenCV `UMat`", *rate, gpu ? 10 : 20);
  print("das", "hand-written OpenCL", rates[0], 0);
  if (gpu) print("das", "the pinned uploads alone", rates[1], 0.85);
  for (const std::string& mode : modes) {
    if (mode != "das") print(mode, "`das`", rate_in("das"), gpu && mode == "svm" ? 0.8 : 0);
  }
}

void small_frame_rows(const Bench& bench) {
  constexpr int kFrames = 10000;
  std::vector<std::string> assignments;
  for (const std::string camera : {"left", "right"}) {
    assignments.insert(assignments.end(),
                       {camera + ".width=64", camera + ".height=64", fmt::format("{}.count={}", camera, kFrames)});
  }
  VisionJob job(bench, assignments, kFrames);
  const std::string usual = job.default_mode();
  std::vector<Contender> contenders{job.by_hand(1), job.by_hand(kInFlight), job.sluice(usual)};
  if (usual != "das") contenders.push_back(job.sluice("das"));
  const std::vector<double> rates = bench.race(contenders);
  const std::string name = fmt::format("Vision 64×64, `{}`", usual);
  const std::string pipelined = fmt::format("hand-written loop, {} frames in flight", kInFlight);
  Bench::print({name, "hand-written loop, frame by frame", rates[2], rates[0], "frames/s", 0.7});
  Bench::print({name, pipelined, rates[2], rates[1], "frames/s", 0.9});
  if (usual != "das") Bench::print({"Vision 64×64, `das`", pipelined, rates[3], rates[1], "frames/s"});
}

}  // namespace sluice::bench
