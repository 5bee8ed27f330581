#pragma once

#include <sluice/component.hpp>
#include <sluice/system.hpp>

#include "framework/kernel/compiler.hpp"

namespace sluice {

/// The component that a section with a `function` key declares. Its errors name their place in the system.
std::unique_ptr<Component> make_function_component(const Section& section, const Value::Table& vars,
                                                   std::function<Compiler&()> compiler);

}  // namespace sluice
