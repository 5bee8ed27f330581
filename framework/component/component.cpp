#include "adapters/quirks.hpp"
#include "framework/component/access.hpp"
#include "framework/component/state.hpp"
#include "framework/graph/row_cut.hpp"

namespace sluice {

Component::Component(bool on_device) : state_(new detail::ComponentState{{.on_device = on_device}}) {}
Component::~Component() = default;

const std::string& Component::component_name() const { return state_->wiring.name; }

InputPort& Component::add_input(std::string name, std::optional<ElementType> type) {
  state_->declaration.added_ports.push_back(std::make_unique<InputPort>(this, std::move(name), type));
  return *state_->declaration.inputs.back();
}

OutputPort& Component::add_output(std::string name, ElementType type) {
  state_->declaration.added_ports.push_back(std::make_unique<OutputPort>(this, std::move(name), type));
  return *state_->declaration.outputs.back();
}

void Component::accept_any_inputs() { state_->declaration.any_inputs = true; }
const std::vector<InputPort*>& Component::inputs() const { return state_->declaration.inputs; }
const std::vector<OutputPort*>& Component::outputs() const { return state_->declaration.outputs; }

void Component::derive_shape(OutputPort& output, const InputPort& input, std::function<Shape(const Shape&)> rule) {
  state_->declaration.shape_rules.push_back({&output, &input, std::move(rule)});
}

void Component::declare_list(const OutputPort& items, const OutputPort& length) {
  state_->declaration.lengths[&items] = &length;
}

void Component::declare_frames(std::uint64_t count) { state_->declaration.frames = count; }

void Component::declare_rows(Rows all, std::size_t batch) {
  if (batch == 0) throw InputError("a batch must hold at least one row");
  if (all.count != 0 && all.first + (all.count - 1) < all.first) throw InputError("the rows' indices pass 2^64");
  state_->declaration.all_rows = all;
  state_->declaration.batch = batch;
}

Rows Component::rows_in_shard() const {
  const std::optional<Rows>& all = state_->declaration.all_rows;
  if (!all) throw Error("rows_in_shard() is known after declare_rows()");
  const Rows part = rows_of_shard(all->count, state_->wiring.shard);
  return {all->first + part.first, part.count};
}

void Component::declare_input_files(std::span<const std::filesystem::path> files) {
  state_->declaration.input_files.insert(state_->declaration.input_files.end(), files.begin(), files.end());
}

void Component::keep_finished_work() { state_->declaration.keeps_work = true; }

void Component::declare_resumable(std::function<std::uint64_t(const RunInfo&)> rows_done) {
  state_->declaration.rows_done = std::move(rows_done);
}

Rows Component::rows() const { return state_->frame.rows; }
const FrameInfo& Component::frame_info() const { return state_->frame.info; }

const RunInfo& Component::run_info() const {
  if (state_->wiring.run_info == nullptr) throw Error("run_info() is known from start() on");
  return *state_->wiring.run_info;
}

std::vector<ChangedParameter> Component::changed_parameters() const { return state_->frame.changed_parameters; }

void Component::conclude(const std::string& finding) {
  state_->frame.findings.push_back(state_->wiring.name + ": " + finding);
}

void Component::warn(const std::string& message) const {
  if (state_->wiring.warn) state_->wiring.warn(state_->wiring.name + ": " + message);
}

void HostComponent::end_stream() {
  if (state_->wiring.first_input != nullptr) throw Error("only a source can end the stream");
  state_->frame.ended = true;
}

void HostComponent::skip_frame() {
  if (state_->wiring.first_input != nullptr) throw Error("only a source can skip a frame");
  state_->frame.skipped = true;
}

void HostComponent::declare_live() { state_->declaration.live_fps = 0; }

void HostComponent::declare_paced(const Parameter<double>& fps) {
  const double rate = detail::Access::peek(fps);
  state_->declaration.is_unpaced = rate <= 0;
  if (rate > 0) state_->declaration.live_fps = rate;
}

void HostComponent::stamp(std::int64_t timestamp_ns, std::uint64_t tag) { state_->frame.stamp = {timestamp_ns, tag}; }

const DeviceInfo& DeviceComponent::device() const {
  const std::optional<DeviceInfo>& device = state_->wiring.device;
  if (!device) throw Error("device() is known from declare() on");
  return *device;
}

bool DeviceComponent::prefers_long_loops() const { return state_->wiring.loops == Loops::rows; }
std::optional<std::size_t> DeviceComponent::loop_limit() const { return quirks::loop_limit(device()); }

bool DeviceComponent::is_simulated() const { return quirks::interprets_kernels(device()); }

void DeviceComponent::use_image(const Port& port, ImageUse use) {
  if (state_->wiring.context != nullptr) throw Error("use_image() is called no later than configure()");
  state_->declaration.images[&port] = use;
}

void DeviceComponent::clear(const OutputPort& output) {
  state_->frame.commands.clear(output.buffer(), output.size_in_bytes());
}

sluice_settings& DeviceComponent::settings() {
  if (!state_->frame.settings) state_->open_settings();
  return *state_->frame.settings;
}

}  // namespace sluice
