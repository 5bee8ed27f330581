#include "framework/run/component_runner.hpp"

#include <fmt/format.h>

#include "framework/component/parameters.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {

void apply_changes(const Job& job, std::size_t own_node, const Changes& changes) {
  std::vector<ChangedParameter>& changed = job.instances[own_node].frame().changed_parameters;
  changed.clear();
  for (const auto& [node, values] : changes) {
    for (const auto& [index, value] : values) {
      ParameterBase& parameter = *job.instances[node].declaration().parameters[index];
      changed.push_back({job.graph.nodes[node].name, parameter.declaration().name, value.to_toml()});
      if (node == own_node) assign_value(parameter, value);
    }
  }
}

ComponentRunner::ComponentRunner(const Job& job, std::size_t node, Pool& pool, Commands& commands)
    : job_(job),
      index_(node),
      node_(job.graph.nodes[node]),
      instance_(job.instances[node]),
      declared_(instance_.declaration()),
      state_(instance_.frame()),
      pool_(pool),
      commands_(commands),
      written_(declared_.written_ports()),
      zeros_route_(node_.device ? Route{.home = node_.device, .devices = {*node_.device}}
                                : Route{.host = Passage::copy}) {
  for (std::size_t i = 0; i < node_.inputs.size(); ++i) input_bindings_.emplace_back(node_.device, false);
  for (std::size_t i = 0; i < written_.size(); ++i) output_bindings_.emplace_back(node_.device, true);
  prepare_images();
}

void ComponentRunner::prepare_images() {
  if (!node_.device) return;
  OpenDevice& device = *job_.devices[*node_.device];
  const auto prepare = [&](CellBinding& binding, const Port& port, const std::optional<ImageUse>& use) {
    if (!use) return;
    const ImageKind kind{port.type(), use->normalized};
    at(node_.name + "." + port.name(), [&] { binding.use_image(device, kind); });
  };
  for (std::size_t i = 0; i < node_.inputs.size(); ++i) {
    if (node_.inputs[i].from) prepare(input_bindings_[i], *declared_.inputs[i], node_.inputs[i].image);
  }
  for (std::size_t i = 0; i < written_.size(); ++i) prepare(output_bindings_[i], *written_[i], node_.outputs[i].image);
}

void ComponentRunner::attach_zeros(std::size_t input, const Shape& shape) {
  InputPort& port = *declared_.inputs[input];
  Cell& cell = zeros_.try_emplace(input, zeros_route_, Store{port.type().bytes()}, job_.devices).first->second;
  cell.open(shape);
  if (node_.device) {
    commands_.clear(cell.buffer(*node_.device), cell.bytes());
  } else {
    std::memset(cell.host(), 0, cell.bytes());
  }
  input_bindings_[input].attach_input(port, cell, {}, commands_);
}

void ComponentRunner::attach_inputs(const Frame& frame, const Frame& constants) {
  std::vector<std::size_t> shapeless;
  for (std::size_t i = 0; i < declared_.inputs.size(); ++i) {
    const std::optional<Graph::Edge>& from = node_.inputs[i].from;
    if (!from) continue;
    const Graph::Node& producer = job_.graph.nodes[from->node];
    const Shape& expected = producer.outputs[from->port].shape;
    if (const Frame* holder = producer.constant ? &constants : frame.before(from->delay)) {
      const std::size_t index = job_.schedule.routes.index_of(*from);
      const Route& route = job_.schedule.routes.all[index];
      const CellBinding::Reading reading{route.passes_image_to(node_, node_.inputs[i]), route.has_sole_reader,
                                         producer.constant};
      input_bindings_[i].attach_input(*declared_.inputs[i], pool_.cell(*holder, index), reading, commands_);
    } else if (expected.known()) {
      attach_zeros(i, expected);
    } else {
      shapeless.push_back(i);
    }
  }
  for (const std::size_t input : shapeless) attach_zeros(input, instance_.wiring().first_input->shape());
  for (const auto& [list, length] : node_.lengths)
    shorten_list(*declared_.inputs[list], node_.inputs[length], frame, constants);
}

void ComponentRunner::shorten_list(InputPort& list, const Graph::Input& length, const Frame& frame,
                                   const Frame& constants) {
  if (!length.from) return;
  std::uint32_t used = 0;
  if (const Frame* holder =
          job_.graph.nodes[length.from->node].constant ? &constants : frame.before(length.from->delay))
    std::memcpy(&used, pool_.cell(*holder, job_.schedule.routes.index_of(*length.from)).host(), sizeof used);
  if (used > list.count())
    throw Error(fmt::format("{} has room for {} items, and its length is {}", list.producer(), list.count(), used));
  set_list_shape(list, Shape::batch(used));
}

void ComponentRunner::attach_outputs(const Frame& frame) {
  const std::optional<Rows>& all_rows = declared_.all_rows;
  const std::optional<RowCut>& cut = job_.graph.rows;
  if (all_rows) state_.rows = cut && !node_.constant ? cut->of_frame(state_.info.index, all_rows->first) : *all_rows;
  instance_.reset_output_shapes(all_rows ? Shape::batch(state_.rows.count) : Shape());
  for (std::size_t port = 0; port < written_.size(); ++port) {
    Cell& cell = pool_.cell(frame, job_.schedule.routes.index_of({index_, port}));
    if (node_.device) cell.end_read_map(commands_);
    output_bindings_[port].attach_output(*written_[port], cell);
  }
  for (const Status* status : declared_.statuses) commands_.clear(status->buffer(), status->size_in_bytes());
}

void ComponentRunner::detach() {
  for (Port* port : declared_.inputs) unbind(*port);
  for (Port* port : written_) unbind(*port);
}

void ComponentRunner::run(const Frame& frame, const Frame& constants, const FrameInfo& info) {
  if (frame.changes != applied_) apply_changes(job_, index_, *(applied_ = frame.changes));
  state_.info = info;
  attach_inputs(frame, constants);
  attach_outputs(frame);
  instance_.run();
  const bool has_frame = !state_.ended && !state_.skipped;
  if (!has_frame && node_.constant) throw InputError("a constant source needs a frame, and this one has none");
  for (std::size_t port = 0; port < written_.size() && has_frame; ++port)
    output_bindings_[port].finish_output(*written_[port], commands_);
}

}  // namespace sluice
