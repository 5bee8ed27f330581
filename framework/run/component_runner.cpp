#include "framework/run/component_runner.hpp"

#include <fmt/format.h>

#include "framework/component/parameters.hpp"

namespace sluice {

void ComponentRunner::CellBinding::attach(Port& port, Cell& cell) {
  cell_ = &cell;
  touched = false;
  if (writes_) {
    bind_output(port, *this);
  } else {
    bind_input(port, *this, cell.shape());
  }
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

ComponentRunner::ComponentRunner(const Job& job, std::size_t node, Pool& pool)
    : job_(job),
      index_(node),
      node_(job.graph.nodes[node]),
      instance_(job.instances[node]),
      declared_(instance_.declaration()),
      state_(instance_.frame()),
      pool_(pool),
      written_(declared_.written_ports()),
      input_bindings_(node_.inputs.size(), {node_.device, false}),
      output_bindings_(written_.size(), {node_.device, true}),
      zeros_route_(node_.device ? Route{.home = node_.device, .devices = {*node_.device}}
                                : Route{.host = Passage::copy}) {}

void ComponentRunner::apply_changes(const std::shared_ptr<const Changes>& changes) {
  if (changes == applied_) return;
  applied_ = changes;
  state_.changed_parameters.clear();
  for (const auto& [node, values] : *changes) {
    for (const auto& [index, value] : values) {
      ParameterBase& parameter = *job_.instances[node].declaration().parameters[index];
      state_.changed_parameters.push_back({job_.graph.nodes[node].name, parameter.declaration().name, value.to_toml()});
      if (node == index_) assign_value(parameter, value);
    }
  }
}

void ComponentRunner::attach_zeros(std::size_t input, const Shape& shape) {
  InputPort& port = *declared_.inputs[input];
  Cell& cell = zeros_.try_emplace(input, zeros_route_, Store{port.type().bytes()}, job_.devices).first->second;
  cell.open(shape);
  if (node_.device) {
    state_.commands.clear(cell.buffer(*node_.device), cell.bytes());
  } else {
    std::memset(cell.host(), 0, cell.bytes());
  }
  input_bindings_[input].attach(port, cell);
}

void ComponentRunner::attach_inputs(const Frame& frame, const Frame& constants) {
  std::vector<std::size_t> shapeless;
  for (std::size_t i = 0; i < node_.inputs.size(); ++i) {
    const std::optional<Graph::Edge>& from = node_.inputs[i].from;
    if (!from) continue;
    const Graph::Node& producer = job_.graph.nodes[from->node];
    const Shape& expected = producer.outputs[from->port].shape;
    if (const Frame* holder = producer.constant ? &constants : frame.before(from->delay)) {
      input_bindings_[i].attach(*declared_.inputs[i], pool_.cell(*holder, job_.schedule.routes.index_of(*from)));
    } else if (expected.known()) {
      attach_zeros(i, expected);
    } else {
      shapeless.push_back(i);
    }
  }
  for (const std::size_t input : shapeless) attach_zeros(input, instance_.wiring().first_input->shape());
}

void ComponentRunner::attach_outputs(const Frame& frame) {
  const std::optional<Rows>& all_rows = declared_.all_rows;
  const std::optional<RowCut>& cut = job_.graph.rows;
  if (all_rows) state_.rows = cut && !node_.constant ? cut->of_frame(state_.info.index, all_rows->first) : *all_rows;
  instance_.reset_output_shapes(all_rows ? Shape::batch(state_.rows.count) : Shape());
  for (std::size_t port = 0; port < written_.size(); ++port) {
    Cell& cell = pool_.cell(frame, job_.schedule.routes.index_of({index_, port}));
    if (node_.device) cell.end_read_map(state_.commands);
    output_bindings_[port].attach(*written_[port], cell);
  }
  for (const Status* status : declared_.statuses) state_.commands.clear(status->buffer(), status->size_in_bytes());
}

void ComponentRunner::detach() {
  for (Port* port : declared_.inputs) unbind(*port);
  for (Port* port : written_) unbind(*port);
}

void ComponentRunner::run(const Frame& frame, const Frame& constants, const FrameInfo& info) {
  apply_changes(frame.changes);
  state_.info = info;
  attach_inputs(frame, constants);
  attach_outputs(frame);
  instance_.run();
  if (state_.ended && node_.constant) throw InputError("a constant source needs a frame, and this one has none");
  for (std::size_t port = 0; port < written_.size() && !state_.ended; ++port)
    output_bindings_[port].touch(*written_[port]);
  detach();
}

}  // namespace sluice
