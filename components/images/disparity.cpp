#include <fmt/format.h>

#include "components/images/images.hpp"
#include "components/images/samples.hpp"
#include "disparity_cl.hpp"
#include "libraries/support/arithmetic.hpp"

namespace sluice::images {
namespace {

class Disparity : public DeviceComponent {
  Input<gray8> left{this, "left"}, right{this, "right"};
  Output<cl_short> result{this, "frame"};
  Parameter<cl_int> disparities{this, "disparities", 64, "How many are tried, from 0; a multiple of 16", {16, 256}};
  Parameter<cl_int> size{this, "size", 21, "The side of a block; odd", {5, 31}};
  Parameter<cl_int> texture{this, "texture", 10, "A block whose slopes add up to less is unknown", {0, 65535}};
  Parameter<cl_int> uniqueness{this, "uniqueness", 15, "By how many percent the best match has to win", {0, 1000}};
  GroupKernel left_slopes{this}, right_slopes{this}, match_blocks{this};
  Buffer left_work{this}, right_work{this};
  std::size_t tile_width_ = 1, tile_height_ = 1;

  void configure() override {
    if (disparities % 16 != 0)
      throw InputError(fmt::format("disparities is a multiple of 16, and cannot be {}", *disparities));
    if (size % 2 == 0) throw InputError(fmt::format("a block's size is odd, and cannot be {}", *size));
    derive_shape(result, left, [this](const Shape&) { return checked_size(); });
    tile_width_ = prefers_long_loops() ? 128 : 1;
    tile_height_ = prefers_long_loops() ? 128 : loop_limit() ? 1 : 16;
    require_within(loop_limit(), std::size_t{1} * (size + 1) * (size + 1) * (disparities + 2),
                   "matching blocks of that size and number");

    const std::vector<Source> sources{macros({{"DISPARITIES", *disparities},
                                              {"SIZE", *size},
                                              {"TILE_WIDTH", tile_width_},
                                              {"TILE_HEIGHT", tile_height_}}),
                                      disparity_cl};
    for (GroupKernel* slopes : {&left_slopes, &right_slopes}) slopes->define(sources, "find_slopes");
    match_blocks.define(sources, "match_blocks");
    match_blocks.prefer_local(prefers_long_loops() ? 1 : 64);
    for (GroupKernel* slopes : {&left_slopes, &right_slopes}) slopes->prefer_local(prefers_long_loops() ? 1 : 64, 4);
  }

  Shape checked_size() const {
    const Shape shape = require_equal_images(left, right);
    const Shape least = Shape::image(disparities + size - 1, size);
    if (shape.width >= least.width && shape.height >= least.height) return shape;
    throw InputError(fmt::format("the frames are {}, and {} disparities with blocks of {} need at least {}",
                                 shape.name(), *disparities, *size, least.name()));
  }

  void run() override {
    const auto width = static_cast<cl_int>(result.width()), height = static_cast<cl_int>(result.height());
    const std::size_t tiles_across = divide_up(width, tile_width_);
    left_work.resize(result.count());
    right_work.resize(result.count());
    left_slopes.launch_over({tiles_across, result.height()}, left, left_work, width, height);
    right_slopes.launch_over({tiles_across, result.height()}, right, right_work, width, height);
    match_blocks.launch_over({tiles_across, divide_up(height, tile_height_)}, left_work, right_work, result, width,
                             height, texture, uniqueness);
  }
};

}  // namespace

void add_disparity(Registry& registry) {
  registry.add<Disparity>("disparity", "Matches the blocks of a rectified pair, in 16ths of a pixel");
}

}  // namespace sluice::images
