#include "framework/check/connect.hpp"

#include <fmt/format.h>

#include "framework/check/junctions.hpp"
#include "framework/check/rates.hpp"
#include "framework/component/ports.hpp"
#include "libraries/support/errors.hpp"

namespace sluice {
namespace {

constexpr int max_delay = 1000;

template <class Ports>
std::vector<std::string> names_of(const Ports& ports) {
  std::vector<std::string> names;
  names.reserve(ports.size());
  for (const Port* port : ports) names.push_back(port->name());
  return names;
}

std::optional<std::size_t> index_in(const std::vector<std::string>& names, const std::string& name) {
  const auto found = std::ranges::find(names, name);
  return found == names.end() ? std::nullopt : std::optional<std::size_t>(found - names.begin());
}

const char* or_give_a_value(const Member& member) {
  return member.declared().function ? ". An argument that the system gives no value is an input" : "";
}

class Connector {
 public:
  explicit Connector(Members& members) : members_(members) {
    for (const Member& member : members) names_.push_back(member.node.name);
  }

  void connect(Member& member) {
    for (const InputPort* port : member.declared().inputs) member.node.inputs.push_back({port->name(), {}});
    if (const Setting* inputs = member.section->find("inputs")) {
      at(member.place("inputs") + (is_junction(*member.section) ? "" : ".inputs"),
         [&] { follow(member, inputs->value); });
    }
    for (std::size_t i = 0; i < member.node.inputs.size(); ++i) {
      const auto& [name, from, image] = member.node.inputs[i];
      if (from || !is_required(*member.declared().inputs[i])) continue;
      throw InputError(fmt::format("{}: the input '{}' is not connected; add {} = \"COMPONENT.PORT\" to inputs{}",
                                   member.place("inputs"), name, name, or_give_a_value(member)));
    }
    if (member.declared().any_inputs && member.node.is_source()) {
      throw InputError(member.place() + ": no input is connected; add inputs = \"COMPONENT\"");
    }
  }

 private:
  struct Producer {
    std::size_t node;
    std::vector<std::string> ports;
    std::optional<std::size_t> port;  ///< If the text named one
  };

  /// Reads "component" or "component.port". Either name may hold dots.
  Producer find(const std::string& text) const {
    for (std::size_t end = text.size(); end != std::string::npos && end != 0; end = text.rfind('.', end - 1)) {
      const auto node = index_in(names_, text.substr(0, end));
      if (!node) continue;
      Producer producer{*node, names_of(members_[*node].declared().outputs), {}};
      if (producer.ports.empty()) throw InputError(fmt::format("{} has no outputs", names_[*node]));
      if (end == text.size()) return producer;
      const std::string port = text.substr(end + 1);
      producer.port = index_in(producer.ports, port);
      if (producer.port) return producer;
      throw InputError(fmt::format("{} has no output '{}'{}", names_[*node], port, did_you_mean(port, producer.ports)));
    }
    const std::string name = text.substr(0, text.find('.'));
    throw InputError(fmt::format("the system has no component '{}'{}", name, did_you_mean(name, names_)));
  }

  void follow(Member& member, const Value& inputs) {
    if (inputs.is<Value::Table>()) {
      for (const auto& [port, edge] : inputs.as_table()) attach(member, port, read_edge(member, port, edge));
    } else {
      for (const Value& item : inputs.is<Value::List>() ? inputs.as_list() : Value::List{inputs})
        attach_by_name(member, find(item.as_string()));
    }
  }

  Graph::Edge read_edge(Member& member, const std::string& port, const Value& edge) const {
    std::string from = edge.is<Value::Table>() ? "" : at(port, [&] { return edge.as_string(); });
    unsigned delay = 0;
    for (const auto& entry : edge.is<Value::Table>() ? edge.as_table() : Value::Table()) {
      at(port + "." + entry.first, [&] {
        if (entry.first == "from") {
          from = entry.second.as_string();
        } else if (entry.first == "delay") {
          delay = static_cast<unsigned>(entry.second.as_integer(0, max_delay));
        } else if (entry.first == "take") {
          if (entry.second.as_string() != "latest") throw InputError(R"(can only be "latest")");
          member.takes_latest.insert(port);
        } else if (entry.first == "every") {
          thin(member.node, read_every(entry.second));
        } else {
          throw InputError("unknown key" + did_you_mean(entry.first, {"from", "delay", "take", "every"}));
        }
      });
    }
    if (from.empty()) throw InputError(port + " needs from = \"COMPONENT.PORT\"");
    const Producer producer = find(from);
    const auto index = producer.port ? producer.port : producer.ports.size() == 1 ? 0 : index_in(producer.ports, port);
    if (!index)
      throw InputError(
          fmt::format("{} has the outputs {}; name one for '{}'", from, fmt::join(producer.ports, ", "), port));
    if (delay != 0 && members_[producer.node].node.constant)
      throw InputError(fmt::format("{} is constant, and has no earlier frames", from));
    return {producer.node, *index, delay};
  }

