#pragma once

#include <sluice/device_info.hpp>
#include <sluice/types.hpp>

#include <optional>
#include <string>
#include <vector>

namespace sluice {

/// What a pipeline will run.
struct Plan {
  struct Device {
    DeviceInfo info;
    std::string memory;
  };
  struct Input {
    std::string name, from;
    unsigned delay = 0;
  };
  struct Output {
    std::string name;
    ElementType type;
    Shape shape;  ///< As expected; unknown if only the frames will tell
  };
  struct Component {
    std::string name, type;
    std::optional<std::size_t> device;  ///< Into `devices`; none on the host
    bool constant = false;
    std::vector<Input> inputs;
    std::vector<Output> outputs;
  };
  enum class Direction { to_device, to_host };
  enum class Method {
    copy,  ///< Between a buffer and host staging
    map    ///< To the device, the producer writes into a map and the adapter ends it
  };
  /// An output's way between the host and one device.
  struct Crossing {
    std::string name;  ///< Unique, such as "left.frame to-device"
    std::string from;
    std::vector<std::string> to;
    Direction direction;
    Method method;
    std::size_t device;

    bool is_read_map() const { return direction == Direction::to_host && method == Method::map; }
  };

  std::vector<Device> devices;        ///< The platform's own comes first
  std::vector<Component> components;  ///< Producers first
  std::vector<Crossing> adapters;
  std::vector<Crossing> maps;  ///< The read maps that stand in for to-host adapters
  std::size_t in_flight = 0;
  std::optional<std::uint64_t> frames;  ///< If known beforehand
  std::optional<std::uint64_t> rows;    ///< In a system of rows, how many this shard has
  std::size_t batch = 0;                ///< And how many a frame has
  /// For the ports of all pooled frames, at the expected shapes.
  std::uint64_t device_bytes = 0, host_bytes = 0;
  bool all_shapes_known = true;
};

/// What a Plan leaves out.
struct PlanDetails {
  struct Argument {
    std::string name, type;
    std::string binding;  ///< In words, with its value at the expected shapes
  };
  /// What a kernel file's component does in a frame.
  struct Kernel {
    std::string component, entry;
    std::string range;  ///< In words
    std::vector<Argument> arguments;
  };
  /// Between a port's buffer and its image.
  struct Conversion {
    std::string port;  ///< "component.port": an input that is made an image, or an output that is made a buffer
    bool to_image = false;
    bool copies = true;  ///< Otherwise, at the expected shape, both are the same memory
  };

  std::vector<Kernel> kernels;
  std::vector<Conversion> conversions;
  /// The components that are functions, by the launch that runs them.
  std::vector<std::vector<std::string>> groups;
  /// In one frame. A class counts one for each of its kernels, and a range that `work` cuts up counts once.
  std::size_t launches = 0;
};

}  // namespace sluice
