#pragma once

#include <cstddef>

namespace sluice {

constexpr std::size_t divide_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

}  // namespace sluice
