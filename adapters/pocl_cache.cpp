#include "adapters/pocl_cache.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <cstdlib>
#include <filesystem>

namespace sluice {
namespace {

std::filesystem::path pocl_cache_folder() {
  for (const auto& [variable, below] :
       {std::pair("POCL_CACHE_DIR", ""), {"XDG_CACHE_HOME", "/pocl/kcache"}, {"HOME", "/.cache/pocl/kcache"}}) {
    const char* value = std::getenv(variable);
    if (value != nullptr && *value != '\0') return std::string(value) + below;
  }
  return "/tmp/pocl/kcache";
}

}  // namespace

std::string pocl_cache_obstacle(const std::string& platform) {
  if (platform != "Portable Computing Language") return "";
  const std::filesystem::path folder = pocl_cache_folder();
  std::error_code error;
  std::filesystem::create_directories(folder, error);
  if (!error && ::access(folder.c_str(), W_OK) != 0) error.assign(errno, std::generic_category());
  if (!error) return "";
  return fmt::format("PoCL cannot write its cache folder {} ({}); set POCL_CACHE_DIR to a folder that can be written",
                     folder.string(), error.message());
}

}  // namespace sluice
