// Work on the host's cores: tables and image files.
#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <iterator>
#include <sluice/in_order.hpp>

#include "apps/bench/bench.hpp"
#include "apps/bench/peers/stopwatch.hpp"

namespace sluice::bench {
namespace {

constexpr int kTableRows = 10'000'000, kImages = 120;

System needle_writer(const Bench& bench, const std::string& path) {
  return bench.load("apps/bench/needle_csv.toml", {fmt::format("draw.count={}", kTableRows), "writer.path=" + path});
}

/// Has the synthetic camera write 1080p JPEG files, and returns their folder.
fs::path make_images(const Bench& bench, int seed) {
  const std::string folder = fmt::format("camera{}", seed);
  System system;
  Section& camera = system.add("camera", "synthetic_camera");
  camera.set("width", 1920).set("height", 1080).set("count", kImages).set("seed", seed);
  system.add("logger", "logger").set("inputs", "camera").set("path", folder + "/%05d.jpg");
  bench.run(system);
  return bench.scratch() / folder;
}

/// Its outputs go to `folder`.
System buoy_finder(const Bench& bench, const fs::path& left, const fs::path& right, const std::string& folder,
                   int threads) {
  System system = bench.load("apps/vision/buoys.toml");
  system["left"].set("source", left).set("threads", threads);
  system["right"].set("source", right).set("threads", threads);
  system["manager"].set("path", folder + "/buoys.jsonl");
  system["logger"].set("path", folder + "/%05d.jpg").set("threads", threads);
  return system;
}

bool have_same_bytes(const fs::path& path, const fs::path& other) {
  using Bytes = std::istreambuf_iterator<char>;
  std::ifstream one(path, std::ios::binary), two(other, std::ios::binary);
  return one && two && std::equal(Bytes(one), Bytes(), Bytes(two), Bytes());
}

int count_equal_files(const fs::path& folder, const fs::path& other) {
  int equal = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder)) {
    equal += have_same_bytes(entry.path(), other / entry.path().filename()) ? 1 : 0;
  }
  return equal;
}

}  // namespace

void table_rows(const Bench& bench) {
  const System writer = needle_writer(bench, "needle.csv");
  System reader;
  reader.add("reader", "table_reader").set("path", bench.scratch() / "needle.csv").set("format", "f32");
  // A summary leaves out the counting and checking that come before the run.
  const auto read_whole = [&] { return rate_of(kTableRows, [&] { bench.run(reader); }); };
  const auto rates = bench.race({bench.contender(writer), read_whole});

  bench.run(needle_writer(bench, "drawn.npy"));
  reader.add("writer", "table_writer").set("inputs", "reader").set("path", "read.npy");
  bench.run(reader);
  if (!have_same_bytes(bench.scratch() / "drawn.npy", bench.scratch() / "read.npy")) {
    throw CheckFailure("the results disagree: the rows read from CSV are not those that were drawn");
  }
  const auto figures =
      bench.run_peer({"python3", bench.source() / "apps/bench/peers/polars_peer.py", bench.scratch()}, "Polars");
  for (const char* file : {"needle.csv", "polars.csv", "drawn.npy", "read.npy"}) fs::remove(bench.scratch() / file);
  if (figures.empty()) return;
  Bench::require_agreement("the number of wrong values", figures.at(2), 0, 0);
  Bench::print({"10 million rows of `needle.sv` to CSV", "Polars", rates[0], figures[0], "rows/s", 0.6});
  Bench::print({"That CSV, checked and read", "Polars", rates[1], figures[1], "rows/s", 0.35});
}

void file_rows(const Bench& bench) {
  if (!fs::exists(Bench::program("sluice_bench_opencv"))) {
    fmt::print("| | image files: no OpenCV, so not measured | | | | |\n");
    return;
  }
  const fs::path left = make_images(bench, 1), right = make_images(bench, 2);
  const auto rates = bench.race({bench.contender(buoy_finder(bench, left, right, "together", 0)),
                                 bench.contender(buoy_finder(bench, left, right, "singly", 1))});
  Bench::require_agreement("the number of equal files",
                           count_equal_files(bench.scratch() / "together", bench.scratch() / "singly"), kImages + 1, 0);
  Bench::print({fmt::format("`buoys.toml` on 1080p JPEG files, {} cores", usable_cores()), "one frame at a time",
                rates[0], rates[1], "frames/s", usable_cores() >= 16 ? 4.0 : 0.0});
}

}  // namespace sluice::bench
