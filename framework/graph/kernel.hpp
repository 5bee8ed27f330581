// Kernels and launches as data.
#pragma once

#include <optional>
#include <sluice/source.hpp>
#include <sluice/types.hpp>
#include <string>
#include <vector>

#include "framework/graph/work.hpp"

namespace sluice {

/// What a kernel is built from.
struct KernelCode {
  std::vector<Source> sources{};
  std::string entry{};  ///< Empty until the kernel is defined
  bool guarded = true;  ///< Work-items past the range's end skip it
  Sides preferred_local{64, 4};
};

/// One of a node's own ports.
struct PortRef {
  enum class Side { input, output };
  Side side = Side::output;
  std::size_t index = 0;

  bool operator==(const PortRef&) const = default;
};

/// One launch a frame of a node's only kernel.
struct Launch {
  struct Argument {
    enum class Kind { port, width, height, count, frame_index, first_index, parameter };

    std::string name;  ///< Also the parameter's
    Kind kind;
    ElementType type;
    bool is_3_vector = false;
    std::optional<PortRef> port{};  ///< What is passed or measured. A size with none is the range's
  };

  PortRef range{};                    ///< The kernel runs once for each of its elements
  std::vector<std::size_t> zeroed{};  ///< The outputs that are cleared first
  std::vector<Argument> arguments{};
};

}  // namespace sluice