  /// Connects ports of equal name, or else the only output to the only input that is required.
  void attach_by_name(Member& member, const Producer& producer) {
    const std::vector<std::string> inputs = names_of(member.declared().inputs);
    bool attached = false;
    for (std::size_t port = 0; port < producer.ports.size(); ++port) {
      const std::string& name = producer.ports[port];
      if (port != producer.port.value_or(port) || !(member.declared().any_inputs || index_in(inputs, name))) continue;
      attach(member, name, {producer.node, port});
      attached = true;
    }
    if (attached) return;
    if (inputs.empty()) throw InputError(member.node.type + " has no inputs");
    std::vector<std::string> required;
    for (const InputPort* input : member.declared().inputs) {
      if (is_required(*input) || inputs.size() == 1) required.push_back(input->name());
    }
    if (required.size() != 1 || (!producer.port && producer.ports.size() != 1)) {
      throw InputError(fmt::format("no output of {} ({}) is named like an input ({}); write {{ {} = \"{}.{}\" }}{}",
                                   names_[producer.node], fmt::join(producer.ports, ", "), fmt::join(inputs, ", "),
                                   inputs[0], names_[producer.node], producer.ports[0], or_give_a_value(member)));
    }
    attach(member, required[0], {producer.node, producer.port.value_or(0)});
  }

  void attach(Member& member, const std::string& port, const Graph::Edge& edge) {
    const std::vector<std::string> inputs = names_of(member.declared().inputs);
    const std::size_t index = index_in(inputs, port).value_or(inputs.size());
    if (index == inputs.size()) {
      if (!member.declared().any_inputs)
        throw InputError(fmt::format("{} has no input '{}'{}", member.node.name, port, did_you_mean(port, inputs)));
      member.instance.add_input(port);
      member.node.inputs.push_back({port, {}});
    }
    InputPort& input = *member.declared().inputs[index];
    const Member& producer = members_[edge.node];
    const std::string from = producer.node.name + "." + producer.declared().outputs[edge.port]->name();
    if (input.connected())
      throw InputError(
          fmt::format("both {} and {} would feed '{}'; name each input in a table", input.producer(), from, port));
    sluice::connect(input, from, producer.node.constant);
    member.node.inputs[index].from = edge;
    member.info.inputs[port] = from;
  }

  Members& members_;
  std::vector<std::string> names_;
};

/// A producer of `node` that has no place yet.
std::optional<std::size_t> unplaced_producer(const Graph::Node& node, const std::vector<bool>& placed,
                                             bool count_delayed) {
  for (const auto& [name, from, image] : node.inputs) {
    if (from && !placed[from->node] && (count_delayed || from->delay == 0)) return from->node;
  }
  return {};
}

[[noreturn]] void refuse_cycle(const Members& members, const std::vector<bool>& placed) {
  std::vector<std::size_t> path;
  std::size_t node = std::find(placed.begin(), placed.end(), false) - placed.begin();
  while (std::ranges::count(path, node) == 0) {
    path.push_back(node);
    node = unplaced_producer(members[node].node, placed, false).value_or(node);
  }
  std::string cycle = members[node].node.name;
  for (auto step = path.rbegin(); *step != node; ++step) cycle += " -> " + members[*step].node.name;
  throw InputError(fmt::format("{}: a cycle, {} -> {}; feedback needs an input like {{ from = \"x.out\", delay = 1 }}",
                               members[node].place("inputs"), cycle, members[node].node.name));
}

/// Junctions are left out.
std::vector<std::size_t> order_of(const Members& members) {
  std::vector<std::size_t> order;
  std::vector<bool> placed;
  for (const Member& member : members) placed.push_back(is_junction(*member.section));
  const auto count = static_cast<std::size_t>(std::count(placed.begin(), placed.end(), false));
  const auto place_first = [&](auto is_next) {
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (placed[i] || !is_next(members[i].node)) continue;
      placed[i] = true;
      order.push_back(i);
      return true;
    }
    return false;
  };
  while (place_first([](const Graph::Node& node) { return node.is_source(); })) continue;
  // An edge with a delay points backwards only where it closes a cycle, so that types can flow along the others.
  while (order.size() < count) {
    if (!place_first([&](const Graph::Node& node) { return !unplaced_producer(node, placed, true); }) &&
        !place_first([&](const Graph::Node& node) {
          return !node.outputs.empty() && !unplaced_producer(node, placed, false);
        })) {
      refuse_cycle(members, placed);
    }
  }
  return order;
}

}  // namespace

void connect_members(Members& members) {
  Connector connector(members);
  for (Member& member : members) {
    connector.connect(member);
    for (const OutputPort* port : member.declared().outputs) member.node.outputs.push_back({port->name(), {}});
  }
  bypass_junctions(members);
  Members ordered;
  std::vector<std::size_t> new_index(members.size());
  for (const std::size_t index : order_of(members)) {
    new_index[index] = ordered.size();
    ordered.push_back(std::move(members[index]));
  }
  for (Member& member : ordered) {
    for (Graph::Input& input : member.node.inputs) {
      if (input.from) input.from->node = new_index[input.from->node];
    }
  }
  members = std::move(ordered);
}

}  // namespace sluice
