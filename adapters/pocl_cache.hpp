// PoCL needs a cache folder that it can write. Without one it has no device, or fails every build, and does not say
// why.
#pragma once

#include <string>

namespace sluice {

/// The cause and the cure, if this platform is PoCL and its cache folder cannot be written; else empty.
std::string pocl_cache_obstacle(const std::string& platform);

}  // namespace sluice
