#pragma once

#include <sluice/registry.hpp>

namespace sluice {

void add_floats_components(Registry& registry);

}  // namespace sluice
