// The vision job from Python, beside the same calls from C++.
#include <fmt/format.h>

#include <cstdlib>
#include <sluice/files.hpp>

#include "apps/bench/bench.hpp"
#include "apps/bench/peers/stopwatch.hpp"
#include "apps/bench/process.hpp"

namespace sluice::bench {
namespace {

constexpr const char* kWholeSystem = "examples/vision_speed.toml";
constexpr const char* kPushedSystem = "apps/bench/pushed_vision.toml";
/// How many frames the pulls trail the pushes by.
constexpr int kFramesAhead = 2;

/// Each side takes its turn in the race, so Python is started anew for each, and leaves its start out of its time.
class PythonVision {
 public:
  explicit PythonVision(const Bench& bench)
      : bench_(bench),
        frames_(bench.on_gpu() ? 600 : 200),
        arrays_(bench.first_frame(bench.load(kWholeSystem),
                                  {{"left", "left.frame"}, {"right", "right.frame"}, {"mask", "filter.mask"}})) {
    for (const auto& [name, array] : arrays_)
      write_file(bench.scratch() / name, {reinterpret_cast<const char*>(array.bytes.data()), array.bytes.size()});
  }

  static fs::path build_folder() { return Bench::program("sluice").parent_path().parent_path(); }

  /// One that has NumPy, and for which the package was built.
  static std::string interpreter() {
    const char* chosen = std::getenv("SLUICE_BENCH_PYTHON");
    return chosen != nullptr ? chosen : "python3";
  }

  /// `job` is "run" or "push".
  double from_python(const std::string& job, const char* system) const {
    const Finished finished =
        run_process({"env", "PYTHONPATH=" + (build_folder() / "python").string(), interpreter(), "-B",
                     bench_.source() / "apps/bench/python_vision.py", job, bench_.source() / system,
                     bench_.device_choice(), bench_.scratch(), std::to_string(frames_), std::to_string(kFramesAhead)});
    if (finished.status == 3) throw CheckFailure("the mask from Python differs");
    if (finished.status != 0) throw Error(fmt::format("Python failed with status {}", finished.status));
    return std::stod(finished.output);
  }

  double pushed_from_cpp() const {
    Pipeline pipeline(bench_.load(kPushedSystem));
    Result last;
    const auto push_and_pull = [&](int frames) {
      for (int frame = 0; frame < frames + kFramesAhead; ++frame) {
        if (frame < frames) {
          for (const char* side : {"left", "right"}) pipeline.push(side, View::of(arrays_.at(side)));
        }
        if (frame >= kFramesAhead) last = pipeline.pull("out").value();
      }
    };
    push_and_pull(frames_ / 10);
    const double rate = rate_of(frames_, [&] { push_and_pull(frames_); });
    if (last.ports.at("mask") != arrays_.at("mask")) throw CheckFailure("the mask of pushed frames differs");
    return rate;
  }

 private:
  const Bench& bench_;
  int frames_;
  std::map<std::string, Array> arrays_;
};

}  // namespace

void python_rows(const Bench& bench) {
  if (!fs::exists(PythonVision::build_folder() / "python/sluice"))
    return fmt::print("| | Python: built without -DSLUICE_PYTHON=ON, so not measured | | | | |\n");
  const PythonVision job(bench);
  const std::vector<double> rates =
      bench.race({[&] { return job.from_python("push", kPushedSystem); }, [&] { return job.pushed_from_cpp(); },
                  [&] { return job.from_python("run", kWholeSystem); }, bench.contender(bench.load(kWholeSystem))});
  Bench::print({"Vision 1080p, pushed and pulled in Python", "the same in C++", rates[0], rates[1], "frames/s", 0.9});
  Bench::print({"Vision 1080p, by `sluice.run`", "the same in C++", rates[2], rates[3], "frames/s", 0.9});
}

}  // namespace sluice::bench
