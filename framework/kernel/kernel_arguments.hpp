#pragma once

#include <map>
#include <sluice/kernel.hpp>

#include "framework/kernel/signature.hpp"

namespace sluice {

/// Sets a kernel's arguments, and checks each against its declaration.
class KernelArguments {
 public:
  /// `kernel` may have further arguments after those of the signature, which are set with set_scalar().
  KernelArguments(cl_context context, cl_kernel kernel, Signature signature);

  void set_all(std::span<const Argument> arguments);
  void set_scalar(cl_uint index, const void* value, std::size_t size);

 private:
  void set(cl_uint index, const Argument& argument);
  void set_memory(cl_uint index, const Argument& argument);
  void set_number(cl_uint index, const Argument& argument);
  void set_sampler(cl_uint index, const Sampler& sampler);

  cl_context context_;
  cl_kernel kernel_;
  Signature signature_;
  std::vector<std::optional<ScalarType>> declared_numbers_;
  std::vector<std::vector<std::byte>> scalars_;  ///< What the kernel holds, by argument
  std::map<Sampler, SamplerHandle> samplers_;
};

/// An argument for a buffer or an image that is no port's, or not the port's that it was.
Argument memory_argument(void* buffer);

/// Throws InputError for settings that OpenCL does not allow together.
void check_sampler(const Sampler& sampler);

}  // namespace sluice
