// 64-bit FNV-1a. Reports and generated files store its values, so it never changes. It tells an edited file from the
// original, and is no defence against forgery.
#pragma once

#include <cstdint>
#include <istream>
#include <string>
#include <string_view>

namespace sluice {

std::uint64_t digest(std::string_view bytes);
/// Of all that is left in a stream, which may be larger than memory.
std::uint64_t digest(std::istream& stream);
/// The digest as 16 hex digits.
std::string hex_digest(std::string_view bytes);

}  // namespace sluice
