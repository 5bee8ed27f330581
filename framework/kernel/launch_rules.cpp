#include "framework/kernel/launch_rules.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "adapters/quirks.hpp"

namespace sluice {

LaunchRules::LaunchRules(Signature kernel, const std::string& options, DeviceInfo device, const DeviceLimits& limits)
    : kernel_(std::move(kernel)),
      device_(std::move(device)),
      limits_(limits),
      allows_uneven_groups_(limits.uneven_groups && asks_for_newer_c(options) &&
                            options.find("-cl-uniform-work-group-size") == std::string::npos) {
  const auto constants =
      static_cast<std::size_t>(std::ranges::count(kernel_.arguments, "constant", &Signature::Argument::space));
  if (constants <= limits.constant_arguments) return;
  throw InputError(fmt::format("kernel '{}' has {} constant arguments, over the limit of {} on {}", kernel_.name,
                               constants, limits.constant_arguments, device_.name));
}

void LaunchRules::check_group(const std::vector<std::size_t>& local) const {
  std::array<std::size_t, 3> group{1, 1, 1};
  std::ranges::copy(local, group.begin());
  if (std::ranges::count(group, 0) != 0) throw InputError("a group cannot have a side of 0");
  if (kernel_.required_group[0] != 0 && group != kernel_.required_group) {
    throw InputError(fmt::format("kernel '{}' requires a group of {}, not {}", kernel_.name,
                                 fmt::join(kernel_.required_group, "x"), fmt::join(local, "x")));
  }
  const std::array sides{device_.max_group_sides[0], device_.max_group_sides[1], limits_.max_group_depth};
  const std::size_t items = quirks::understates_kernel_group_limit(device_)
                                ? device_.max_group_size
                                : std::min(device_.max_group_size, kernel_.max_group_size);
  if (std::ranges::equal(group, sides, std::less_equal()) && group[0] * group[1] * group[2] <= items) return;
  throw InputError(fmt::format("a group of {} is too large; on {} it may have {} items, within {}",
                               fmt::join(local, "x"), device_.name, items, fmt::join(sides, "x")));
}

NDRange LaunchRules::checked(NDRange range) const {
  const std::size_t rank = range.global.size();
  if (rank < 1 || rank > 3) throw InputError("global needs one to three sizes");
  for (const auto& [key, sizes] : {std::pair("local", &range.local), std::pair("offset", &range.offset)}) {
    if (!sizes->empty() && sizes->size() != rank)
      throw InputError(fmt::format("{} needs as many sizes as global, which has {}", key, rank));
  }
  const std::span required(kernel_.required_group.data(), rank);
  if (range.local.empty() && required[0] != 0) range.local.assign(required.begin(), required.end());
  if (range.local.empty()) return range;
  check_group(range.local);
  for (std::size_t side = 0; side < rank && !allows_uneven_groups_; ++side) {
    if (range.global[side] % range.local[side] == 0) continue;
    throw InputError(fmt::format(
        "a group of {} does not divide the range of {}; if the kernel checks its bounds, write round_up(SIZE, {})",
        fmt::join(range.local, "x"), fmt::join(range.global, "x"), range.local[side]));
  }
  return range;
}

void LaunchRules::check_local_memory(std::uint64_t argument_bytes) const {
  const std::uint64_t bytes = kernel_.local_bytes + argument_bytes;
  if (bytes <= device_.local_memory_bytes) return;
  throw InputError(fmt::format("kernel '{}' needs {} bytes of local memory, over the limit of {} on {}", kernel_.name,
                               bytes, device_.local_memory_bytes, device_.name));
}

void LaunchRules::check_constant_memory(std::uint64_t bytes) const {
  if (bytes <= limits_.constant_bytes) return;
  throw InputError(fmt::format("{} bytes are over the limit of {} for constant memory on {}; declare it `global const`",
                               bytes, limits_.constant_bytes, device_.name));
}

}  // namespace sluice
