#include <fmt/format.h>

#include <algorithm>

#include "framework/api/buffers.hpp"
#include "framework/kernel/argument_types.hpp"
#include "framework/kernel/kernel_state.hpp"
#include "framework/kernel/open_device.hpp"
#include "framework/kernel/source.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace detail {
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

void KernelState::build() {
  if (name.empty()) return;
  Programs& programs = owner.device->programs();
  const Device& device = owner.device->context().device();
  std::string text = join_sources(sources);
  const Signature signature = find_signature(programs.signatures(text), name);
  declared_ = signature.arguments;
  for (const Signature::Argument& argument : declared_) declared_numbers_.push_back(plain_number_type(argument.type));
  scalars_.assign(declared_.size() + (guarded_ ? 2 : 0), {});
  if (guarded_) text += guard_for(signature);
  cl_program program = programs.program(text);
  at(fmt::format("kernel '{}'", name), [&] {
    kernel_.reset(SLUICE_CREATE(clCreateKernel, program, guarded_ ? guard_name : name.c_str()));
    const auto limit =
        SLUICE_QUERY(std::size_t, clGetKernelWorkGroupInfo, kernel_.get(), device.id, CL_KERNEL_WORK_GROUP_SIZE);
    for (const int rank : {1, 2}) local_[rank - 1] = choose_local(owner.work, rank, preferred, limit, device.info);
  });
}

const Sides& KernelState::local(int rank) const {
  if (!kernel_) throw Error("a kernel is defined no later than configure(), and usable from start() on");
  return local_.at(rank - 1);
}

void KernelState::set_argument(cl_uint index, const Argument& argument) {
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
void KernelState::set_scalar(cl_uint index, const void* value, std::size_t size) {
  const std::span bytes(static_cast<const std::byte*>(value), size);
  if (size != 0 && std::ranges::equal(bytes, scalars_[index])) return;
  SLUICE_CALL(clSetKernelArg, kernel_.get(), index, size, value);
  scalars_[index].assign(bytes.begin(), bytes.end());
}

void KernelState::set_arguments(std::span<const Argument> arguments) {
  if (arguments.size() != declared_.size()) {
    throw Error(fmt::format("kernel '{}' takes {} arguments, not {}", name, declared_.size(), arguments.size()));
  }
  for (cl_uint i = 0; i < arguments.size(); ++i) {
    try {
      set_argument(i, arguments[i]);
    } catch (const Error& error) {
      throw Error(fmt::format("kernel '{}', argument '{}': {}", name, declared_[i].name, error.what()));
    }
  }
}

void KernelState::launch(const Range& range, std::span<const Argument> arguments) {
  if (range.rank == 0) throw Error(fmt::format("kernel '{}' runs over an output that has no shape yet", name));
  const Sides& group = local(range.rank);
  if (range.size[0] == 0 || range.size[1] == 0) return;
  set_arguments(arguments);
  for (cl_uint side = 0; guarded_ && side < 2; ++side) {
    const cl_ulong size = range.size[side];
    set_scalar(static_cast<cl_uint>(declared_.size()) + side, &size, sizeof size);
  }
  const Sides whole = round_up(range.size, group), tile = choose_tile(owner.work, range.rank, whole, group);
  for (Sides offset{0, 0}; offset[1] < whole[1]; offset[1] += tile[1]) {
    for (offset[0] = 0; offset[0] < whole[0]; offset[0] += tile[0]) {
      const Sides size{std::min(tile[0], whole[0] - offset[0]), std::min(tile[1], whole[1] - offset[1])};
      owner.commands.enqueue([&](auto... order) {
        SLUICE_CALL(clEnqueueNDRangeKernel, owner.commands.queue(), kernel_.get(), range.rank, offset.data(),
                    size.data(), group.data(), order...);
      });
    }
  }
}

}  // namespace detail

Kernel::Kernel(DeviceComponent* owner, bool guarded)
    : state_(std::make_unique<detail::KernelState>(detail::Access::state(*owner), guarded)) {
  state_->owner.kernels.push_back(state_.get());
}

Kernel::Kernel(DeviceComponent* owner, const Source& source, std::string name) : Kernel(owner, true) {
  define({source}, std::move(name));
}

GroupKernel::GroupKernel(DeviceComponent* owner, const Source& source, std::string name) : Kernel(owner, false) {
  define({source}, std::move(name));
}

Kernel::~Kernel() { std::erase(state_->owner.kernels, state_.get()); }

void Kernel::define(std::vector<Source> sources, std::string name) {
  state_->sources = std::move(sources);
  state_->name = std::move(name);
}

void Kernel::prefer_local(std::size_t x, std::size_t y) {
  state_->preferred = {std::max<std::size_t>(x, 1), std::max<std::size_t>(y, 1)};
}

void Kernel::launch_list(Range range, std::span<const Argument> arguments) { state_->launch(range, arguments); }

std::array<std::size_t, 2> Kernel::local_size(int rank) const { return state_->local(rank); }

Range Kernel::first_output_range() const {
  if (state_->owner.outputs.empty()) throw Error("launch() runs over the first output; with none, use launch_over()");
  return Range(state_->owner.outputs[0]->shape());
}

}  // namespace sluice
