// Peers draw other samples than Sluice, so results are compared by their statistics.
#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <sluice/files.hpp>

#include "apps/bench/bench.hpp"
#include "apps/bench/peers/host_loops.hpp"
#include "apps/bench/peers/stopwatch.hpp"

namespace sluice::bench {
namespace {

struct Moments {
  double mean, variance;
};

/// Of samples on [-1023, 1023], moved to [0, 1].
template <class T>
Moments moments_of(const std::vector<T>& samples) {
  double sum = 0, squares = 0;
  for (const double sample : samples) {
    const double unit = (sample + 1023) / 2046;
    sum += unit;
    squares += unit * unit;
  }
  const double mean = sum / samples.size();
  return {mean, squares / samples.size() - mean * mean};
}

template <class T>
void require_same_law(const Bench& bench, System system, const Moments& theirs) {
  system["draw"].set("count", 1 << 20);
  const Moments ours = moments_of(bench.first_frame(system, {{"x", "draw.x"}}).at("x").values<T>());
  Bench::require_agreement("the mean", ours.mean, theirs.mean, 0.005);
  Bench::require_agreement("the variance", ours.variance, theirs.variance, 0.002);
}

template <class T>
void curand_row(const Bench& bench, const fs::path& constraints, double target) {
  const std::string format = scalar_type_of<T>().name();
  const auto figures = bench.run_peer(bench.python_peer("curand_" + format), "cuRAND, through CuPy");
  if (figures.empty()) return;
  System system = bench.load("examples/floats_speed.toml", {"draw.count=50e9"});
  system["draw"].set("constraints", bench.source() / constraints);
  require_same_law<T>(bench, system, {figures.at(1), figures.at(2)});
  Bench::print({fmt::format("Uniform `{}`", format), "cuRAND Philox", bench.race({bench.contender(system)})[0],
                figures[0], "samples/s", target});
}

}  // namespace

void float_rows(const Bench& bench) {
  if (bench.on_gpu()) {
    curand_row<float>(bench, "examples/uniform.sv", 0.55);
    curand_row<double>(bench, "apps/bench/uniform64.sv", 1.2);
    return;
  }
  constexpr int kTimes = 100;
  std::vector<float> samples(1 << 20);
  const System system = bench.load("examples/floats_speed.toml");
  const auto by_loop = [&] { return rate_of(kTimes * samples.size(), [&] { draw_uniform(samples, kTimes); }); };
  const auto rates = bench.race({bench.contender(system), by_loop});
  require_same_law<float>(bench, system, moments_of(samples));
  Bench::print({"Uniform `f32`", "`std::uniform_real_distribution`, one thread", rates[0], rates[1], "samples/s", 2.5});
}

void heron_rows(const Bench& bench) {
  constexpr std::uint64_t kCount = 10'000'000;
  System system = bench.load("examples/heron.toml");
  if (bench.on_gpu()) system.set("triangles.count=4e9");
  TriangleTally tally;
  const auto by_loop = [&] { return rate_of(kCount, [&] { tally = check_triangles(kCount); }); };
  const auto rates = bench.race({bench.contender(system), by_loop});

  const auto report = nlohmann::json::parse(read_text_file(bench.scratch() / "heron.json"));
  const auto require_same_share = [&](const char* group, const std::string& name, double theirs) {
    const double ours = report.at(group).at(name).get<double>() / report.at("samples").get<double>();
    Bench::require_agreement("the share of " + name, ours, theirs / kCount, 0.002);
  };
  require_same_share("shapes", "impossible", tally.impossible);
  require_same_share("verdicts", "false_zero", tally.false_zeros);

  const std::string job = "Heron: draw, area, check, tally";
  Bench::print({job, "a C++ loop, one thread", rates[0], rates[1], "triangles/s", bench.on_gpu() ? 0 : 1.2});
  if (bench.on_gpu()) Bench::print({job, "the goal", rates[0], 1e10, "triangles/s", 1});
}

void scene_rows(const Bench& bench) {
  const auto figures = bench.run_peer(bench.python_peer("pyvsc"), "pyvsc");
  if (figures.empty()) return;
  const System system = bench.load("apps/bench/screen.toml");
  const auto ports = bench.first_frame(system, {{"width", "draw.width"}, {"height", "draw.height"}});
  const auto widths = ports.at("width").values<std::uint32_t>(), heights = ports.at("height").values<std::uint32_t>();
  double full_hd = 0, broken = 0;
  for (std::size_t i = 0; i < widths.size(); ++i) {
    full_hd += widths[i] == 1920 && heights[i] == 1080;
    broken += heights[i] < 1 || heights[i] > widths[i];
  }
  // pyvsc has time for a few hundred samples only.
  Bench::require_agreement("the share of 1920x1080", full_hd / widths.size(), figures.at(1), 0.1);
  Bench::require_agreement("the share that breaks a rule", broken / widths.size(), figures.at(2), 0);
  Bench::print(
      {"The scene's integers", "pyvsc", bench.race({bench.contender(system)})[0], figures[0], "samples/s", 1000});
}

void class_rows(const Bench& bench) {
  System system = bench.load("apps/bench/bus_item.toml");
  if (bench.on_gpu()) system.set("draw.count=400e6");
  const std::string job = "`bus_item.sv`";
  const double rate = bench.race({bench.contender(system)})[0];
  if (bench.on_gpu()) Bench::print({job, "the goal", rate, 1e8, "samples/s", 1});
  const auto figures = bench.run_peer(bench.python_peer("pyvsc_bus_item"), "pyvsc");
  if (figures.empty()) return;
  const auto ports = bench.first_frame(system, {{"kind", "draw.kind"}, {"waits", "draw.waits"}});
  const auto kinds = ports.at("kind").values<std::uint8_t>(), waits = ports.at("waits").values<std::uint8_t>();
  double reads = 0, broken = 0;
  for (std::size_t i = 0; i < kinds.size(); ++i) {
    reads += kinds[i] == 0;
    broken += waits[4 * i] != 0 || waits[4 * i + 1] + waits[4 * i + 2] + waits[4 * i + 3] != 12;
  }
  Bench::require_agreement("the share of reads", reads / kinds.size(), figures.at(1), 0.1);
  Bench::require_agreement("the share whose waits break a rule", broken / kinds.size(), figures.at(2), 0);
  Bench::print({job, "pyvsc", rate, figures[0], "samples/s", 10000});
}

}  // namespace sluice::bench
