#pragma once

#include <filesystem>
#include <sluice/source.hpp>
#include <vector>

#include "framework/kernel_file/build_keys.hpp"

namespace sluice {

/// A kernel file with its includes filled in, so that the cache and a campaign's report see every edit, and no path
/// has to travel in build options.
struct KernelFile {
  Source source;
  std::vector<std::filesystem::path> included{};
  std::vector<std::string> warnings{};
};

KernelFile read_kernel_file(const std::filesystem::path& path, const BuildKeys& keys = {});

}  // namespace sluice
