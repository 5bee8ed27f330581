// What --json prints.
#pragma once

#include <sluice/pipeline.hpp>

#include "apps/cli/launch.hpp"

namespace sluice::cli {

std::string json_of(const std::vector<DeviceInfo>& devices);
std::string json_of(const Plan& plan, const PlanDetails& details);
std::string json_of(const Summary& summary, const Launch& launch);

std::string opencl_version(const DeviceInfo& device);

}  // namespace sluice::cli
