#pragma once

#include <sluice/component.hpp>
#include <sluice/system.hpp>

#include "framework/graph/graph.hpp"
#include "framework/kernel/compiler.hpp"

namespace sluice {

/// The component that a section with a `kernel` key declares. Its errors name their place in the system.
std::unique_ptr<Component> make_kernel_component(const Section& section, const Value::Table& vars,
                                                 const Graph::Device& device, Compiler& compiler);

}  // namespace sluice
