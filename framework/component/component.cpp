#include <fmt/format.h>

#include <algorithm>

#include "framework/api/buffers.hpp"
#include "framework/component/state.hpp"
#include "framework/kernel/open_device.hpp"

namespace sluice {

using detail::Access;

Component::Component(bool on_device) : state_(new detail::ComponentState{on_device}) {}
Component::~Component() = default;

const std::string& Component::component_name() const { return state_->name; }

InputPort& Component::add_input(std::string name, std::optional<ElementType> type) {
  state_->added_ports.push_back(std::make_unique<InputPort>(this, std::move(name), type));
  return *state_->inputs.back();
}

OutputPort& Component::add_output(std::string name, ElementType type) {
  state_->added_ports.push_back(std::make_unique<OutputPort>(this, std::move(name), type));
  return *state_->outputs.back();
}

void Component::accept_any_inputs() { state_->any_inputs = true; }
const std::vector<InputPort*>& Component::inputs() const { return state_->inputs; }
const std::vector<OutputPort*>& Component::outputs() const { return state_->outputs; }

void Component::declare_frames(std::uint64_t count) { state_->frames = count; }

void Component::declare_rows(Rows all, std::size_t batch) {
  if (batch == 0) throw InputError("a batch must hold at least one row");
  if (all.count != 0 && all.first + (all.count - 1) < all.first) throw InputError("the rows' indices pass 2^64");
  state_->all_rows = all;
  state_->batch = batch;
}

Rows Component::rows_in_shard() const {
  const std::optional<Rows>& all = state_->all_rows;
  if (!all) throw Error("rows_in_shard() is known after declare_rows()");
  const Rows part = detail::rows_of_shard(all->count, state_->shard);
  return {all->first + part.first, part.count};
}

void Component::declare_input_files(std::span<const std::filesystem::path> files) {
  state_->input_files.insert(state_->input_files.end(), files.begin(), files.end());
}

Rows Component::rows() const { return state_->rows; }
const FrameInfo& Component::frame_info() const { return state_->frame; }

const RunInfo& Component::run_info() const {
  if (state_->run_info == nullptr) throw Error("run_info() is known from start() on");
  return *state_->run_info;
}

std::vector<ChangedParameter> Component::changed_parameters() const { return state_->changed_parameters; }

void Component::conclude(const std::string& finding) { state_->findings.push_back(state_->name + ": " + finding); }

void Component::warn(const std::string& message) const {
  if (state_->warn) state_->warn(state_->name + ": " + message);
}

void HostComponent::end_stream() {
  if (state_->first_input != nullptr) throw Error("only a source can end the stream");
  state_->ended = true;
}

void HostComponent::stamp(std::int64_t timestamp_ns, std::uint64_t tag) { state_->stamp = {timestamp_ns, tag}; }

const DeviceInfo& DeviceComponent::device() const {
  if (state_->device == nullptr) throw Error("device() is known from declare() on");
  return state_->device->context().info();
}

void DeviceComponent::clear(const OutputPort& output) {
  state_->commands.clear(output.buffer(), output.size_in_bytes());
}

sluice_settings& DeviceComponent::settings() {
  if (!state_->settings) state_->open_settings();
  return *state_->settings;  // NOLINT(bugprone-unchecked-optional-access)
}

namespace detail {

Rows rows_of_shard(std::uint64_t total, const Shard& shard) {
  const auto start = [&](std::uint64_t index) {
    return index * (total / shard.count) + std::min(index, total % shard.count);
  };
  return {start(shard.index), start(shard.index + 1) - start(shard.index)};
}

std::vector<OutputPort*> ComponentState::written_ports() const {
  std::vector<OutputPort*> ports = outputs;
  ports.insert(ports.end(), statuses.begin(), statuses.end());
  return ports;
}

ParameterBase& ComponentState::parameter(const std::string& key) const {
  std::vector<std::string> names;
  for (ParameterBase* parameter : parameters) {
    if (parameter->declaration().name == key) return *parameter;
    names.push_back(parameter->declaration().name);
  }
  throw InputError(fmt::format("unknown parameter '{}'{}", key, did_you_mean(key, names)));
}

void ComponentState::shape_outputs(Shape batch_shape) const {
  for (OutputPort* output : outputs) {
    const InputPort* model = Access::like(*output) != nullptr ? Access::like(*output) : first_input;
    const Shape& fixed = Access::fixed_shape(*output);
    Access::shape(*output) = fixed.known() ? fixed : model != nullptr ? model->shape() : batch_shape;
  }
}

void ComponentState::open_settings() {
  if (commands.queue() == nullptr) throw Error("settings() is known from start() on");
  const Port* covered = outputs.empty() ? static_cast<const Port*>(first_input) : outputs[0];
  const Context& context = device->context();
  const auto [global, local] =
      sizes_for_settings(work, covered != nullptr ? covered->shape() : Shape(), context.info());
  settings = {context.get(), context.device().id, commands.queue(), global[0], global[1], local[0], local[1]};
  commands.barrier();
}

}  // namespace detail
}  // namespace sluice
