// Kernels that are launched as written, beside the host program that they were written for.
#include <fmt/format.h>

#include <sluice/component.hpp>

#include "apps/bench/bench.hpp"
#include "apps/bench/peers/plain_host.hpp"
#include "apps/bench/peers/stopwatch.hpp"

namespace sluice::bench {
namespace {

constexpr Shape kFullHd = Shape::image(1920, 1080);

Array plate_frame() {
  std::vector<float> values(kFullHd.count());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = static_cast<float>(i * 7919 % 1000);
  return Array::of(values, kFullHd);
}

/// The same frame for ever. Like the host program's, it is in memory already.
class Plate : public HostComponent {
  Output<float> frame{this, "frame"};
  Array values = plate_frame();

  void configure() override { frame.resize(kFullHd); }
  void run() override {
    if (frame.is_fresh()) std::ranges::copy(values.bytes, frame.bytes().begin());
  }
};

Value sizes_value(const std::vector<std::size_t>& sizes) { return Value::List(sizes.begin(), sizes.end()); }

/// Enough that filling the pipeline is a small part of the run.
int frames_on_a_cpu(const PlainLaunch& launch) {
  if (launch.repeat != 1) return 16;
  return launch.takes_images ? 64 : 400;
}

class LaunchedJob {
 public:
  LaunchedJob(const Bench& bench, const PlainLaunch& launch) {
    system_.platform.set("device", bench.device_choice());
    system_.add("plate", "plate");
    Value::Table keys{{"global", sizes_value(launch.range.global)},
                      {"local", sizes_value(launch.range.local)},
                      {"repeat", launch.repeat}};
    if (launch.repeat != 1) keys.emplace_back("swap", Value{"in", "out"});
    system_.add_kernel("subject", bench.source() / "apps/bench/launched.cl")
        .set("entry", launch.entry)
        .set("inputs", "plate")
        .set("outputs", Value::Table{{launch.updates_in_place ? "values" : "out", Value::Table()}})
        .set("launch", keys);
  }

  std::vector<std::byte> result() const {
    System system = system_;
    system.add("sink", "app_sink").input("result", "subject");
    return Pipeline(system, options(1)).pull("sink").value_or(Result()).ports.at("result").bytes;
  }

  /// A resident frame is uploaded once, and its results stay on the device.
  Contender contender(int frames, bool is_resident) const {
    System system = system_;
    system["plate"].set("constant", is_resident);
    if (!is_resident) system.add("sink", "discard").set("inputs", "subject");
    return [system, frames] {
      const Summary summary = Pipeline(system, options(frames)).run();
      return static_cast<double>(summary.frames) / summary.seconds;
    };
  }

 private:
  static RunOptions options(int frames) {
    RunOptions options{.frames = frames};
    options.registry.add<Plate>("plate");
    return options;
  }

  System system_;
};

}  // namespace

void launched_rows(const Bench& bench) {
  const NDRange flat{{kFullHd.count()}}, tiled{{kFullHd.width, kFullHd.height}, {32, 8}};
  const std::vector<std::pair<std::string, PlainLaunch>> jobs{{"a product", {"scale", flat}},
                                                              {"an update in place", {"negate", flat, false, true}},
                                                              {"a blur, 20 times", {"blur", tiled, false, false, 20}},
                                                              {"images", {"shift", tiled, true}}};
  const std::string source = read_text_file(bench.source() / "apps/bench/launched.cl");
  for (const auto& [name, launch] : jobs) {
    const LaunchedJob job(bench, launch);
    PlainHost host(bench.device_choice(), source, launch, plate_frame());
    host.run(1);
    if (job.result() != host.result()) throw CheckFailure(fmt::format("the host program's {} differs", launch.entry));

    const int frames = bench.on_gpu() ? 1000 : frames_on_a_cpu(launch);
    const int resident_frames = bench.on_gpu() && launch.repeat == 1 ? 20 * frames : frames;
    const std::vector<double> rates =
        bench.race({job.contender(frames, false), [&] { return rate_of(frames, [&] { host.run(frames); }); }});
    Bench::print({"Launched at 1080p: " + name, "its host program", rates[0], rates[1], "frames/s", 0.95});
    // Every frame would need a copy of a resident input that the kernel updates.
    if (launch.updates_in_place) continue;
    const std::vector<double> resident =
        bench.race({job.contender(resident_frames, true),
                    [&] { return rate_of(resident_frames, [&] { host.run_resident(resident_frames); }); }});
    Bench::print({"The same, with no transfers", "its launches alone", resident[0], resident[1], "frames/s"});
  }
}

}  // namespace sluice::bench
