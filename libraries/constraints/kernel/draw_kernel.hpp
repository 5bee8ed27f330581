// A program as the kernel `draw` of samples.cl.
#pragma once

#include <sluice/device_facts.hpp>
#include <sluice/source.hpp>

#include "libraries/constraints/solver/program.hpp"

namespace sluice::floats {

inline constexpr std::size_t tile_samples = 256;

/// An output of the kernel.
struct DrawnPort {
  std::string name;
  ElementType type;
};

/// A slot whose values, or whose `dist` items, a survey counts: as the first attempt drew them, and as they were kept.
struct Watch {
  int slot;
  bool of_items;
  Integer first;  ///< The lowest key, or the lowest `Draw::item`
};
inline constexpr int watched_values = 64;

struct DrawKernel {
  std::vector<Source> sources{};
  std::vector<DrawnPort> ports{};
  /// Otherwise its one output is a table: the ports one after another, each with room for `pitch` rows, which follows.
  bool takes_ports = true;
  /// Whether it takes status words. Otherwise no sample can fail.
  bool reports = true;
  /// How many work-items draw a tile. If it is `tile_samples`, items are rows, and take no heed of tiles.
  std::size_t items_per_tile = tile_samples;
  std::vector<Watch> watches{};
};

/// Those that have a `dist`, if items are wanted.
std::vector<bool> columns_with_items(const Program& program, bool with_items = true);
/// The ports of a program. `with_items` adds one named `x-item` for each `x` that has a `dist`: see `Draw::item`.
std::vector<DrawnPort> drawn_ports(const Program& program, bool with_items);
/// No name from the constraint file reaches the source.
DrawKernel draw_kernel(const Program& program, bool with_items, const DeviceInfo& device);
/// For scalars that are drawn after a joint draw, into its cells. `item_cells` has -1 where no item is wanted.
DrawKernel draw_kernel_on_cells(const Program& program, std::vector<int> cells, const std::vector<int>& item_cells,
                                const DeviceInfo& device);
/// What generated code calls: the number library, the random bits, and the draws for these formats.
std::vector<Source> draw_library(const std::vector<Format>& formats, const DeviceInfo& device);

}  // namespace sluice::floats
