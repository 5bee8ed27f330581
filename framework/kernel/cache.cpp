#include "framework/kernel/cache.hpp"

#include <fmt/format.h>

#include <fstream>
#include <sluice/error.hpp>
#include <sluice/files.hpp>
#include <sstream>

#include "libraries/support/digest.hpp"

namespace sluice {
namespace {

namespace fs = std::filesystem;

/// Empty if the user has no cache folder.
fs::path path_of(const std::string& key) {
  const char* cache = std::getenv("XDG_CACHE_HOME");
  const char* home = std::getenv("HOME");
  if (cache != nullptr && *cache != '\0') return fs::path(cache) / "sluice" / hex_digest(key);
  return home != nullptr ? fs::path(home) / ".cache/sluice" / hex_digest(key) : fs::path();
}

std::string header(const std::string& key, std::string_view payload) {
  return fmt::format("{}\n{}\n{}", hex_digest(payload), key.size(), key);
}

}  // namespace

std::optional<std::string> read_cached(const std::string& key) {
  std::ostringstream contents;
  contents << std::ifstream(path_of(key), std::ios::binary).rdbuf();
  const std::string entry = contents.str();
  std::string payload = entry.substr(std::min(header(key, "").size(), entry.size()));
  if (!entry.starts_with(header(key, payload))) return {};
  return payload;
}

void write_cached(const std::string& key, const std::string& payload) {
  const fs::path path = path_of(key);
  try {
    if (!path.empty()) write_file(path, header(key, payload) + payload);
  } catch (const Error&) {
    // The next start compiles again.
  }
}

}  // namespace sluice
