// A checked system as a plain value: what the planner takes. It holds no component and nothing of a driver.
#pragma once

#include <algorithm>
#include <sluice/types.hpp>

#include "adapters/limits.hpp"
#include "adapters/modes.hpp"
#include "framework/graph/function.hpp"
#include "framework/graph/kernel.hpp"
#include "framework/graph/row_cut.hpp"
#include "framework/graph/work.hpp"

namespace sluice {

struct Graph {
  struct Device {
    DeviceInfo info;
    Mode mode;
    std::size_t listed_at = 0;  ///< Its index among the machine's devices
    DeviceLimits limits{};
    Loops loops = Loops::pixels;
  };
  struct Edge {
    std::size_t node, port;
    unsigned delay = 0;

    bool operator==(const Edge&) const = default;
  };
  struct Input {
    std::string name;
    std::optional<Edge> from;
    std::optional<ImageUse> image{};
  };
  struct Output {
    std::string name;
    ElementType type;
    Shape shape{};
    bool hidden = false;  ///< A Status
    std::optional<ImageUse> image{};
    std::optional<Edge> length{};  ///< Of a list: the output that says how much of it is in use
  };
  /// How a source's frames reach the system. For all but the first it runs by itself, and only its newest is kept.
  enum class Offer {
    in_step,
    newest,  ///< A frame waits for a new one
    latest   ///< A frame takes the last one, new or not
  };
  struct Node {
    std::string name, type;
    std::optional<std::size_t> device{};
    std::vector<Input> inputs{};
    std::vector<Output> outputs{};
    bool constant = false;
    bool hidden = false;  ///< Checks a Status of the component whose name it has
    bool fed = false;     ///< Runs on the thread that pushes a frame
    std::optional<std::uint64_t> frames{};
    Offer offer = Offer::in_step;
    std::uint64_t every = 1;  ///< It has results only in every so many frames

    /// On the host, by input that is a list: the input for its length. Those follow the component's own.
    std::map<std::size_t, std::size_t> lengths{};

    std::vector<KernelCode> kernels{};
    std::optional<Launch> launch{};          ///< All that it does in a frame, unless only its run() can tell
    std::optional<FunctionCode> function{};  ///< Likewise
    Work work{};
    std::string work_place{};  ///< "vision.toml:12: merger", for the start of a message about its kernels

    bool is_source() const {
      return std::ranges::none_of(inputs, [](const Input& input) { return input.from.has_value(); });
    }
  };

  std::vector<Device> devices{};
  std::vector<Node> nodes{};  ///< Producers first, but for edges with a delay
  std::optional<std::size_t> in_flight{};
  bool drop = false;
  bool fuse = true;
  std::optional<std::uint64_t> frame_limit{};
  std::optional<RowCut> rows{};
};

}  // namespace sluice
