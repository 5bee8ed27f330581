#pragma once

#include <sluice/system.hpp>

#include "framework/kernel/open_device.hpp"
#include "framework/plan/graph.hpp"

namespace sluice {

/// The `[platform]` table, checked, and the devices that a system opens under it.
class Platform {
 public:
  /// Opens the platform's own device, as number 0.
  Platform(const Section& written, std::size_t device_turn, OpenDevices& opened, Warn warn);

  /// The number of the device that a `device` key names, opened if it is new.
  std::size_t open(const Value& wanted);
  OpenDevice& operator[](std::size_t number) const { return opened_[number]; }

  std::vector<Graph::Device> describe() const;
  std::optional<std::size_t> in_flight() const { return in_flight_; }

 private:
  std::size_t open(const Device& device);
  const Device& select(const Value& wanted) const;

  OpenDevices& opened_;
  std::size_t turn_;
  Warn warn_;
  std::vector<Device> devices_;
  std::string memory_ = "auto";
  std::optional<std::size_t> in_flight_;
};

}  // namespace sluice
