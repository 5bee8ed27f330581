// Writes the one kernel that runs a group of functions. It needs no device.
#pragma once

#include "framework/graph/graph.hpp"

namespace sluice {

/// Functions that run as one launch. They have one device and one shape.
struct Group {
  using Output = std::pair<std::size_t, std::size_t>;  ///< A node, and which of its ports

  std::vector<std::size_t> nodes{};  ///< Producers first
  std::set<Output> stored{};         ///< Those that go to memory
};

/// What one of the kernel's arguments is given.
struct KernelSlot {
  enum class Kind {
    input,
    output,
    own_table,
    scratch,
    parameter,
    input_width,
    input_height,
    input_count,
    width,
    height,
    frame_index,
    first_index,
    band,
    pass
  };

  Kind kind;
  std::size_t node = 0, index = 0;  ///< Which port, table or parameter. Every number that is no parameter is a `long`
  std::size_t bytes = 0;            ///< Of a parameter, or of one pixel in scratch memory

  bool is_memory() const {
    return kind == Kind::input || kind == Kind::output || kind == Kind::own_table || kind == Kind::scratch;
  }
};

struct FusedCode {
  KernelCode code{};
  std::vector<KernelSlot> slots{};
  Loops loops = Loops::pixels;
  std::size_t pixels_across = 1;  ///< How many pixels of a row a work-item makes
  bool is_flat = false;           ///< The rows are taken as one

  std::size_t passes = 1;  ///< How often it is launched for a frame

  /// How many rows a work-item makes.
  std::size_t band_for(const Shape& shape, const DeviceInfo& device) const;
  Range range_for(const Shape& shape, std::size_t band) const;
};

FusedCode write_fused_code(const Graph& graph, const Group& group, const Graph::Device& device);
/// Its `passes` alone.
std::size_t passes_of(const Graph& graph, const Group& group, const Graph::Device& device);

}  // namespace sluice
