// Draws a plan's rolls on the host, roughly: by floating-point shares, and with no checks. It serves only to warn.
#pragma once

#include "libraries/constraints/joint/plan.hpp"

namespace sluice::floats::sv {

/// For each of these rolls that depends on an earlier draw, its value in each of some thousand samples. There are fewer
/// samples where the walks are long.
std::map<int, std::vector<std::uint64_t>> rehearse(const JointPlan& plan, const std::set<int>& rolls);

}  // namespace sluice::floats::sv
