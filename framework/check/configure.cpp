#include "framework/check/configure.hpp"

#include <fmt/format.h>

#include "framework/check/lists.hpp"
#include "framework/component/ports.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

std::optional<RowCut> cut_rows(Members& members, const RunOptions& options) {
  const Shard& shard = options.shard;
  const Member* first = nullptr;
  std::size_t batch = std::max<std::size_t>(options.batch.value_or(-1), 1);
  for (Member& member : members) {
    const Declaration& declared = member.declared();
    if (!declared.all_rows || member.node.constant) continue;
    member.info.gives_rows = true;
    member.info.rows = *declared.all_rows;
    batch = std::min(batch, declared.batch);
    if (first == nullptr) first = &member;
    if (member.info.rows.count == first->info.rows.count) continue;
    throw InputError(
        fmt::format("{}: it has {} rows and {} has {}; sources of rows join row by row, and need equal totals",
                    member.place(), member.info.rows.count, first->node.name, first->info.rows.count));
  }
  if (first != nullptr) return RowCut{rows_of_shard(first->info.rows.count, shard), batch};
  if (shard.count != 1)
    throw InputError("only a system of rows, from stimulus or table_reader for example, can be sharded");
  return {};
}

class Configurer {
 public:
  explicit Configurer(Members& members) : members_(members) {}

  void configure(Member& member) const {
    const InputPort* first = member.instance.wiring().first_input = first_input(member);
    at(member.place(), [&] {
      for_each_edge(member, [&](InputPort& input, OutputPort& output, const Graph::Edge& edge) {
        if (&members_[edge.node] >= &member) return;
        take_type_and_shape(input, output);
        if (!member.node.device && members_[edge.node].node.outputs[edge.port].length) set_list_shape(input, {});
      });
      for_each_edge(member, [&](InputPort& input, OutputPort& output, const Graph::Edge& edge) {
        if (&members_[edge.node] >= &member) assume_type(input, output, first);
      });
      inherit_types(member);
      member.instance.reset_output_shapes({});
      member.instance.configure();
    });
  }

  /// After configure(), and for a source after the rows are cut.
  static void settle_outputs(Member& member, const std::optional<RowCut>& cut) {
    const Declaration& declared = member.declared();
    Shape batch;
    if (declared.all_rows && member.node.constant) batch = Shape::batch(declared.all_rows->count);
    if (cut && member.info.gives_rows) batch = Shape::batch(cut->of_frame(0, 0).count);
    if (batch.width > Shape::max_batch)
      throw InputError(fmt::format("{}: {} rows in one frame are over the limit of 2^40", member.place(), batch.width));
    at(member.place(), [&] { member.instance.reset_output_shapes(batch); });
    inherit_types(member);
    if (declared.outputs.size() != member.node.outputs.size())
      throw Error(member.place() + ": ports are added no later than declare()");
    member.node.outputs.clear();
    for (const OutputPort* port : declared.written_ports()) {
      const bool is_status = member.node.outputs.size() >= declared.outputs.size();
      member.node.outputs.push_back({port->name(), at(member.place(), [&] { return port->type(); }), port->shape(),
                                     is_status, declared.image_use(*port)});
    }
    for (std::size_t i = 0; i < member.node.inputs.size(); ++i)
      member.node.inputs[i].image = declared.image_use(*declared.inputs[i]);
    if (member.node.is_source() && !member.node.constant)
      member.node.frames = cut && member.info.gives_rows ? cut->frames() : declared.frames;
  }

  /// After every component is configured: the types that were assumed around a cycle have to hold.
  void confirm_delayed(Member& member) const {
    at(member.place("inputs"), [&] {
      for_each_edge(member, [&](InputPort& input, OutputPort& output, const Graph::Edge& edge) {
        if (edge.delay == 0) return;
        take_type_and_shape(input, output);
        if (output.shape().known() || member.instance.wiring().first_input != &input) return;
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
      if (from) use(*member.declared().inputs[i], *members_[from->node].declared().outputs[from->port], *from);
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

  static void inherit_types(const Member& member) {
    for (OutputPort* output : member.declared().outputs) inherit_type(*output);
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
  for (std::size_t i = 0; i < members.size(); ++i) {
    if (!members[i].node.is_source()) configurer.configure(members[i]);
    Configurer::settle_outputs(members[i], cut);
    find_lists(members, i);
  }
  for (Member& member : members) configurer.confirm_delayed(member);
  return cut;
}

}  // namespace sluice
