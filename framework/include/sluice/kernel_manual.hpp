// How Sluice reads a kernel file, for `sluice components FILE.cl`.
#pragma once

#include <sluice/export.h>

#include <filesystem>
#include <string>
#include <vector>

namespace sluice {

struct KernelManual {
  struct Argument {
    std::string name, type;
    std::string reading;  ///< What the type stands for, and what the kernel seems to do with it
  };

  std::string name;
  std::vector<Argument> arguments;
  /// A component's table for a system file. It has "?" where only the host program can tell.
  std::string starting_entry;
};

struct KernelManualOptions {
  std::string device{};   ///< Whose compiler reads the file. Empty means $SLUICE_DEVICE, else "auto"
  std::string options{};  ///< As a component's key of that name, such as "-D TILE=16 -I include"
  std::string entry{};    ///< Empty for all kernels
};

/// Throws InputError if the file does not build.
SLUICE_API std::vector<KernelManual> kernel_manuals(const std::filesystem::path& file,
                                                    const KernelManualOptions& options = {});

}  // namespace sluice
