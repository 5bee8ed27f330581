#pragma once

#include <functional>
#include <sluice/component.hpp>

#include "framework/kernel/signature.hpp"

namespace sluice {

/// Asks a compiler which kernels a source has. `name` stands for the source in the log.
using SignatureReader = std::function<std::vector<Signature>(const std::string& source, const std::string& name)>;

/// The component that a kernel's signature declares. With no `entry`, the kernel is the file's only one, or the one
/// that is named like the file.
std::unique_ptr<Component> make_kernel_component(const std::filesystem::path& file, const std::string& entry,
                                                 const SignatureReader& read_signatures);

}  // namespace sluice
