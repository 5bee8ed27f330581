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
  bool as_written = false;  ///< It gets no prelude and none of Sluice's options, and its launches are exact
  std::string options{};
};

/// One of a node's own ports.
struct PortRef {
  enum class Side { input, output };
  Side side = Side::output;
  std::size_t index = 0;

  bool operator==(const PortRef&) const = default;
};

/// What a kernel file's component does in a frame. A size is a Value: a number or an expression.
struct Launch {
  struct Argument {
    enum class Kind {
      port,
      width,
      height,
      count,
      frame_index,
      first_index,
      parameter,
      local,
      scratch,
      values,
      sampler
    };

    std::string name;
    std::string type;  ///< As the kernel declares it
    Kind kind = Kind::parameter;

    // A port is an input, an output or both.
    std::optional<std::size_t> input{}, output{};
    std::optional<ImageUse> image{};
    bool may_write = false;

    std::optional<PortRef> measured{};  ///< Whose width, height or count it is, if not the range's
    std::string key{};                  ///< The key that gives it: "rate" or "args.rate"
    Value value{};                      ///< What that key gives at the start
    std::string expected{};             ///< What a size comes to at the expected shapes, if they tell
  };

  /// When an output is cleared, so that no result depends on what the pool held.
  enum class Zeroing {
    never,
    when_new,  ///< Every frame stores the same elements, so the others stay zero
    each_frame
  };
  struct Output {
    Value::List shape{};  ///< Empty for that of the input which it updates, or else of the first input
    std::optional<ElementType> type{};
    Zeroing zeroing = Zeroing::each_frame;
    bool asks_for_zeros = false;
  };

  /// Two arguments, by their index, that change places between launches.
  struct Swap {
    std::size_t input, output;
  };
  /// The `launch` key.
  struct Exact {
    Value::List global{}, local{}, offset{};
    Value repeat{};
    std::vector<Swap> swaps{};
    std::optional<NDRange> expected{};
    std::size_t expected_launches = 1;
  };

  std::vector<Argument> arguments{};
  std::vector<Output> outputs{};
  std::optional<Exact> exact{};
  PortRef range{};  ///< Without `exact`, the kernel runs once for each element of this port
};

}  // namespace sluice
