// The source of the kernel `draw_jointly`, of joint.cl.
#pragma once

#include <sluice/device_facts.hpp>
#include <sluice/source.hpp>

#include "libraries/constraints/joint/plan.hpp"

namespace sluice::floats::sv {

/// A cell that is worked out from others.
struct ComputedCell {
  int cell;
  Term value;
  bool is_signed = false;
};

/// `defined` are worked out in their order once the variables are drawn, and `lets` once the floats are too. No name
/// from the constraint file reaches the source. Throws InputError if that is too long.
std::vector<Source> joint_kernel(const Terms& terms, const std::vector<GroupCheck>& checks,
                                 const std::vector<ComputedCell>& defined, const std::vector<ComputedCell>& lets,
                                 const DeviceInfo& device);

}  // namespace sluice::floats::sv
