#pragma once

#include <sluice/pipeline.hpp>

#include "framework/check/member.hpp"
#include "framework/check/platform.hpp"

namespace sluice {

/// Makes each section's component, gives it its keys, and lets it declare its ports. `inputs` is left for later.
Members create_members(const System& system, const RunOptions& options, Platform& platform, Machine& machine,
                       const Warn& warn);

}  // namespace sluice
