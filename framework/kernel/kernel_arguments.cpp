#include "framework/kernel/kernel_arguments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/api/buffers.hpp"
#include "framework/kernel/argument_types.hpp"
#include "libraries/numbers/opencl_types.hpp"

namespace sluice {

Argument memory_argument(void* buffer) {
  Argument argument(buffer, sizeof buffer);
  argument.kind = Argument::Kind::buffer;
  return argument;
}

void check_sampler(const Sampler& sampler) {
  const bool repeats =
      sampler.addressing == Sampler::Addressing::repeat || sampler.addressing == Sampler::Addressing::mirrored_repeat;
  if (repeats && !sampler.normalized) throw InputError("a sampler repeats only with normalized coordinates");
}

KernelArguments::KernelArguments(cl_context context, cl_kernel kernel, Signature signature)
    : context_(context), kernel_(kernel), signature_(std::move(signature)) {
  // OpenCL's own names alone, since a kernel may give any meaning to another.
  for (const Signature::Argument& argument : signature_.arguments)
    declared_numbers_.push_back(numbers::from_opencl_name(argument.type));
}

void KernelArguments::set_all(std::span<const Argument> arguments) {
  const auto& [name, declared] = std::tie(signature_.name, signature_.arguments);
  if (arguments.size() != declared.size())
    throw Error(fmt::format("kernel '{}' takes {} arguments, not {}", name, declared.size(), arguments.size()));
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    try {
      set(i, arguments[i]);
    } catch (const Error& error) {
      throw Error(fmt::format("kernel '{}', argument '{}': {}", name, declared[i].name, error.what()));
    }
  }
}

void KernelArguments::set(cl_uint index, const Argument& argument) {
  const Signature::Argument& declared = signature_.arguments[index];
  if (declared.is_memory()) return set_memory(index, argument);
  if (declared.space == "local") {
    if (argument.kind != Argument::Kind::local) throw Error("takes Local{bytes}");
    return SLUICE_CALL(clSetKernelArg, kernel_, index, argument.size, nullptr);
  }
  if (argument.kind == Argument::Kind::sampler) {
    if (!declared.is_sampler()) throw Error("takes a value, not a Sampler");
    return set_sampler(index, *static_cast<const Sampler*>(argument.value));
  }
  if (argument.kind != Argument::Kind::scalar) throw Error("takes a value, not memory");
  if (declared.is_sampler() && argument.number) throw Error("takes a Sampler");
  set_number(index, argument);
}

void KernelArguments::set_memory(cl_uint index, const Argument& argument) {
  if (argument.kind != Argument::Kind::buffer) throw Error("takes a port or a Buffer");
  const bool is_image = argument.value != nullptr && find_buffer(argument.value)->image;
  if (is_image != signature_.arguments[index].is_image())
    throw Error(is_image ? "takes a buffer, not an image" : "takes an image; pass a port that use_image() has named");
  check_api(apiSetKernelArg(kernel_, index, argument.size, argument.value));
}

void KernelArguments::set_number(cl_uint index, const Argument& argument) {
  const std::optional<ScalarType>&given = argument.number, &wanted = declared_numbers_[index];
  if (!given || !wanted || (given->bits == wanted->bits && given->is_float() == wanted->is_float()))
    return set_scalar(index, argument.value, argument.size);
  const std::vector<std::byte> converted = encode_argument(decode_number(argument.value, *given), {*wanted}, false);
  set_scalar(index, converted.data(), converted.size());
}

void KernelArguments::set_sampler(cl_uint index, const Sampler& sampler) {
  constexpr std::array<cl_addressing_mode, 5> modes{CL_ADDRESS_NONE, CL_ADDRESS_CLAMP_TO_EDGE, CL_ADDRESS_CLAMP,
                                                    CL_ADDRESS_REPEAT, CL_ADDRESS_MIRRORED_REPEAT};
  SamplerHandle& handle = samplers_[sampler];
  if (!handle) {
    check_sampler(sampler);
    handle.reset(SLUICE_CREATE(clCreateSampler, context_, sampler.normalized ? CL_TRUE : CL_FALSE,
                               modes.at(static_cast<std::size_t>(sampler.addressing)),
                               sampler.filter == Sampler::Filter::linear ? CL_FILTER_LINEAR : CL_FILTER_NEAREST));
  }
  cl_sampler raw = handle.get();
  set_scalar(index, &raw, sizeof(cl_sampler));
}

// Straight to the driver, so that no value can pass for a buffer, and only when it has changed.
void KernelArguments::set_scalar(cl_uint index, const void* value, std::size_t size) {
  if (index >= scalars_.size()) scalars_.resize(index + 1);
  const std::span bytes(static_cast<const std::byte*>(value), size);
  if (size != 0 && std::ranges::equal(bytes, scalars_[index])) return;
  SLUICE_CALL(clSetKernelArg, kernel_, index, size, value);
  scalars_[index].assign(bytes.begin(), bytes.end());
}

}  // namespace sluice
