// The constraint files in samples/, each with the digest of what release 1 drew from it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

namespace sluice::test {

struct Pin {
  std::string name;
  std::uint64_t seed = 0, first = 0, count = 0;
  std::string digest;  ///< Of the samples as a .hex file, or "too-large" for a file that is refused as that
  bool on_device = false;
  std::string constraints;
};

/// Each pin is a line `//// NAME SEED FIRST COUNT DIGEST host|device`, and then its constraint file.
std::vector<Pin> read_pins(const std::filesystem::path& file);

/// FNV-1a, in hex.
std::string digest_of(const std::string& text);
/// What the host model draws, in the form of `Pin::digest`; or else why it drew nothing.
std::string digest_on_host(const Pin& pin);

}  // namespace sluice::test
