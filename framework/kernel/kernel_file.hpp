#pragma once

#include <sluice/kernel.hpp>

namespace sluice {

/// A kernel file with its includes filled in, so that the cache and a campaign's report see every edit, and no path
/// has to travel in build options.
struct KernelFile {
  Source source;
  std::vector<std::filesystem::path> included{};
  /// "FILE:LINE" of each include that is left to the compiler because it takes a preprocessor to name its file.
  std::vector<std::string> unknown_includes{};
};

KernelFile read_kernel_file(const std::filesystem::path& path);

}  // namespace sluice
