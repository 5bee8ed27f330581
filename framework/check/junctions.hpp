// The ports of a system that is a component. They are connected like any component's, and then passed over.
#pragma once

#include "framework/check/member.hpp"

namespace sluice {

/// It has an input and an output for each of the section's ports.
std::unique_ptr<Component> make_junction(const Section& section);

/// Leads each input that reads a junction to what feeds that junction.
void bypass_junctions(Members& members);

}  // namespace sluice
