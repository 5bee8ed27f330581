#pragma once

#include <sluice/registry.hpp>

namespace sluice {

void add_vector_components(Registry& registry);

}  // namespace sluice
