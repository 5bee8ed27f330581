#pragma once

#include <sluice/registry.hpp>

namespace sluice {

namespace floats {
struct CompiledFile;

/// The components take `known` in place of reading that file again.
void add_components(Registry& registry, const CompiledFile& known);
}  // namespace floats

void add_floats_components(Registry& registry);

}  // namespace sluice
