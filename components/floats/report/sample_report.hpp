#pragma once

#include <sluice/registry.hpp>

namespace sluice::floats {

void add_sample_report(Registry& registry);

}  // namespace sluice::floats
