#pragma once

#include "framework/graph/kernel.hpp"
#include "framework/kernel/commands.hpp"
#include "framework/kernel/open_device.hpp"

namespace sluice {

/// A kernel on one device, with the sizes that its launches will have.
class BuiltKernel {
 public:
  /// Throws InputError if the code does not build, or the device cannot have that work.
  BuiltKernel(const KernelCode& code, const Work& work, OpenDevice& device);

  void launch(Commands& commands, const Range& range, std::span<const Argument> arguments);
  const Sides& local(int rank) const { return local_.at(rank - 1); }

 private:
  void set_arguments(std::span<const Argument> arguments);
  void set_argument(cl_uint index, const Argument& argument);
  void set_scalar(cl_uint index, const void* value, std::size_t size);

  std::string name_;
  bool guarded_;
  Work work_;
  KernelHandle kernel_;
  std::vector<Signature::Argument> declared_;
  std::vector<std::optional<ScalarType>> declared_numbers_;
  std::vector<std::vector<std::byte>> scalars_;  ///< What the kernel holds, by argument
  std::array<Sides, 2> local_{};                 ///< By rank
};

}  // namespace sluice
