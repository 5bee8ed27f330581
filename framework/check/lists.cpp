#include "framework/check/lists.hpp"

#include <fmt/format.h>

namespace sluice {
namespace {

using Kind = FunctionCode::Argument::Kind;

/// Nothing unless the input reads a list.
std::optional<Graph::Edge> length_of(const Members& members, const Graph::Input& input) {
  if (!input.from) return {};
  std::optional<Graph::Edge> length = members[input.from->node].node.outputs[input.from->port].length;
  if (length) length->delay += input.from->delay;
  return length;
}

std::vector<FunctionCode::Argument> arguments_of(const Member& member) {
  return member.declared().function.value_or(FunctionCode()).arguments();
}

bool is_read_by_item(const Member& member, std::size_t input) {
  return std::ranges::any_of(arguments_of(member), [input](const FunctionCode::Argument& argument) {
    return argument.kind == Kind::pixel && argument.index == input;
  });
}

/// The length of what a function makes of lists, item by item.
std::optional<Graph::Edge> length_of_mapped_lists(const Members& members, const Member& member) {
  std::optional<Graph::Edge> mapped;
  for (std::size_t i = 0; i < member.node.inputs.size(); ++i) {
    const std::optional<Graph::Edge> length = length_of(members, member.node.inputs[i]);
    if (!length || !is_read_by_item(member, i)) continue;
    if (mapped && mapped != length)
      throw InputError(fmt::format("'{}' is a list of another length than the input before it; take it as a pointer",
                                   member.node.inputs[i].name));
    mapped = length;
  }
  return mapped;
}

/// On a device a list has its whole capacity, which must not pass for its length.
void require_lengths_known(const Members& members, const Member& member) {
  const std::vector<Graph::Input>& inputs = member.node.inputs;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const std::optional<Graph::Edge> length = length_of(members, inputs[i]);
    if (!length) continue;
    const Graph::Node& producer = members[length->node].node;
    const std::string advice =
        fmt::format("connect {}.{} to a pointer, for the length", producer.name, producer.outputs[length->port].name);
    if (!is_read_by_item(member, i) && std::ranges::count(inputs, length, &Graph::Input::from) == 0)
      throw InputError(fmt::format("'{}' is a list, of which only a part is in use; {}", inputs[i].name, advice));
    for (const FunctionCode::Argument& argument : arguments_of(member)) {
      const bool is_of_table =
          (argument.kind == Kind::table_count || argument.kind == Kind::table_width) && argument.index == i;
      const bool is_of_result =
          (argument.kind == Kind::count || argument.kind == Kind::width) && is_read_by_item(member, i);
      if (is_of_table || is_of_result)
        throw InputError(
            fmt::format("'{}' would be the capacity of the list '{}'; {}", argument.name, inputs[i].name, advice));
    }
  }
}

}  // namespace

void find_lists(Members& members, std::size_t member) {
  const Declaration& declared = members[member].declared();
  const std::optional<Graph::Edge> mapped = at(members[member].place("inputs"), [&] {
    if (members[member].node.device) require_lengths_known(members, members[member]);
    return length_of_mapped_lists(members, members[member]);
  });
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
