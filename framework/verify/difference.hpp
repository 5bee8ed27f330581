#pragma once

#include <optional>
#include <sluice/types.hpp>
#include <string>

namespace sluice::verifying {

/// Where two arrays first differ and what each holds there, or nothing. Floats may be `ulps` apart; with any such
/// allowance the two zeros are equal, and so are all NaNs.
std::optional<std::string> first_difference(const Array& expected, const Array& found, std::uint64_t ulps,
                                            std::uint64_t first_row);

}  // namespace sluice::verifying
