// Decoding a recording, beside FFmpeg's own command.
#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <sstream>

#include "apps/bench/bench.hpp"
#include "apps/bench/peers/stopwatch.hpp"
#include "apps/bench/process.hpp"

namespace sluice::bench {
namespace {

/// `before` and `after` the file stand words with spaces between them.
Finished ffmpeg(const std::string& before, const fs::path& file, const std::string& after = "") {
  std::vector<std::string> command{"ffmpeg", "-nostdin", "-y", "-v", "error"};
  const auto add_words = [&command](const std::string& flags) {
    std::istringstream words(flags);
    command.insert(command.end(), std::istream_iterator<std::string>(words), {});
  };
  add_words(before);
  command.push_back(file);
  add_words(after);
  return run_process(command);
}

}  // namespace

void video_rows(const Bench& bench) {
  constexpr int frames = 300;
  const fs::path clip = bench.scratch() / "clip.mp4";
  const std::string recipe = fmt::format(
      "-f lavfi -i testsrc2=size=1920x1080:rate=30 -frames:v {} -c:v libx264 -preset veryfast -pix_fmt yuv420p",
      frames);
  if (!fs::exists(Bench::program("sluice_bench_opencv")) || ffmpeg(recipe, clip).status != 0) {
    fmt::print("| | video: no OpenCV or no `ffmpeg`, so not measured | | | | |\n");
    return;
  }
  System system;
  system.platform.set("device", bench.device_choice());
  system.add("camera", "camera").set("source", clip);
  system.add("sink", "discard").set("inputs", "camera");

  const std::string theirs = ffmpeg("-i", clip, "-frames:v 1 -pix_fmt rgb24 -f rawvideo -").output;
  if (!std::ranges::equal(bench.first_frame(system, {{"frame", "camera"}}).at("frame").bytes,
                          std::as_bytes(std::span(theirs))))
    throw CheckFailure("the first frame differs from FFmpeg's");
  const std::vector<double> rates =
      bench.race({[&] { return rate_of(frames, [&] { bench.run(system); }); },
                  [&] { return rate_of(frames, [&] { ffmpeg("-i", clip, "-pix_fmt rgb24 -f null -"); }); }});
  Bench::print({"1080p H.264 to RGB", "`ffmpeg`", rates[0], rates[1], "frames/s", 0.8});
}

}  // namespace sluice::bench
