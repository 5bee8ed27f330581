#include "components/accuracy/setup.hpp"

#include <bit>

namespace sluice::accuracy {
namespace {

/// The last three take two words each.
enum Word : std::size_t {
  formats_word = HEADER_OWN,
  allowed_word = formats_word + CASE_COLUMNS,
  max_ulps_word,
  first_key_word = max_ulps_word + 2,
  last_key_word = first_key_word + 2
};

std::uint32_t packed(const ScalarType& format) {
  return format.bits | format.exponent_bits << 8 | static_cast<int>(format.specials) << 16;
}

ScalarType unpacked(std::uint32_t word) {
  return {ScalarType::Kind::floating, static_cast<int>(word & 255), static_cast<int>(word >> 8 & 255),
          static_cast<ScalarType::Specials>(word >> 16)};
}

}  // namespace

std::array<std::uint32_t, HEADER_WORDS> Setup::to_header(std::uint32_t rows) const {
  std::array<std::uint32_t, HEADER_WORDS> words{};
  const auto put_long = [&](Word word, std::uint64_t value) {
    words[word] = static_cast<std::uint32_t>(value);
    words[word + 1] = value >> 32;
  };
  words[HEADER_ROWS] = rows;
  for (std::size_t port = 0; port < formats.size(); ++port)
    words[formats_word + port] = formats[port] ? packed(*formats[port]) : 0;
  words[allowed_word] = allowed;
  put_long(max_ulps_word, std::bit_cast<std::uint64_t>(max_ulps));
  put_long(first_key_word, plot.first);
  put_long(last_key_word, plot.last);
  return words;
}

Setup Setup::from_header(std::span<const std::uint32_t> words) {
  const auto long_at = [&](Word word) { return std::uint64_t{words[word + 1]} << 32 | words[word]; };
  Setup setup{.max_ulps = std::bit_cast<double>(long_at(max_ulps_word)),
              .allowed = words[allowed_word],
              .plot = {long_at(first_key_word), long_at(last_key_word)}};
  for (std::size_t port = 0; port < setup.formats.size(); ++port) {
    if (words[formats_word + port] != 0) setup.formats[port] = unpacked(words[formats_word + port]);
  }
  return setup;
}

}  // namespace sluice::accuracy
