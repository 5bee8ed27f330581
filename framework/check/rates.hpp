// Parts of a system that run at different rates.
#pragma once

#include "framework/check/member.hpp"

namespace sluice {

/// The value of a key `every`. Throws InputError.
std::uint64_t read_every(const Value& value);
/// Leaves the node only those of its frames that `every` has too.
void thin(Graph::Node& node, std::uint64_t every);

/// Once the members are configured: passes `every` downstream, and says which sources run by themselves.
void settle_rates(Members& members, bool drops);

}  // namespace sluice
