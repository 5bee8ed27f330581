#pragma once

#include <sluice/registry.hpp>

namespace sluice {

void add_accuracy_components(Registry& registry);

namespace accuracy {

void add_sweep(Registry& registry);
void add_check(Registry& registry);

}  // namespace accuracy
}  // namespace sluice
