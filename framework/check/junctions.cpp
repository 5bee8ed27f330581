#include "framework/check/junctions.hpp"

#include <fmt/format.h>

#include <set>

#include "framework/check/rates.hpp"
#include "framework/component/ports.hpp"

namespace sluice {
namespace {

class Junction : public HostComponent {
 public:
  explicit Junction(const Value::List& ports) {
    for (const Value& port : ports) {
      add_input(port.as_string());
      add_output(port.as_string(), {});
    }
  }

 private:
  void run() override {}
};

/// What a junction's input says of its rate holds for the reader.
Graph::Edge true_source(const Members& members, Member& reader, const Graph::Input& own, Graph::Edge edge) {
  std::set<std::pair<std::size_t, std::size_t>> passed;
  while (is_junction(*members[edge.node].section)) {
    const Member& junction = members[edge.node];
    const Graph::Input& input = junction.node.inputs[edge.port];
    if (!input.from || !passed.insert({edge.node, edge.port}).second)
      throw InputError(fmt::format("{}: '{}' is fed only by itself", junction.place("inputs"), input.name));
    if (junction.takes_latest.contains(input.name)) reader.takes_latest.insert(own.name);
    thin(reader.node, junction.node.every);
    edge = {input.from->node, input.from->port, edge.delay + input.from->delay};
  }
  return edge;
}

}  // namespace

std::unique_ptr<Component> make_junction(const Section& section) {
  return std::make_unique<Junction>(section.find(junction_key)->value.as_list());
}

void bypass_junctions(Members& members) {
  for (Member& member : members) {
    for (std::size_t i = 0; i < member.node.inputs.size() && !is_junction(*member.section); ++i) {
      Graph::Input& input = member.node.inputs[i];
      if (!input.from) continue;
      const Graph::Edge edge = true_source(members, member, input, *input.from);
      const Member& producer = members[edge.node];
      if (edge.delay != 0 && producer.node.constant)
        throw InputError(
            fmt::format("{}: {} is constant, and has no earlier frames", member.place("inputs"), producer.node.name));
      const std::string from = producer.node.name + "." + producer.declared().outputs[edge.port]->name();
      connect(*member.declared().inputs[i], from, producer.node.constant);
      member.info.inputs[input.name] = from;
      input.from = edge;
    }
  }
}

}  // namespace sluice
