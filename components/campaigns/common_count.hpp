#pragma once

#include <cstdint>
#include <sluice/port.hpp>
#include <vector>

namespace sluice::campaigns {

/// How many numbers each of these ports holds in this frame. Throws InputError unless they agree.
std::uint32_t common_count(const std::vector<const Port*>& ports);

}  // namespace sluice::campaigns
