// The public hex_digest(), as a number.
#pragma once

#include <cstdint>
#include <istream>
#include <sluice/text.hpp>
#include <string_view>

namespace sluice {

std::uint64_t digest(std::string_view bytes);
/// Of all that is left in a stream, which may be larger than memory.
std::uint64_t digest(std::istream& stream);

}  // namespace sluice
