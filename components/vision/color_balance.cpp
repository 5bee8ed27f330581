#include <algorithm>

#include "color_balance_cl.hpp"
#include "components/vision/frames/requirements.hpp"
#include "components/vision/vision.hpp"
#include "libraries/support/arithmetic.hpp"

namespace sluice::vision {
namespace {

class ColorBalance : public DeviceComponent {
  /// Along the longer side, so that the same scene gives the same result at any resolution.
  static constexpr std::size_t kCells = 32;

  InputPort frame{this, "frame"};
  OutputPort balanced{this, "frame", like(frame)};
  Parameter<cl_int> reach{this, "reach", 2, "How far the cast is averaged, in 32nds of the longer side", {0, kCells}};
  Parameter<cl_int> max_gain{this, "max_gain", 4, "The most that faint colours are strengthened", {1, 16}};
  GroupKernel average_cells{this}, smooth_cells{this}, find_peak{this}, remove_tint{this};
  Buffer means{this}, tints{this}, peak{this};

  void configure() override {
    require_color(frame);
    const auto define = [](GroupKernel& kernel, const char* name) {
      kernel.define({color_balance_cl}, name);
      kernel.prefer_local(8, 4);
    };
    define(average_cells, "average_cells");
    define(smooth_cells, "smooth_cells");
    define(find_peak, "find_peak");
    define(remove_tint, "remove_tint");
  }

  void start() override {
    means.resize(kCells * kCells * sizeof(cl_int4));
    tints.resize(means.size());
    peak.resize(sizeof(cl_int));
  }

  void run() override {
    require_image(frame);
    const auto cell = static_cast<cl_int>(divide_up(std::max(frame.width(), frame.height()), kCells));
    const Range cells(divide_up(frame.width(), cell), divide_up(frame.height(), cell));
    const Range spans(cells.size[0] + 1, frame.height());
    const auto size = as_int2(Range(frame.shape())), grid = as_int2(cells);
    average_cells.launch_over(cells, frame, means, peak, size, grid, cell);
    smooth_cells.launch_over(cells, means, tints, grid, reach);
    find_peak.launch_over(spans, frame, tints, peak, size, grid, cell);
    remove_tint.launch_over(spans, frame, tints, peak, balanced, size, grid, cell, max_gain);
  }

  static std::array<cl_int, 2> as_int2(const Range& range) {
    return {static_cast<cl_int>(range.size[0]), static_cast<cl_int>(range.size[1])};
  }
};

}  // namespace

void add_color_balance(Registry& registry) {
  registry.add<ColorBalance>("color_balance", "Takes out the water's colour cast, leaving water grey");
}

}  // namespace sluice::vision
