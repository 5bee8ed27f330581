// How the vision kernels are spread over a frame.
#pragma once

#include <cstddef>

namespace sluice::vision {

constexpr std::size_t divide_up(std::size_t count, std::size_t by) { return (count + by - 1) / by; }

}  // namespace sluice::vision
