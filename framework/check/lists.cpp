#include "framework/check/lists.hpp"

#include <fmt/format.h>

namespace sluice {
namespace {

std::optional<Graph::Edge> length_of_mapped_list(const Members& members, const Member& member) {
  for (const FunctionCode::Argument& argument : member.declared().function.value_or(FunctionCode()).arguments()) {
    if (argument.kind != FunctionCode::Argument::Kind::pixel) continue;
    const std::optional<Graph::Edge>& from = member.node.inputs[argument.index].from;
    if (!from) continue;
    if (std::optional<Graph::Edge> length = members[from->node].node.outputs[from->port].length) {
      length->delay += from->delay;
      return length;
    }
  }
  return {};
}

}  // namespace

void find_lists(Members& members, std::size_t member) {
  const Declaration& declared = members[member].declared();
  const std::optional<Graph::Edge> mapped = length_of_mapped_list(members, members[member]);
  for (std::size_t port = 0; port < declared.outputs.size(); ++port) {
    Graph::Output& output = members[member].node.outputs[port];
    output.length = mapped;
    const auto own = declared.lengths.find(declared.outputs[port]);
    if (own == declared.lengths.end()) continue;
    const auto index =
        static_cast<std::size_t>(std::ranges::find(declared.outputs, own->second) - declared.outputs.begin());
    const bool is_one_count = index < declared.outputs.size() && own->second->shape() == Shape::batch(1) &&
                              own->second->type() == element_type_of<std::uint32_t>;
    if (!is_one_count)
      throw Error(
          fmt::format("{}: the length of '{}' has to be an output of one u32", members[member].place(), output.name));
    output.length = Graph::Edge{member, index};
  }
}

void add_length_inputs(Graph& graph) {
  for (Graph::Node& node : graph.nodes) {
    const std::size_t own_inputs = node.device ? 0 : node.inputs.size();
    for (std::size_t i = 0; i < own_inputs; ++i) {
      const std::optional<Graph::Edge> from = node.inputs[i].from;
      if (!from) continue;
      std::optional<Graph::Edge> length = graph.nodes[from->node].outputs[from->port].length;
      if (!length) continue;
      length->delay += from->delay;
      node.lengths[i] = node.inputs.size();
      node.inputs.push_back({node.inputs[i].name + " length", length});
    }
  }
}

}  // namespace sluice
