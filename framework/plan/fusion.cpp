#include "framework/plan/fusion.hpp"

#include <numeric>

namespace sluice {
namespace {

using Nodes = std::set<std::size_t>;

/// OpenCL promises a kernel 1,024 bytes of arguments, and 8 that are constant.
constexpr std::size_t max_argument_bytes = 900, max_constant_arguments = 8;
/// Where neighbours are computed again, that pays only for a few of them and for little work.
constexpr std::size_t max_neighbours_computed = 9, max_functions_computed_again = 2;

class Fuser {
 public:
  explicit Fuser(const Graph& graph) : graph_(graph), leader_(graph.nodes.size()) {
    std::iota(leader_.begin(), leader_.end(), 0);
    for (std::size_t node = 0; node < graph.nodes.size() && graph.fuse; ++node) {
      for (std::size_t input = 0; input < graph.nodes[node].inputs.size(); ++input) try_to_join(node, input);
    }
  }

  Groups groups() const {
    Groups groups{{}, std::vector<std::optional<std::size_t>>(graph_.nodes.size())};
    for (std::size_t node = 0; node < graph_.nodes.size(); ++node) {
      if (!graph_.nodes[node].function || groups.of_node[node]) continue;
      const Nodes members = members_with(node);
      Group& group = groups.all.emplace_back(Group{{members.begin(), members.end()}});
      for (const std::size_t member : members) {
        groups.of_node[member] = groups.all.size() - 1;
        group.stored.merge(stored_outputs(member, members));
      }
    }
    return groups;
  }

 private:
  Nodes members_with(std::size_t node) const {
    Nodes members;
    for (std::size_t other = 0; other < leader_.size(); ++other) {
      if (leader_[other] == leader_[node]) members.insert(other);
    }
    return members;
  }

  std::vector<FunctionCode::Argument> arguments_of(std::size_t node) const {
    const std::optional<FunctionCode>& function = graph_.nodes[node].function;
    return function ? function->arguments() : std::vector<FunctionCode::Argument>();
  }

  /// How many pixels of its inputs one result is made from, at most.
  std::size_t neighbours_of(std::size_t node) const {
    const std::optional<FunctionCode>& function = graph_.nodes[node].function;
    std::size_t most = 1, in_chain = 1;
    for (std::size_t stage = 0; function && stage < function->stages.size(); ++stage) {
      std::size_t in_stage = 1;
      for (const FunctionCode::Argument& argument : function->stages[stage].arguments)
        in_stage = std::max(in_stage, neighbours_within(argument.radius));
      most = std::max(most, in_chain *= in_stage);
      if (function->stages[stage].output) in_chain = 1;
    }
    return most;
  }

  /// Whether this input could take its pixels straight from its producer's function.
  bool is_fusable(std::size_t node, std::size_t input) const {
    const Graph::Node& reader = graph_.nodes[node];
    const std::optional<Graph::Edge>& from = reader.inputs[input].from;
    if (!from || from->delay != 0 || !reader.function) return false;
    const Graph::Node& producer = graph_.nodes[from->node];
    if (!producer.function || producer.constant || producer.device != reader.device || producer.every != reader.every ||
        producer.function->options != reader.function->options)
      return false;
    bool is_read = false;
    for (const FunctionCode::Argument& argument : arguments_of(node)) {
      using Kind = FunctionCode::Argument::Kind;
      if (argument.index != input || (argument.kind != Kind::pixel && argument.kind != Kind::table)) continue;
      if (argument.kind == Kind::table || argument.type.words != producer.function->result_for(from->port).words)
        return false;
      is_read = true;
    }
    return is_read;
  }

  bool pays(std::size_t node, const Nodes& producers) const {
    if (graph_.devices[graph_.nodes[node].device.value_or(0)].loops == Loops::rows || neighbours_of(node) == 1)
      return true;
    // A function with a pointer may gather any number of pixels.
    const auto is_pointwise = [this](std::size_t producer) {
      const auto is_value = [](const FunctionCode::Argument& argument) { return argument.space.empty(); };
      return neighbours_of(producer) == 1 && std::ranges::all_of(arguments_of(producer), is_value);
    };
    return neighbours_of(node) <= max_neighbours_computed && producers.size() <= max_functions_computed_again &&
           std::ranges::all_of(producers, is_pointwise);
  }

