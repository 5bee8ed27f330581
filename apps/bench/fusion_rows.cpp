// Fused functions, beside compilers that fuse and a kernel that was fused by hand.
#include <fmt/format.h>

#include <fstream>
#include <numeric>
#include <sluice/files.hpp>

#include "apps/bench/bench.hpp"

namespace sluice::bench {
namespace {

class FusedJob {
 public:
  /// `ports` gives "left", "result" and perhaps "right".
  FusedJob(const Bench& bench, std::string name, const System& system, const Value::Table& ports)
      : bench_(bench), name_(std::move(name)), system_(system), arrays_(bench.first_frame(system, ports)) {}

  /// `unlike` is the share of the result's bytes that may differ from the peer's.
  void race(const std::string& job, const std::string& peer, double unlike, double target) const {
    for (const auto& [name, array] : arrays_)
      write_file(bench_.scratch() / name, {reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()});
    const Array& ours = arrays_.at("result");
    const Contender contender = [this] {
      const Summary summary = Pipeline(system_, {.frames = bench_.on_gpu() ? 10000 : 600}).run();
      return static_cast<double>(summary.frames) / summary.seconds;
    };
    const double rate = bench_.race({contender})[0];
    const std::vector<double> figures =
        bench_.run_peer({"python3", "-B", bench_.source() / "apps/bench/peers/fusers.py", job, bench_.scratch(),
                         std::to_string(ours.shape.width), std::to_string(ours.shape.height)},
                        peer);
    if (figures.empty()) return;
    std::vector<std::byte> theirs(ours.bytes.size());
    std::ifstream(bench_.scratch() / "result", std::ios::binary)
        .read(reinterpret_cast<char*>(theirs.data()), std::ssize(theirs));
    const auto differing =
        std::inner_product(theirs.begin(), theirs.end(), ours.bytes.begin(), 0.0, std::plus(), std::not_equal_to());
    if (differing > unlike * static_cast<double>(theirs.size()))
      throw CheckFailure(fmt::format("{}: {} bytes differ from those of {}", name_, differing, peer));
    Bench::print({name_, peer, rate, figures[0], "frames/s", target});
  }

 private:
  const Bench& bench_;
  std::string name_;
  System system_;
  std::map<std::string, Array> arrays_;
};

const Value::Table kGradePorts{{"left", "camera.frame"}, {"result", "encode.out"}};

/// The frame is uploaded once, and its results stay on the device.
void resident_rows(const Bench& bench) {
  System system =
      bench.load("examples/grade.toml", {"camera.width=3840", "camera.height=2160", "camera.constant=true"});
  system.components.pop_back();
  const FusedJob job(bench, "Grading at 3840×2160, on the device", system, kGradePorts);
  job.race("cuda_grade", "one hand-fused CUDA kernel", 0, 0.9);
  // It contracts products and sums, which tips a byte here and there.
  job.race("torch_grade", "`torch.compile`", 0.001, 2);
}

}  // namespace

void fusion_rows(const Bench& bench) {
  const System grade = bench.load("examples/grade.toml");
  System unfused = grade;
  unfused.platform.set("fuse", false);
  unfused["camera"].set("count", bench.on_gpu() ? 600 : 40);
  const std::vector<double> rates = bench.race({bench.contender(grade), bench.contender(unfused)});
  Bench::print({"Grading 1080p", "`fuse = false`", rates[0], rates[1], "frames/s"});
  Bench::print({"Grading 1080p: memory for ports", "`fuse = false`",
                static_cast<double>(Pipeline(grade).plan().device_bytes),
                static_cast<double>(Pipeline(unfused).plan().device_bytes), "B"});
  if (bench.on_gpu()) return resident_rows(bench);
  FusedJob(bench, "Grading 1080p", grade, kGradePorts).race("halide_grade", "Halide", 0, 1);
  FusedJob(bench, "Vision 1080p", bench.load("examples/vision_speed.toml"),
           {{"left", "left.frame"}, {"right", "right.frame"}, {"result", "filter.mask"}})
      .race("halide_vision", "Halide", 0.001, 0.9);
}

}  // namespace sluice::bench
