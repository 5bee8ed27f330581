// Writes the one kernel that runs a group of functions. It needs no device.
#pragma once

#include "framework/graph/graph.hpp"

namespace sluice {

/// Functions that run as one launch. They have one device and one shape.
struct Group {
  std::vector<std::size_t> nodes{};   ///< Producers first
  std::vector<std::size_t> stored{};  ///< Those of them whose output goes to memory
};

/// What one of the kernel's arguments is given.
struct KernelSlot {
  enum class Kind {
    input,
    output,
    parameter,
    input_width,
    input_height,
    input_count,
    width,
    height,
    frame_index,
    first_index,
    band
  };

  Kind kind;
  std::size_t node = 0, index = 0;  ///< Which input or parameter. Every number that is no parameter is a `long`
  std::size_t bytes = 0;            ///< Of a parameter
};

struct FusedCode {
  KernelCode code{};
  std::vector<KernelSlot> slots{};
  Loops loops = Loops::pixels;
  std::size_t pixels_across = 1;  ///< How many pixels of a row a work-item makes
  bool is_flat = false;           ///< The rows are taken as one

  /// How many rows a work-item makes.
  std::size_t band_for(const Shape& shape, const DeviceInfo& device) const;
  Range range_for(const Shape& shape, std::size_t band) const;
};

FusedCode write_fused_code(const Graph& graph, const Group& group, const Graph::Device& device);

}  // namespace sluice