  bool fits_one_kernel(const Nodes& members) const {
    constexpr std::size_t pointer_bytes = 8;
    std::size_t bytes = 0, constants = 0;
    for (const std::size_t member : members) {
      const std::optional<FunctionCode>& function = graph_.nodes[member].function;
      bytes += function ? pointer_bytes * function->stages.size() : 0;
      for (const FunctionCode::Argument& argument : arguments_of(member)) {
        // Twice its size leaves room for a parameter's alignment.
        const bool is_parameter = argument.kind == FunctionCode::Argument::Kind::parameter;
        bytes += is_parameter ? std::max(pointer_bytes, 2 * argument.type.words.bytes * argument.type.words.count)
                              : pointer_bytes;
        constants += argument.space == "constant" ? 1 : 0;
      }
    }
    return bytes <= max_argument_bytes && constants <= max_constant_arguments;
  }

  /// Whether, within a frame, a node or the group that it is in needs a result of `members`.
  bool depends_on(std::size_t node, const Nodes& members, Nodes& seen) const {
    if (members.contains(node)) return true;
    if (!seen.insert(leader_[node]).second) return false;
    for (const std::size_t fellow : members_with(node)) {
      for (const Graph::Input& input : graph_.nodes[fellow].inputs) {
        if (input.from && input.from->delay == 0 && depends_on(input.from->node, members, seen)) return true;
      }
    }
    return false;
  }

  /// No member may wait for another through memory, or through a node outside.
  bool is_one_launch(const Nodes& members) const {
    Nodes seen;
    for (const std::size_t member : members) {
      const std::vector<Graph::Input>& inputs = graph_.nodes[member].inputs;
      for (std::size_t input = 0; input < inputs.size(); ++input) {
        const std::optional<Graph::Edge>& from = inputs[input].from;
        if (!from || from->delay != 0) continue;
        if (!members.contains(from->node)) {
          if (depends_on(from->node, members, seen)) return false;
        } else if (!is_fusable(member, input) || !pays(member, ancestors_among(from->node, members))) {
          return false;
        }
      }
    }
    return true;
  }

  /// The node itself too.
  Nodes ancestors_among(std::size_t node, const Nodes& members) const {
    Nodes found{node};
    for (auto member = members.rbegin(); member != members.rend(); ++member) {
      if (!found.contains(*member)) continue;
      for (const Graph::Input& input : graph_.nodes[*member].inputs) {
        if (input.from && input.from->delay == 0 && members.contains(input.from->node)) found.insert(input.from->node);
      }
    }
    return found;
  }

  void try_to_join(std::size_t node, std::size_t input) {
    const std::optional<Graph::Edge>& from = graph_.nodes[node].inputs[input].from;
    if (!from || !is_fusable(node, input)) return;
    Nodes members = members_with(node);
    members.merge(members_with(from->node));
    if (!fits_one_kernel(members) || !is_one_launch(members)) return;
    for (const std::size_t member : members) leader_[member] = *members.begin();
  }

  /// A node that nothing reads has its outputs stored, as any component has.
  std::set<Group::Output> stored_outputs(std::size_t node, const Nodes& members) const {
    std::set<Group::Output> stored;
    bool is_read = false;
    for (std::size_t reader = 0; reader < graph_.nodes.size(); ++reader) {
      for (const Graph::Input& input : graph_.nodes[reader].inputs) {
        if (!input.from || input.from->node != node) continue;
        if (input.from->delay != 0 || !members.contains(reader)) stored.insert({node, input.from->port});
        is_read = true;
      }
    }
    for (std::size_t port = 0; !is_read && port < graph_.nodes[node].outputs.size(); ++port)
      stored.insert({node, port});
    return stored;
  }

  const Graph& graph_;
  std::vector<std::size_t> leader_;  ///< By node: the first of its group
};

}  // namespace

bool Groups::keeps_inside(std::size_t node, std::size_t port) const {
  const std::optional<std::size_t>& group = of_node[node];
  return group && !all[*group].stored.contains({node, port});
}

Groups plan_groups(const Graph& graph) { return Fuser(graph).groups(); }

}  // namespace sluice
