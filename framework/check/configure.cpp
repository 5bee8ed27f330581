#include "framework/check/configure.hpp"

#include <fmt/format.h>

#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

using detail::Access;

std::optional<RowCut> cut_rows(Members& members, const RunOptions& options) {
  const Shard& shard = options.shard;
  const Member* first = nullptr;
  std::size_t batch = std::max<std::size_t>(options.batch.value_or(-1), 1);
  for (Member& member : members) {
    const detail::ComponentState& state = member.state();
    if (!state.all_rows || member.node.constant) continue;
    member.info.gives_rows = true;
    member.info.rows = *state.all_rows;
    batch = std::min(batch, state.batch);
    if (first == nullptr) first = &member;
    if (member.info.rows.count == first->info.rows.count) continue;
    throw InputError(
        fmt::format("{}: it has {} rows and {} has {}; sources of rows join row by row, and need equal totals",
                    member.place(), member.info.rows.count, first->node.name, first->info.rows.count));
  }
  if (first != nullptr) return RowCut{detail::rows_of_shard(first->info.rows.count, shard), batch};
  if (shard.count != 1)
    throw InputError("only a system of rows, from stimulus or table_reader for example, can be sharded");
  return {};
}

class Configurer {
 public:
  explicit Configurer(Members& members) : members_(members) {}

  void configure(Member& member) const {
    detail::ComponentState& state = member.state();
    state.first_input = first_input(member);
    at(member.place(), [&] {
      for_each_edge(member, [&](InputPort& input, OutputPort& output, const Graph::Edge& edge) {
        if (&members_[edge.node] < &member) take_type_and_shape(input, output);
      });
      for_each_edge(member, [&](InputPort& input, OutputPort& output, const Graph::Edge& edge) {
        if (&members_[edge.node] >= &member) assume_type(input, output, state.first_input);
      });
      inherit_types(state);
      state.shape_outputs({});
      Access::configure(*member.component);
    });
  }

  /// After configure(), and for a source after the rows are cut.
  static void settle_outputs(Member& member, const std::optional<RowCut>& cut) {
    const detail::ComponentState& state = member.state();
    Shape batch;
    if (state.all_rows && member.node.constant) batch = Shape::batch(state.all_rows->count);
    if (cut && member.info.gives_rows) batch = Shape::batch(cut->of_frame(0, 0).count);
    if (batch.width > Shape::max_batch)
      throw InputError(fmt::format("{}: {} rows in one frame are over the limit of 2^40", member.place(), batch.width));
    state.shape_outputs(batch);
    inherit_types(state);
    if (state.outputs.size() != member.node.outputs.size())
      throw Error(member.place() + ": ports are added no later than declare()");
    member.node.outputs.clear();
    for (const OutputPort* port : state.written_ports()) {
      const bool is_status = member.node.outputs.size() >= state.outputs.size();
      member.node.outputs.push_back(
          {port->name(), at(member.place(), [&] { return port->type(); }), port->shape(), is_status});
    }
    if (member.node.is_source() && !member.node.constant)
      member.node.frames = cut && member.info.gives_rows ? cut->frames() : state.frames;
  }

  /// After every component is configured: the types that were assumed around a cycle have to hold.
  void confirm_delayed(Member& member) const {
    at(member.place("inputs"), [&] {
      for_each_edge(member, [&](InputPort& input, OutputPort& output, const Graph::Edge& edge) {
        if (edge.delay == 0) return;
        take_type_and_shape(input, output);
        if (output.shape().known() || member.state().first_input != &input) return;
        throw InputError(fmt::format("'{}' starts as zeros, but their shape is unknown; give {} a fixed shape",
                                     input.name(), input.producer()));
      });
    });
  }

 private:
  template <class Use>
  void for_each_edge(const Member& member, Use use) const {
    for (std::size_t i = 0; i < member.node.inputs.size(); ++i) {
      const std::optional<Graph::Edge>& from = member.node.inputs[i].from;
      if (from) use(*member.state().inputs[i], *members_[from->node].state().outputs[from->port], *from);
    }
  }

  const InputPort* first_input(const Member& member) const {
    const InputPort* best = nullptr;
    int best_rank = 3;
    for_each_edge(member, [&](const InputPort& input, const OutputPort&, const Graph::Edge& edge) {
      const int rank = edge.delay != 0 ? 2 : input.is_constant() ? 1 : 0;
      if (rank >= best_rank) return;
      best = &input;
      best_rank = rank;
    });
    return best;
  }

  static void take_type_and_shape(InputPort& input, const OutputPort& output) {
    const std::optional<ElementType> wanted = std::exchange(Access::type(input), output.type());
    Access::shape(input) = output.shape();
    if (wanted && !wanted->accepts(output.type())) input.refuse_type(wanted->name());
  }

  static void assume_type(InputPort& input, OutputPort& output, const InputPort* first) {
    std::optional<ElementType>& type = Access::type(input);
    if (!type) type = Access::type(output);
    if (!type && first == &input) throw InputError(fmt::format("nothing tells the type of '{}'", input.name()));
    if (!type) type = first->type();
  }

  static void inherit_types(const detail::ComponentState& state) {
    for (OutputPort* output : state.outputs) {
      const InputPort* model = Access::like(*output);
      if (!Access::type(*output) && model != nullptr && model->connected()) output->set_type(model->type());
    }
  }

  Members& members_;
};

}  // namespace

std::optional<RowCut> configure_members(Members& members, const RunOptions& options) {
  const Configurer configurer(members);
  for (Member& member : members) {
    if (member.node.is_source()) configurer.configure(member);
  }
  const std::optional<RowCut> cut = cut_rows(members, options);
  for (Member& member : members) {
    if (!member.node.is_source()) configurer.configure(member);
    Configurer::settle_outputs(member, cut);
  }
  for (Member& member : members) configurer.confirm_delayed(member);
  return cut;
}

}  // namespace sluice
