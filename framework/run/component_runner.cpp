#include "framework/run/component_runner.hpp"

#include <fmt/format.h>

namespace sluice {

using detail::Access;

void ComponentRunner::CellBinding::attach(Port& port, Cell& cell) {
  cell_ = &cell;
  touched = false;
  Access::bind(port, this);
  if (!writes_) Access::shape(port) = cell.shape();
}

void ComponentRunner::CellBinding::touch(const Port& port) {
  if (touched || !writes_) return;
  if (!port.shape().known()) throw Error(fmt::format("the output '{}' has no shape; resize() it", port.name()));
  fresh_ = cell_->open(port.shape());
  touched = true;
}

void* ComponentRunner::CellBinding::buffer(const Port& port) {
  if (!device_) throw Error(fmt::format("a host component has no buffer for '{}'; use its data()", port.name()));
  touch(port);
  return cell_->buffer(*device_);
}

std::byte* ComponentRunner::CellBinding::host(const Port& port) {
  if (device_)
    throw Error(fmt::format("a device component cannot read '{}' on the host; pass it to a kernel", port.name()));
  touch(port);
  return cell_->host();
}

bool ComponentRunner::CellBinding::is_fresh(const Port& port) {
  touch(port);
  return fresh_;
}

ComponentRunner::ComponentRunner(Component& component, std::size_t node, const Graph& graph, const Routes& routes,
                                 const OpenDevices& devices)
    : component_(component),
      state_(Access::state(component)),
      index_(node),
      graph_(graph),
      node_(graph.nodes[node]),
      routes_(routes),
      devices_(devices),
      written_(state_.written_ports()),
      input_bindings_(node_.inputs.size(), {node_.device, false}),
      output_bindings_(written_.size(), {node_.device, true}),
      zeros_route_(node_.device ? Route{.home = node_.device, .devices = {*node_.device}}
                                : Route{.host = Passage::copy}) {}

void ComponentRunner::apply_changes(const std::shared_ptr<const Changes>& changes) {
  if (changes == applied_) return;
  applied_ = changes;
  state_.changed_parameters.clear();
  for (const auto& [node, values] : *changes) {
    for (const auto& [parameter, value] : values)
      state_.changed_parameters.push_back({graph_.nodes[node].name, parameter->declaration().name, value.to_toml()});
  }
  const auto own = changes->find(index_);
  if (own == changes->end()) return;
  for (const auto& [parameter, value] : own->second) Access::assign(*parameter, value);
}

void ComponentRunner::attach_zeros(std::size_t input, const Shape& shape) {
  InputPort& port = *state_.inputs[input];
  Cell& cell = zeros_.try_emplace(input, zeros_route_, devices_, port.type().bytes()).first->second;
  cell.open(shape);
  if (node_.device) {
    state_.commands.clear(cell.buffer(*node_.device), cell.bytes());
  } else {
    std::memset(cell.host(), 0, cell.bytes());
  }
  input_bindings_[input].attach(port, cell);
}

void ComponentRunner::attach_inputs(Frame& frame, Frame& constants) {
  std::vector<std::size_t> shapeless;
  for (std::size_t i = 0; i < node_.inputs.size(); ++i) {
    const std::optional<Graph::Edge>& from = node_.inputs[i].from;
    if (!from) continue;
    const Graph::Node& producer = graph_.nodes[from->node];
    const Shape& expected = producer.outputs[from->port].shape;
    if (Frame* holder = producer.constant ? &constants : frame.before(from->delay)) {
      input_bindings_[i].attach(*state_.inputs[i], holder->cells[routes_.index_of(*from)]);
    } else if (expected.known()) {
      attach_zeros(i, expected);
    } else {
      shapeless.push_back(i);
    }
  }
  for (const std::size_t input : shapeless) attach_zeros(input, state_.first_input->shape());
}

void ComponentRunner::attach_outputs(Frame& frame) {
  if (state_.all_rows) {
    const bool is_cut = graph_.rows && !node_.constant;
    state_.rows = is_cut ? graph_.rows->of_frame(state_.frame.index, state_.all_rows->first) : *state_.all_rows;
  }
  state_.shape_outputs(state_.all_rows ? Shape::batch(state_.rows.count) : Shape());
  for (std::size_t port = 0; port < written_.size(); ++port) {
    Cell& cell = frame.cells[routes_.index_of({index_, port})];
    if (node_.device) cell.end_read_map(state_.commands);
    output_bindings_[port].attach(*written_[port], cell);
  }
  for (const Status* status : state_.statuses) state_.commands.clear(status->buffer(), status->size_in_bytes());
}

void ComponentRunner::detach() {
  for (Port* port : state_.inputs) Access::bind(*port, nullptr);
  for (Port* port : written_) Access::bind(*port, nullptr);
}

void ComponentRunner::run(Frame& frame, Frame& constants, const FrameInfo& info) {
  apply_changes(frame.changes);
  state_.frame = info;
  state_.stamp.reset();
  attach_inputs(frame, constants);
  attach_outputs(frame);
  if (state_.settings) state_.open_settings();
  Access::run(component_);
  if (state_.settings) state_.commands.barrier();
  if (state_.ended && node_.constant) throw InputError("a constant source needs a frame, and this one has none");
  for (std::size_t port = 0; port < written_.size() && !state_.ended; ++port)
    output_bindings_[port].touch(*written_[port]);
  detach();
}

}  // namespace sluice
