#pragma once

#include <sluice/registry.hpp>

namespace sluice::floats {

struct CompiledFile;

void add_sample_report(Registry& registry, const CompiledFile& known);

}  // namespace sluice::floats
