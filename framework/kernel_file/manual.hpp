#pragma once

#include <sluice/kernel_manual.hpp>

#include "framework/kernel/compiler.hpp"

namespace sluice {

std::vector<KernelManual> write_manuals(const std::filesystem::path& file, const KernelManualOptions& options,
                                        Compiler& compiler);

}  // namespace sluice
