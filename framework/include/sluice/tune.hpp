// Finding the fastest work sizes for a device.
#pragma once

#include <array>
#include <sluice/monitor.hpp>

namespace sluice {

struct TuneOptions {
  std::optional<std::uint64_t> frames{};  ///< In each trial; by default a quarter of a second's
  Registry registry = builtin_components();
  Monitor monitor{};  ///< Follows each of the many short runs
};

struct SLUICE_API Tuning {
  using LocalSizes = std::map<std::string, std::array<int, 2>>;

  std::string device{};
  LocalSizes local_sizes{};  ///< By component. Empty if none beats the system's own
  double gain = 1;           ///< How many times as fast the whole system ran with them
  bool interrupted = false;  ///< It then holds nothing else

  void apply_to(System& system) const;
  /// The same as a system file, for --with or System::overlay().
  std::string to_toml() const;
};

/// Times local sizes for each device component, and keeps the best only if the whole system gains at least 3%.
/// The system's own outputs are not written.
SLUICE_API Tuning tune(const System& system, const TuneOptions& options = {});

}  // namespace sluice
