#include "framework/plan/steps.hpp"

#include <fmt/format.h>

#include <map>
#include <set>

namespace sluice {
namespace {

class StepPlanner {
 public:
  StepPlanner(const Graph& graph, const Groups& groups, const Routes& routes)
      : graph_(graph), groups_(groups), routes_(routes) {
    steps.of_node.assign(graph.nodes.size(), unplaced);
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) place(node);
    for (Step& step : steps.all) {
      if (!step.crossing) connect(step);
    }
    for (Step& step : steps.all) {
      plan_waits(step);
      assign_worker(step);
    }
    for (Step& step : steps.all) follow_status_checks(step);
  }

  Steps steps;

 private:
  static constexpr std::size_t unplaced = -1;

  /// After the steps that it needs. A group may need one of a node that comes after its first.
  void place(std::size_t node) {
    if (steps.of_node[node] != unplaced) return;
    const std::optional<std::size_t>& group = groups_.of_node[node];
    const std::vector<std::size_t> members = group ? groups_.all[*group].nodes : std::vector{node};
    for (const std::size_t member : members) {
      for (const Graph::Input& input : graph_.nodes[member].inputs) {
        if (input.from && input.from->delay == 0 && std::ranges::count(members, input.from->node) == 0)
          place(input.from->node);
      }
    }
    add_step(members, group);
    for (const std::size_t member : members) add_crossings_of(member);
  }

  void add_step(const std::vector<std::size_t>& members, std::optional<std::size_t> group) {
    const Graph::Node& last = graph_.nodes[members.back()];
    std::vector<std::string> names;
    for (const std::size_t member : members) {
      steps.of_node[member] = steps.all.size();
      names.push_back(graph_.nodes[member].name);
    }
    steps.all.push_back({.name = fmt::format("{}", fmt::join(names, "+")),
                         .node = members.back(),
                         .device = last.device,
                         .once = last.constant,
                         .source = last.is_source() && !last.device && !last.constant,
                         .hidden = last.hidden,
                         .group = group,
                         .nodes = members});
  }

  void add_crossings_of(std::size_t n) {
    const Graph::Node& node = graph_.nodes[n];
    for (std::size_t port = 0; port < node.outputs.size(); ++port) {
      const std::size_t route = routes_.index_of({n, port});
      std::size_t on_host = steps.of_node[n];
      for (const Plan::Crossing& crossing : crossings_of(graph_, routes_.all[route])) {
        steps.all.push_back({.name = crossing.name,
                             .node = n,
                             .device = crossing.device,
                             .crossing = crossing,
                             .route = route,
                             .once = node.constant,
                             .hidden = node.outputs[port].hidden,
                             .needs = {{on_host}}});
        if (crossing.direction == Plan::Direction::to_host) on_host = steps.all.size() - 1;
      }
    }
  }

  /// The step after which a reader on that device, or on the host, has the edge's data.
  std::size_t supplier(const Graph::Edge& edge, std::optional<std::size_t> reader) const {
    const std::size_t producer = steps.of_node[edge.node];
    for (std::size_t i = producer + 1; i < steps.all.size() && steps.all[i].crossing; ++i) {
      const Step& step = steps.all[i];
      const bool to_host = step.crossing && step.crossing->direction == Plan::Direction::to_host;
      if (step.route == routes_.index_of(edge) && reader == (to_host ? std::nullopt : step.device)) return i;
    }
    return producer;
  }

  void connect(Step& step) const {
    std::set<Step::Need> needs;
    for (const std::size_t node : step.nodes) {
      for (const Graph::Input& input : graph_.nodes[node].inputs) {
        if (input.from) needs.insert({supplier(*input.from, step.device), input.from->delay});
      }
    }
    needs.erase({steps.of_node[step.node], 0});
    step.needs.assign(needs.begin(), needs.end());
  }

  /// Not every driver passes a failure on to the commands that wait for it, so the host checks the whole chain.
  void add_with_ancestors(std::size_t index, std::set<Step::Need>& awaits) const {
    if (!steps.all[index].device || !awaits.insert({index}).second) return;
    for (const Step::Need& need : steps.all[index].needs) {
      if (need.delay == 0) add_with_ancestors(need.step, awaits);
    }
  }

  void plan_waits(Step& step) const {
    std::set<Step::Need> awaits;
    for (const Step::Need& need : step.needs) {
      const Step& before = steps.all[need.step];
      if (!before.device) continue;
      if (before.device == step.device) {
        step.events.push_back(need);
      } else if (need.delay != 0) {
        awaits.insert(need);
      } else {
        add_with_ancestors(need.step, awaits);
      }
    }
    step.awaits.assign(awaits.begin(), awaits.end());
  }

  /// One thread enqueues for each device. Whatever waits on the host has a thread of its own.
  void assign_worker(Step& step) {
    if (!step.crossing && graph_.nodes[step.node].fed) return;
    const auto add = [this](std::string name) {
      steps.workers.push_back(std::move(name));
      return steps.workers.size() - 1;
    };
    if (!step.device || !step.awaits.empty()) {
      step.worker = add(step.hidden ? step.name + " status" : step.name);
      return;
    }
    if (!enqueuers_.contains(*step.device))
      enqueuers_[*step.device] = add(fmt::format("device {} enqueue", *step.device));
    step.worker = enqueuers_[*step.device];
  }

  void follow_status_checks(Step& step) const {
    if (step.device || step.hidden) return;
    for (std::size_t n = 0; n < graph_.nodes.size(); ++n) {
      const Graph::Node& check = graph_.nodes[n];
      if (!check.hidden || !check.inputs[0].from) continue;
      const Step::Need checked{steps.of_node[check.inputs[0].from->node]};
      if (std::ranges::binary_search(step.awaits, checked)) step.needs.push_back({steps.of_node[n]});
    }
  }

  const Graph& graph_;
  const Groups& groups_;
  const Routes& routes_;
  std::map<std::size_t, std::size_t> enqueuers_;  ///< By device
};

}  // namespace

Steps plan_steps(const Graph& graph, const Groups& groups, const Routes& routes) {
  return StepPlanner(graph, groups, routes).steps;
}

}  // namespace sluice
