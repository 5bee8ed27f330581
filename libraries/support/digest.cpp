#include "libraries/support/digest.hpp"

#include <fmt/format.h>

#include <iterator>
#include <numeric>

namespace sluice {
namespace {

constexpr std::uint64_t fnv_offset_basis = 0xCBF29CE484222325, fnv_prime = 0x100000001B3;

std::uint64_t with_byte(std::uint64_t hash, unsigned char byte) { return (hash ^ byte) * fnv_prime; }

}  // namespace

std::uint64_t digest(std::string_view bytes) {
  return std::accumulate(bytes.begin(), bytes.end(), fnv_offset_basis, with_byte);
}

std::uint64_t digest(std::istream& stream) {
  return std::accumulate(std::istreambuf_iterator<char>(stream), {}, fnv_offset_basis, with_byte);
}

std::string hex_digest(std::string_view bytes) { return fmt::format("{:016x}", digest(bytes)); }

}  // namespace sluice
