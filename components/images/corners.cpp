#include <fmt/format.h>

#include "components/images/images.hpp"
#include "components/images/samples.hpp"
#include "corners_cl.hpp"
#include "libraries/support/arithmetic.hpp"

namespace sluice::images {
namespace {

class Corners : public DeviceComponent {
  static constexpr std::size_t peak_bytes = 4, row_bytes = 16, cut_bytes = 8, score_values = 256;

  Input<gray8> frame{this, "frame"};
  OutputPort points{this, "points", {scalar_type_of<cl_int>(), 2}};
  Output<cl_uchar> scores{this, "scores"};
  Output<cl_uint> count{this, "count"};
  Status found{this, 1, [this](auto words, const FrameInfo& info) { warn_if_cut(words[0], info.index); }};
  Parameter<cl_uchar> level{this, "level", 20, "The contrast that a corner has to exceed"};
  Parameter<cl_uint> max_count{this, "max_count", 16384, "Of more than this, the strongest are kept", {1, 1 << 26}};
  GroupKernel score{this}, list_peaks{this}, find_cut{this}, count_kept{this}, place_rows{this}, write_rows{this};
  Buffer score_map{this}, peaks{this}, rows{this}, tally{this}, cut{this};
  std::size_t span_ = 1;
  cl_uint room_ = 0;
  Shape last_size_;
  bool has_warned_ = false;

  void configure() override {
    if (frame.shape().known()) require_image(frame);
    room_ = max_count;
    count.resize(Shape::batch(1));
    for (OutputPort* list : std::initializer_list<OutputPort*>{&points, &scores}) {
      list->resize(Shape::batch(room_));
      declare_list(*list, count);
    }
    span_ = prefers_long_loops() ? 2048 : 1;
    const std::vector<Source> sources = with_samples({u8}, {macros({{"SPAN", span_}}), corners_cl});
    const auto define = [&sources](GroupKernel& kernel, const char* name) {
      kernel.define(sources, name);
      kernel.prefer_local(16);
    };
    define(score, "score");
    define(list_peaks, "list_peaks");
    define(find_cut, "find_cut");
    define(count_kept, "count_kept");
    define(place_rows, "place_rows");
    define(write_rows, "write_rows");
    score.prefer_local(prefers_long_loops() ? 1 : 64, 4);
  }

  void start() override {
    tally.resize(score_values * sizeof(cl_uint));
    cut.resize(cut_bytes);
  }

  void run() override {
    const Shape size = require_image(frame);
    const auto width = static_cast<cl_int>(size.width), height = static_cast<cl_int>(size.height);
    const auto pitch = static_cast<cl_int>(8 * divide_up(size.width, 8));
    score_map.resize(size.height * pitch);
    peaks.resize(size.height * pitch / 2 * peak_bytes);
    rows.resize(size.height * row_bytes);
    if (std::exchange(last_size_, size) != size) score_map.clear();
    tally.clear();
    clear(points);
    clear(scores);

    const Range each_row(size.height), once(1);
    score.launch_over({divide_up(size.width, span_), size.height}, frame, score_map, width, height, pitch, level);
    list_peaks.launch_over(each_row, score_map, peaks, rows, tally, height, pitch);
    find_cut.launch_over(once, tally, cut, room_);
    count_kept.launch_over(each_row, peaks, rows, cut, height, pitch);
    place_rows.launch_over(once, rows, cut, count, found, height);
    write_rows.launch_over(each_row, peaks, rows, cut, points, scores, height, pitch);
  }

  void warn_if_cut(std::uint32_t corners, std::uint64_t index) {
    if (corners <= room_ || max_count.is_set() || std::exchange(has_warned_, true)) return;
    warn(fmt::format("frame {} has {} corners, and the {} strongest are kept; set max_count, or a higher level", index,
                     corners, room_));
  }
};

}  // namespace

void add_corners(Registry& registry) { registry.add<Corners>("corners", "Lists an image's FAST corners, row by row"); }

}  // namespace sluice::images
