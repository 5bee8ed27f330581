// What the Heron components share.
#pragma once

#include <sluice/component.hpp>

#include "components/campaigns/common_count.hpp"

namespace sluice::heron {

using campaigns::common_count;

void add_area(Registry& registry);
void add_check(Registry& registry);
void add_geometry(Registry& registry);

/// The type of ports that all have to hold the same floats: one a row, or an array of them.
ElementType common_float_type(const std::vector<const InputPort*>& ports);

/// The OpenCL C type of a port that says how much of each row's arrays is used.
std::string size_type(const InputPort& size);

}  // namespace sluice::heron
