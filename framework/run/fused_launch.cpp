#include "framework/run/fused_launch.hpp"

#include "adapters/quirks.hpp"
#include "framework/kernel/launch_sizes.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {

FusedLaunch::FusedLaunch(const Job& job, const Group& group)
    : job_(job),
      group_(group),
      last_(job.graph.nodes[group.nodes.back()]),
      device_(job.graph.devices[last_.device.value_or(0)]),
      fused_(write_fused_code(job.graph, group, device_)),
      kernel_([this, work = shared_work()] {
        return at(last_.work_place,
                  [&] { return BuiltKernel(fused_.code, work, *job_.devices[last_.device.value_or(0)]); });
      }()),
      numbers_(fused_.slots.size()) {
  check_constant_memory();
}

/// The smallest budget of any member, and the last one's group. A loop along rows has groups of one.
Work FusedLaunch::shared_work() const {
  const auto items = [](const Range& range) { return range.size[0] * range.size[1]; };
  Work shared;
  for (const std::size_t member : group_.nodes) {
    const Graph::Node& node = job_.graph.nodes[member];
    at(node.work_place, [&] { choose_local(node.work, 2, {1, 1}, device_.info.max_group_size, device_.info); });
    if (node.work.local && fused_.loops == Loops::pixels) shared.local = node.work.local;
    if (node.work.global && (!shared.global || items(*node.work.global) < items(*shared.global)))
      shared.global = node.work.global;
  }
  return shared;
}

void FusedLaunch::check_constant_memory() const {
  for (const std::size_t member : group_.nodes) {
    const Graph::Node& node = job_.graph.nodes[member];
    for (std::size_t stage = 0; node.function && stage < node.function->stages.size(); ++stage) {
      for (const FunctionCode::Argument& argument : node.function->stages[stage].arguments) {
        if (argument.space != "constant") continue;
        const std::size_t bytes = declared(member).inputs[argument.index]->size_in_bytes();
        at(node.name + "." + argument.name, [&] { kernel_.rules().check_constant_memory(bytes); });
      }
    }
  }
}

cl_long FusedLaunch::number_for(const KernelSlot& slot, const Shape& shape, std::size_t band) const {
  using Kind = KernelSlot::Kind;
  const auto input = [&] { return declared(slot.node).inputs[slot.index]->shape(); };
  const FrameInfo& frame = job_.instances[group_.nodes.back()].frame().info;
  switch (slot.kind) {
    case Kind::width:
      return static_cast<cl_long>(shape.width);
    case Kind::height:
      return static_cast<cl_long>(shape.height);
    case Kind::input_width:
      return static_cast<cl_long>(input().width);
    case Kind::input_height:
      return static_cast<cl_long>(input().height);
    case Kind::input_count:
      return static_cast<cl_long>(input().count());
    case Kind::frame_index:
      return static_cast<cl_long>(frame.index);
    case Kind::first_index:
      return static_cast<cl_long>(frame.first_index);
    default:
      return static_cast<cl_long>(band);
  }
}

// With a width of 0 every work-item returns at once.
void FusedLaunch::warm_up(Commands& commands) {
  using Kind = KernelSlot::Kind;
  if (!quirks::compiles_at_launch(device_.info)) return;
  static constexpr cl_long zero = 0;
  std::vector<std::vector<std::byte>> values;
  values.reserve(fused_.slots.size());
  std::vector<Argument> arguments;
  for (const KernelSlot& slot : fused_.slots) {
    if (slot.kind == Kind::parameter) {
      const std::vector<std::byte>& bytes = values.emplace_back(slot.bytes);
      arguments.emplace_back(bytes.data(), bytes.size());
    } else {
      arguments.push_back(slot.is_memory() ? memory_argument(nullptr) : Argument(zero));
    }
  }
  const Shape shape = last_.outputs[0].shape.known() ? last_.outputs[0].shape : Shape::image(1, 1);
  kernel_.launch(commands, fused_.range_for(shape, fused_.band_for(shape, device_.info)), arguments);
}

void* FusedLaunch::own_memory(std::size_t slot, std::size_t bytes) {
  OwnMemory& memory = own_[slot];
  if (bytes > memory.bytes)
    memory = {make_buffer(job_.devices[last_.device.value_or(0)]->context().get(), bytes), bytes};
  return memory.buffer.get();
}

/// The upload follows the earlier frames' launches, which may still read the old table.
void* FusedLaunch::table(std::size_t slot, Commands& commands) {
  auto& new_tables = job_.instances[fused_.slots[slot].node].frame().new_tables;
  const auto entry = new_tables.extract(fused_.slots[slot].index);
  if (entry.empty() || entry.mapped().empty()) return own_memory(slot, 0);
  const std::vector<std::byte>& bytes = entry.mapped();
  void* buffer = own_memory(slot, bytes.size());
  commands.enqueue([&](auto... order) {
    check_api(apiTransferBuffer(commands.queue(), buffer, bytes.data(), bytes.size(), CL_TRUE, order...));
  });
  commands.finish();
  commands.restart_timing();
  return buffer;
}

Argument FusedLaunch::argument_for(std::size_t slot, const Shape& shape, std::size_t band, Commands& commands) {
  using Kind = KernelSlot::Kind;
  const KernelSlot& wanted = fused_.slots[slot];
  switch (wanted.kind) {
    case Kind::input:
      return *declared(wanted.node).inputs[wanted.index];
    case Kind::output:
      return *declared(wanted.node).outputs[wanted.index];
    case Kind::own_table:
      return memory_argument(table(slot, commands));
    case Kind::scratch:
      return memory_argument(own_memory(slot, shape.count() * wanted.bytes));
    case Kind::parameter: {
      const std::vector<std::byte>& bytes = job_.instances[wanted.node].frame().function_values[wanted.index];
      return {bytes.data(), bytes.size()};
    }
    case Kind::pass:
      return pass_;
    default:
      return numbers_[slot] = number_for(wanted, shape, band);
  }
}

void FusedLaunch::launch(Commands& commands) {
  check_constant_memory();
  const Shape& shape = declared(group_.nodes.back()).outputs[0]->shape();
  const std::size_t band = fused_.band_for(shape, device_.info);
  arguments_.clear();
  for (std::size_t slot = 0; slot < fused_.slots.size(); ++slot)
    arguments_.push_back(argument_for(slot, shape, band, commands));
  for (pass_ = 0; std::cmp_less(pass_, fused_.passes); ++pass_)
    kernel_.launch(commands, fused_.range_for(shape, band), arguments_);
}

}  // namespace sluice
