#include <fmt/format.h>

#include <algorithm>

#include "framework/component/state.hpp"

namespace sluice {
namespace {

BuiltKernel& built(detail::KernelState& kernel) {
  if (!kernel.built) throw Error("a kernel is defined no later than configure(), and usable from start() on");
  return *kernel.built;
}

}  // namespace

Kernel::Kernel(DeviceComponent* owner, bool guarded)
    : state_(new detail::KernelState{state_of(*owner), {.guarded = guarded}}) {
  state_->owner.declaration.kernels.push_back(state_.get());
}

Kernel::Kernel(DeviceComponent* owner, const Source& source, std::string name) : Kernel(owner, true) {
  define({source}, std::move(name));
}

GroupKernel::GroupKernel(DeviceComponent* owner, const Source& source, std::string name) : Kernel(owner, false) {
  define({source}, std::move(name));
}

Kernel::~Kernel() { std::erase(state_->owner.declaration.kernels, state_.get()); }

void Kernel::define(std::vector<Source> sources, std::string name) {
  state_->code.sources = std::move(sources);
  state_->code.entry = std::move(name);
}

void Kernel::prefer_local(std::size_t x, std::size_t y) {
  state_->code.preferred_local = {std::max<std::size_t>(x, 1), std::max<std::size_t>(y, 1)};
}

void Kernel::launch_list(Range range, std::span<const Argument> arguments) {
  if (range.rank == 0)
    throw Error(fmt::format("kernel '{}' runs over an output that has no shape yet", state_->code.entry));
  built(*state_).launch(state_->owner.frame.commands, range, arguments);
}

std::array<std::size_t, 2> Kernel::local_size(int rank) const { return built(*state_).local(rank); }

Range Kernel::first_output_range() const {
  const std::vector<OutputPort*>& outputs = state_->owner.declaration.outputs;
  if (outputs.empty()) throw Error("launch() runs over the first output; with none, use launch_over()");
  return Range(outputs[0]->shape());
}

LaunchedKernel::LaunchedKernel(DeviceComponent* owner)
    : state_(new detail::KernelState{state_of(*owner), {.guarded = false, .as_written = true}}) {
  state_->owner.declaration.kernels.push_back(state_.get());
}

LaunchedKernel::LaunchedKernel(DeviceComponent* owner, const Source& source, std::string name, std::string options)
    : LaunchedKernel(owner) {
  define({source}, std::move(name), std::move(options));
}

LaunchedKernel::~LaunchedKernel() { std::erase(state_->owner.declaration.kernels, state_.get()); }

void LaunchedKernel::define(std::vector<Source> sources, std::string name, std::string options) {
  state_->code.sources = std::move(sources);
  state_->code.entry = std::move(name);
  state_->code.options = std::move(options);
}

void LaunchedKernel::launch_list(const NDRange& range, std::span<const Argument> arguments) {
  built(*state_).launch_as_given(state_->owner.frame.commands, range, arguments);
}

}  // namespace sluice
