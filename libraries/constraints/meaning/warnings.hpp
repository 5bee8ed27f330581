// Where a solver may not give what was meant. Each warning points at its line.
#pragma once

#include <span>

#include "libraries/constraints/joint/plan.hpp"
#include "libraries/constraints/kernel/draw_kernel.hpp"

namespace sluice::floats {

/// Expressions that the standard would wrap, or round another way.
std::vector<std::string> warn_of_differences(const SourceFile& source, const tree::Tree& tree, const Program& program);

/// Integers that each take what the earlier ones left.
std::vector<std::string> warn_of_crowding(const SourceFile& source, const tree::Tree& tree, const Program& program);
/// A float that is set equal to a result which can overflow, so that no sample does.
std::vector<std::string> warn_of_lost_results(const SourceFile& source, const tree::Tree& tree, const Program& program);

/// Values and items that a survey found lost, or badly skewed. `counts` are as samples.cl leaves them.
std::vector<std::string> warn_of_skew(const SourceFile& source, const Program& program,
                                      const std::vector<Watch>& watches, std::span<const std::uint32_t> counts);

/// Values, cycles, items and sizes that the joint draw will seldom or never give.
std::vector<std::string> warn_of_uneven_plan(const SourceFile& source, const sv::JointPlan& plan,
                                             const std::vector<sv::Variable>& variables,
                                             const std::vector<Column>& columns);

}  // namespace sluice::floats
