#include "framework/kernel/built_kernel.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "framework/kernel/launch_sizes.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

std::string title_of(const std::string& entry) { return fmt::format("kernel '{}'", entry); }

Signature find_signature(const KernelCode& code, Compiler& compiler) {
  std::vector<std::string> names;
  for (const Signature& signature :
       compiler.signatures(program_text(code), "the signature of " + title_of(code.entry))) {
    if (signature.name == code.entry) return signature;
    names.push_back(signature.name);
  }
  throw InputError(fmt::format("the source has no kernel '{}'{}", code.entry, did_you_mean(code.entry, names)));
}

const std::size_t* data_or_null(const std::vector<std::size_t>& sizes) {
  return sizes.empty() ? nullptr : sizes.data();
}

}  // namespace

BuiltKernel::BuiltKernel(const KernelCode& code, const Work& work, OpenDevice& device)
    : signature_(find_signature(code, device.programs())),
      rules_(signature_, code.options, device.context().info(), device.context().device().limits),
      use_(code.as_written ? GroupUse() : group_use_of(code, device.programs())),
      stays_in_range_(code.guarded && !code.as_written),
      has_guard_(stays_in_range_ && use_.allows_guard()),
      work_(work),
      kernel_(create_kernel(code, device.programs())),
      arguments_(device.context().get(), kernel_.get(), signature_) {
  rules_.check_local_memory(0);
  if (!code.as_written) at(title_of(code.entry), [&] { choose_groups(code, device.context().device()); });
}

KernelHandle BuiltKernel::create_kernel(const KernelCode& code, Programs& programs) const {
  ProgramText text = program_text(code);
  if (has_guard_) text.text += guard_for(signature_);
  cl_program program = programs.program(text, title_of(code.entry));
  return at(title_of(code.entry), [&] {
    return KernelHandle(SLUICE_CREATE(clCreateKernel, program, has_guard_ ? guard_name : signature_.symbol.c_str()));
  });
}

void BuiltKernel::choose_groups(const KernelCode& code, const Device& device) {
  const auto& [width, height, depth] = signature_.required_group;
  if (width == 0) {
    const auto limit =
        SLUICE_QUERY(std::size_t, clGetKernelWorkGroupInfo, kernel_.get(), device.id, CL_KERNEL_WORK_GROUP_SIZE);
    for (const int rank : {1, 2})
      local_[rank - 1] = choose_local(work_, rank, code.preferred_local, limit, device.info);
    return;
  }
  if (depth != 1)
    throw InputError("it requires a group of three dimensions, so it needs `launch`, or a LaunchedKernel");
  rules_.check_group({width, height});
  local_.fill({width, height});
  work_ = with_room_for(work_, local_[0]);
}

Sides BuiltKernel::group_for(const Range& range) const {
  const bool has_to_divide =
      stays_in_range_ && !has_guard_ && !use_.waits_for_group && signature_.required_group[0] == 0;
  return has_to_divide ? dividing_group(range.size, local(range.rank)) : local(range.rank);
}

/// Without a guard, items past the range's end would write out of bounds.
void BuiltKernel::require_whole_groups(const Range& range, const Sides& group) const {
  if (!stays_in_range_ || has_guard_ || round_up(range.size, group) == range.size) return;
  throw InputError(fmt::format(
      "kernel '{}' {}, and its groups of {} do not divide the range of {}; make it a GroupKernel, or give it `launch`",
      signature_.name, use_.waits_for_group ? "waits for its whole group" : "requires a group", fmt::join(group, "x"),
      fmt::join(range.size, "x")));
}

void BuiltKernel::launch(Commands& commands, const Range& range, std::span<const Argument> arguments) {
  if (range.size[0] == 0 || range.size[1] == 0) return;
  const Sides group = group_for(range);
  require_whole_groups(range, group);
  arguments_.set_all(arguments);
  for (cl_uint side = 0; has_guard_ && side < 2; ++side) {
    const cl_ulong size = range.size[side];
    arguments_.set_scalar(static_cast<cl_uint>(arguments.size()) + side, &size, sizeof size);
  }
  const int rank = group[1] > 1 ? 2 : range.rank;
  const Sides whole = round_up(range.size, group);
  const Sides tile = use_.asks_size_of_range ? whole : choose_tile(work_, rank, whole, group);
  for (Sides offset{0, 0}; offset[1] < whole[1]; offset[1] += tile[1]) {
    for (offset[0] = 0; offset[0] < whole[0]; offset[0] += tile[0]) {
      const Sides size{std::min(tile[0], whole[0] - offset[0]), std::min(tile[1], whole[1] - offset[1])};
      commands.enqueue([&](auto... order) {
        SLUICE_CALL(clEnqueueNDRangeKernel, commands.queue(), kernel_.get(), rank, offset.data(), size.data(),
                    group.data(), order...);
      });
    }
  }
}

void BuiltKernel::launch_as_given(Commands& commands, const NDRange& range, std::span<const Argument> arguments) {
  const NDRange checked = rules_.checked(range);
  if (std::ranges::count(checked.global, 0) != 0) return;
  std::uint64_t local_bytes = 0;
  for (const Argument& argument : arguments) local_bytes += argument.kind == Argument::Kind::local ? argument.size : 0;
  rules_.check_local_memory(local_bytes);
  arguments_.set_all(arguments);
  commands.enqueue([&](auto... order) {
    SLUICE_CALL(clEnqueueNDRangeKernel, commands.queue(), kernel_.get(), static_cast<cl_uint>(checked.global.size()),
                data_or_null(checked.offset), checked.global.data(), data_or_null(checked.local), order...);
  });
}

}  // namespace sluice
