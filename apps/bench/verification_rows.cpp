// Vectors for a floating-point unit, and an accuracy campaign. The host's own arithmetic judges both.
#include <bit>
#include <cmath>
#include <nlohmann/json.hpp>
#include <sluice/files.hpp>
#include <sluice/vectors.hpp>

#include "apps/bench/bench.hpp"
#include "apps/bench/peers/host_loops.hpp"
#include "apps/bench/peers/stopwatch.hpp"

namespace sluice::bench {
namespace {

void require_same_products(const Bench& bench, const System& system) {
  const auto ports = bench.first_frame(
      system, {{"a", "operands.a"}, {"b", "operands.b"}, {"result", "unit.result"}, {"flags", "unit.flags"}});
  const auto a = ports.at("a").values<float>(), b = ports.at("b").values<float>();
  const auto results = ports.at("result").values<float>();
  const auto flags = ports.at("flags").values<std::uint8_t>();
  double wrong = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    const Product expected = multiply(a[i], b[i]);
    const bool is_same = std::isnan(expected.result) ? std::isnan(results[i])
                                                     : std::bit_cast<std::uint32_t>(results[i]) ==
                                                           std::bit_cast<std::uint32_t>(expected.result);
    wrong += !is_same || (flags[i] & portable_flags) != expected.flags;
  }
  Bench::require_agreement("the number of wrong products", wrong, 0, 0);
}

float float_in(const nlohmann::json& found, const char* port) {
  const auto hex = found.at("bits").at(port).get<std::string>();
  return std::bit_cast<float>(static_cast<std::uint32_t>(std::stoul(hex, nullptr, 16)));
}

}  // namespace

void vector_rows(const Bench& bench) {
  constexpr std::uint64_t kCount = 5'000'000;
  write_file(bench.scratch() / "f32_mul.sv", vector_classes("f32_mul"));
  System system = bench.load("apps/fpu/speed.toml", {bench.on_gpu() ? "operands.count=1e9" : "operands.count=2e6"});
  system["operands"].set("constraints", bench.scratch() / "f32_mul.sv");
  require_same_products(bench, system);
  const auto by_loop = [] { return rate_of(kCount, [] { multiply_raw_bits(kCount); }); };
  const auto rates = bench.race({bench.contender(system), by_loop});
  const std::string job = "Hard `f32_mul` vectors";
  Bench::print({job, "raw bits in a C++ loop, one thread", rates[0], rates[1], "vectors/s"});
  if (bench.on_gpu()) Bench::print({job, "the goal", rates[0], 1e9, "vectors/s", 1});
}

void accuracy_rows(const Bench& bench) {
  constexpr std::uint32_t kStep = 101;
  constexpr double kAllInputs = 0x1p32;
  System system = bench.load("apps/accuracy/device.toml");
  if (!bench.on_gpu()) system["sweep"].set("step", kStep);
  const auto by_loop = [] { return rate_of(kAllInputs / kStep, [] { largest_error_of_exp(kStep); }); };
  const auto rates = bench.race({bench.contender(system), by_loop});

  const auto report = nlohmann::json::parse(read_text_file(bench.scratch() / "accuracy.json"));
  const auto& worst = report.at("worst_ok").at(0);
  Bench::require_agreement("the largest error", report.at("largest_error").get<double>(),
                           error_of_exp(float_in(worst, "x"), float_in(worst, "value")), 1e-6);

  const std::string job = "The error of `exp`";
  Bench::print({job, "a C++ loop, one thread", rates[0], rates[1], "inputs/s"});
  if (bench.on_gpu()) Bench::print({job, "the goal: all in a second", rates[0], kAllInputs, "inputs/s", 1});
}

}  // namespace sluice::bench
