// What Sluice does differently for one driver, or takes from one for all. The quirks of shared memory are in svm.cpp,
// those of events in events.cpp, and PoCL's need of a cache folder in pocl_cache.cpp.
#pragma once

#include <optional>
#include <sluice/device_info.hpp>
#include <string>
#include <string_view>

namespace sluice::quirks {

/// CUDA's grid, the smallest among the drivers, has room for this much in one launch.
inline constexpr std::size_t max_launch_items = std::size_t{1} << 30, max_groups_high = 65535;

/// About what NVIDIA's driver takes to enqueue a profiled command that waits for another queue.
inline constexpr double profiled_enqueue_ns = 15'000;

/// The build options that this driver needs besides Sluice's own, each after a space.
std::string build_options(const DeviceInfo& device);

/// In OpenCL C 1.2, PoCL 7.1 declares the image functions only under a macro of 3.0.
std::string options_for_images(const DeviceInfo& device);

/// NVIDIA gives 256 as the largest group of every kernel, and runs larger ones.
bool understates_kernel_group_limit(const DeviceInfo& device);

/// PoCL compiles every kernel of a program for its binary, which can take minutes. It has a cache of its own.
bool compiles_all_kernels_for_binary(const DeviceInfo& device);

/// PoCL renames its built-in functions by macros, which also catch a kernel or an argument named `step` or `length`.
std::string name_as_written(const std::string& reported);

/// Whether a work-item should loop along rows. Other drivers for CPUs vectorise across work-items, as a GPU does, and
/// rusticl ends long loops in silence.
bool prefers_loops_along_rows(const DeviceInfo& device);

/// rusticl ends a work-item's loops in silence after so many rounds in all.
std::optional<std::size_t> loop_limit(const DeviceInfo& device);

/// Oclgrind interprets kernels, thousands of times slower than any other driver runs them.
bool interprets_kernels(const DeviceInfo& device);

/// On rusticl such a loop can give other bytes than on every other driver.
bool miscompiles_loops_along_rows(const DeviceInfo& device);

/// PoCL compiles a kernel again at its first launch with each size of group.
bool compiles_at_launch(const DeviceInfo& device);

/// A cause of a failed build that the driver's log does not give; empty if none is known.
std::string hidden_build_failure(const DeviceInfo& device);

/// Whether a compiler that ignores `#line` gives this name to the whole text that it was handed.
bool names_whole_source(std::string_view name_in_log);

}  // namespace sluice::quirks
