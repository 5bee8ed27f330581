#include "framework/plan/sharing.hpp"

#include <set>

namespace sluice {
namespace {

using StepSet = std::set<std::size_t>;

class Sharer {
 public:
  Sharer(const Graph& graph, const Routes& routes, Steps& steps)
      : graph_(graph), routes_(routes), steps_(steps), users_(routes.all.size()) {
    for (const Step& step : steps.all) {
      StepSet ancestors;
      for (const Step::Need& need : step.needs) {
        if (need.delay != 0 || need.step >= ancestors_.size()) continue;
        ancestors.insert(need.step);
        ancestors.insert(ancestors_[need.step].begin(), ancestors_[need.step].end());
      }
      ancestors_.push_back(std::move(ancestors));
    }
    for (std::size_t route = 0; route < routes.all.size(); ++route) users_[route].insert(producer_of(route));
    for (std::size_t node = 0; node < graph.nodes.size(); ++node) {
      for (const Graph::Input& input : graph.nodes[node].inputs) {
        if (input.from) users_[routes.index_of(*input.from)].insert(steps.of_node[node]);
      }
    }
  }

  std::vector<Block> share() {
    std::vector<Block> blocks;
    for (const Step& step : steps_.all) {
      for (std::size_t route = 0; route < routes_.all.size(); ++route) {
        if (&steps_.all[producer_of(route)] != &step || !is_transient(route)) continue;
        const auto spent =
            std::ranges::find_if(blocks, [&](const Block& block) { return can_follow(route, block.back()); });
        (spent != blocks.end() ? *spent : blocks.emplace_back()).push_back(route);
      }
    }
    for (const Block& block : blocks) {
      for (std::size_t turn = 1; turn < block.size(); ++turn) wait_for_users(block[turn], block[turn - 1], 0);
      wait_for_users(block.front(), block.back(), 1);
    }
    return blocks;
  }

 private:
  std::size_t producer_of(std::size_t route) const { return steps_.of_node[routes_.all[route].node]; }

  /// Waiting for such a step would hold the next frame back until the host is done with this one.
  bool follows_the_host(std::size_t step) const {
    const auto waits = [this](std::size_t one) { return !steps_.all[one].awaits.empty(); };
    return waits(step) || std::ranges::any_of(ancestors_[step], waits);
  }

  bool is_transient(std::size_t index) const {
    const Route& route = routes_.all[index];
    const bool stays_home = route.home && !route.host && route.has_buffer && !route.image;
    return stays_home && route.history == 0 && !graph_.nodes[route.node].constant &&
           std::ranges::none_of(users_[index], [this](std::size_t user) { return follows_the_host(user); });
  }

  /// Such an output would have to be zeroed in every frame if another used its buffer.
  bool keeps_its_zeros(std::size_t route) const {
    const std::optional<Launch>& launch = graph_.nodes[routes_.all[route].node].launch;
    return launch && launch->outputs[routes_.all[route].port].zeroing == Launch::Zeroing::when_new;
  }

  bool can_follow(std::size_t route, std::size_t earlier) const {
    return routes_.all[route].home == routes_.all[earlier].home && !keeps_its_zeros(route) &&
           !keeps_its_zeros(earlier) && std::ranges::includes(ancestors_[producer_of(route)], users_[earlier]);
  }

  void wait_for_users(std::size_t route, std::size_t earlier, unsigned delay) {
    Step& producer = steps_.all[producer_of(route)];
    for (const std::size_t user : users_[earlier]) {
      const Step::Need need{user, delay};
      if (user == producer_of(route) || std::ranges::count(producer.needs, need) != 0) continue;
      producer.needs.push_back(need);
      producer.events.push_back(need);
    }
  }

  const Graph& graph_;
  const Routes& routes_;
  Steps& steps_;
  std::vector<StepSet> ancestors_;  ///< By step, within a frame
  std::vector<StepSet> users_;      ///< By route: its producer and its readers
};

}  // namespace

std::vector<Block> plan_sharing(const Graph& graph, const Routes& routes, Steps& steps) {
  return Sharer(graph, routes, steps).share();
}

}  // namespace sluice
