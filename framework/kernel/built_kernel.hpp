#pragma once

#include "framework/graph/kernel.hpp"
#include "framework/kernel/commands.hpp"
#include "framework/kernel/group_use.hpp"
#include "framework/kernel/kernel_arguments.hpp"
#include "framework/kernel/launch_rules.hpp"
#include "framework/kernel/open_device.hpp"

namespace sluice {

/// A kernel on one device, with the sizes that its launches will have.
class BuiltKernel {
 public:
  /// Throws InputError if the code does not build, or the device cannot have that work.
  BuiltKernel(const KernelCode& code, const Work& work, OpenDevice& device);

  /// Rounded, guarded and tiled, as far as the kernel allows.
  void launch(Commands& commands, const Range& range, std::span<const Argument> arguments);
  void launch_as_given(Commands& commands, const NDRange& range, std::span<const Argument> arguments);
  const LaunchRules& rules() const { return rules_; }
  const Sides& local(int rank) const { return local_.at(rank - 1); }

 private:
  KernelHandle create_kernel(const KernelCode& code, Programs& programs) const;
  void choose_groups(const KernelCode& code, const Device& device);
  Sides group_for(const Range& range) const;
  void require_whole_groups(const Range& range, const Sides& group) const;

  Signature signature_;
  LaunchRules rules_;
  GroupUse use_;
  bool stays_in_range_;  ///< The kernel expects no item past the range's end
  bool has_guard_;
  Work work_;
  KernelHandle kernel_;
  KernelArguments arguments_;
  std::array<Sides, 2> local_{};  ///< By rank
};

}  // namespace sluice
