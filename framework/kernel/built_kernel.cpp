#include "framework/kernel/built_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/api/buffers.hpp"
#include "framework/kernel/argument_types.hpp"
#include "framework/kernel/launch_sizes.hpp"
#include "framework/kernel/source.hpp"
#include "libraries/numbers/opencl_types.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

Signature find_signature(const std::vector<Signature>& signatures, const std::string& name) {
  std::vector<std::string> names;
  for (const Signature& signature : signatures) {
    if (signature.name == name) return signature;
    names.push_back(signature.name);
  }
  throw InputError(fmt::format("the source has no kernel '{}'{}", name, did_you_mean(name, names)));
}

}  // namespace

BuiltKernel::BuiltKernel(const KernelCode& code, const Work& work, OpenDevice& open_device)
    : name_(code.entry), guarded_(code.guarded), work_(work) {
  Programs& programs = open_device.programs();
  const Device& device = open_device.context().device();
  const std::string title = fmt::format("kernel '{}'", name_);
  std::string text = join_sources(code.sources);
  const Signature signature = find_signature(programs.signatures(text, "the signature of " + title), name_);
  declared_ = signature.arguments;
  // OpenCL's own names alone, since a kernel may give any meaning to another.
  for (const Signature::Argument& argument : declared_)
    declared_numbers_.push_back(numbers::from_opencl_name(argument.type));
  scalars_.assign(declared_.size() + (guarded_ ? 2 : 0), {});
  if (guarded_) text += guard_for(signature);
  cl_program program = programs.program(text, title);
  at(title, [&] {
    kernel_.reset(SLUICE_CREATE(clCreateKernel, program, guarded_ ? guard_name : name_.c_str()));
    const auto limit =
        SLUICE_QUERY(std::size_t, clGetKernelWorkGroupInfo, kernel_.get(), device.id, CL_KERNEL_WORK_GROUP_SIZE);
    for (const int rank : {1, 2}) local_[rank - 1] = choose_local(work, rank, code.preferred_local, limit, device.info);
  });
}

void BuiltKernel::set_argument(cl_uint index, const Argument& argument) {
  const std::string& space = declared_[index].space;
  if (space == "private" && argument.kind != Argument::Kind::scalar) throw Error("takes a value, not memory");
  if (space == "local" && argument.kind != Argument::Kind::local) throw Error("takes Local{bytes}");
  if (space != "private" && space != "local" && argument.kind != Argument::Kind::buffer)
    throw Error("takes a port or a Buffer");
  if (space != "private") return check_api(apiSetKernelArg(kernel_.get(), index, argument.size, argument.value));

  const std::optional<ScalarType>&given = argument.number, &wanted = declared_numbers_[index];
  if (!given || !wanted || (given->bits == wanted->bits && given->is_float() == wanted->is_float())) {
    return set_scalar(index, argument.value, argument.size);
  }
  const std::vector<std::byte> converted = encode_argument(decode_number(argument.value, *given), {*wanted}, false);
  set_scalar(index, converted.data(), converted.size());
}

// Straight to the driver, so that no value can pass for a buffer, and only when it has changed.
void BuiltKernel::set_scalar(cl_uint index, const void* value, std::size_t size) {
  const std::span bytes(static_cast<const std::byte*>(value), size);
  if (size != 0 && std::ranges::equal(bytes, scalars_[index])) return;
  SLUICE_CALL(clSetKernelArg, kernel_.get(), index, size, value);
  scalars_[index].assign(bytes.begin(), bytes.end());
}

void BuiltKernel::set_arguments(std::span<const Argument> arguments) {
  if (arguments.size() != declared_.size()) {
    throw Error(fmt::format("kernel '{}' takes {} arguments, not {}", name_, declared_.size(), arguments.size()));
  }
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    try {
      set_argument(i, arguments[i]);
    } catch (const Error& error) {
      throw Error(fmt::format("kernel '{}', argument '{}': {}", name_, declared_[i].name, error.what()));
    }
  }
}

void BuiltKernel::launch(Commands& commands, const Range& range, std::span<const Argument> arguments) {
  const Sides& group = local(range.rank);
  if (range.size[0] == 0 || range.size[1] == 0) return;
  set_arguments(arguments);
  for (cl_uint side = 0; guarded_ && side < 2; ++side) {
    const cl_ulong size = range.size[side];
    set_scalar(static_cast<cl_uint>(declared_.size()) + side, &size, sizeof size);
  }
  const Sides whole = round_up(range.size, group), tile = choose_tile(work_, range.rank, whole, group);
  for (Sides offset{0, 0}; offset[1] < whole[1]; offset[1] += tile[1]) {
    for (offset[0] = 0; offset[0] < whole[0]; offset[0] += tile[0]) {
      const Sides size{std::min(tile[0], whole[0] - offset[0]), std::min(tile[1], whole[1] - offset[1])};
      commands.enqueue([&](auto... order) {
        SLUICE_CALL(clEnqueueNDRangeKernel, commands.queue(), kernel_.get(), range.rank, offset.data(), size.data(),
                    group.data(), order...);
      });
    }
  }
}

}  // namespace sluice
