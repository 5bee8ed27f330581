#pragma once

#include <sluice/registry.hpp>

namespace sluice {

void add_table_components(Registry& registry);

namespace tables {
void add_json_logger(Registry& registry);
}

}  // namespace sluice
