// How a later setting changes an earlier one.
#pragma once

#include <sluice/system.hpp>

namespace sluice {

/// Tables are laid over each other key by key, and anything else replaces what was there.
void lay_over(Section& section, Setting setting);
/// The same for a key that may reach into tables, as "work.local" does, or into the components of a system.
void lay_over_by_path(Section& section, Setting setting);
/// The same for a component by its name, which may be "outer.inner". Throws InputError if there is none.
void lay_over_component(System& system, const std::string& name, Setting setting);

}  // namespace sluice
