#pragma once

#include <sluice/system.hpp>

#include "framework/check/machine.hpp"

namespace sluice {

/// The `[platform]` table, checked, and the devices that a system chooses under it. It opens none.
class Platform {
 public:
  /// Chooses the platform's own device, as number 0.
  Platform(const Section& written, std::size_t device_turn, Machine& machine, Warn warn);

  /// The number of the device that a `device` key names.
  std::size_t choose(const Value& wanted);
  const std::vector<Graph::Device>& devices() const { return chosen_; }
  std::optional<std::size_t> in_flight() const { return in_flight_; }
  bool fuses() const { return fuses_; }
  bool resumes() const { return resumes_; }

 private:
  void read_keys(const Section& section);
  /// An index into the machine's devices.
  std::size_t select(const Value& wanted) const;
  std::size_t number_of(std::size_t listed_at);

  Machine& machine_;
  std::size_t turn_;
  Warn warn_;
  std::vector<Graph::Device> chosen_;
  std::string memory_ = "auto";
  std::optional<std::size_t> in_flight_;
  bool fuses_ = true, resumes_ = false;
  std::optional<Loops> loops_;
};

}  // namespace sluice
