// The work of one frame as steps: their order and their threads.
#pragma once

#include "framework/plan/routes.hpp"

namespace sluice {

struct Step {
  /// A step of the frame `delay` frames before.
  struct Need {
    std::size_t step;
    unsigned delay = 0;
    auto operator<=>(const Need&) const = default;
  };

  std::string name;
  std::size_t node;  ///< The component, the last of a group, or a crossing's producer
  std::optional<std::size_t> device{};
  std::optional<Plan::Crossing> crossing{};
  std::size_t route = 0;  ///< Of a crossing
  bool once = false;      ///< Serves a constant
  bool source = false;    ///< Reads frames in on the host
  bool hidden = false;
  std::optional<std::size_t> worker{};  ///< None if its node is fed

  std::optional<std::size_t> group{};
  std::vector<std::size_t> nodes{};  ///< Those whose work it is; none for a crossing

  std::vector<Need> needs{};   ///< Performed before it, which on a device means enqueued
  std::vector<Need> events{};  ///< On its own device: its first command waits for those on other queues
  std::vector<Need> awaits{};  ///< On devices: its thread waits for them. Earlier steps come first
};

struct Steps {
  std::vector<Step> all;  ///< Producers first, but for delays
  std::vector<std::size_t> of_node;
  std::vector<std::string> workers;
};

Steps plan_steps(const Graph& graph, const Groups& groups, const Routes& routes);

}  // namespace sluice
