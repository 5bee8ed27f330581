// Where each output's data has to be, and how it gets there.
#pragma once

#include <sluice/plan.hpp>

#include "framework/plan/fusion.hpp"

namespace sluice {

struct Route {
  std::size_t node = 0, port = 0;
  std::optional<std::size_t> home{};   ///< The producer's device
  std::vector<std::size_t> devices{};  ///< Each holds a buffer; `home` comes first
  /// How the host has the data, if it needs it. Only a copy serves more than one device.
  std::optional<Passage> host{};
  std::optional<ImageUse> image{};  ///< If the producer writes an image
  bool has_buffer = true;           ///< False if every reader takes that image, or is fused with the producer
  bool has_sole_reader = false;     ///< One input reads each frame, and nothing does afterwards
  unsigned history = 0;             ///< The longest delay with which it is read

  /// Whether that reader takes the producer's own image.
  bool passes_image_to(const Graph::Node& reader, const Graph::Input& input) const {
    return image && input.image == image && reader.device == home;
  }
};

struct Routes {
  std::vector<Route> all;
  std::vector<std::size_t> first_of_node;

  std::size_t index_of(const Graph::Edge& edge) const { return first_of_node[edge.node] + edge.port; }
};

Routes plan_routes(const Graph& graph, const Groups& groups);

/// Where a buffer is made an image, or an image a buffer.
std::vector<PlanDetails::Conversion> conversions_of(const Graph& graph, const Routes& routes);

/// A route's crossings, the one to the host first. Where the passage is direct there are none.
std::vector<Plan::Crossing> crossings_of(const Graph& graph, const Route& route);

}  // namespace sluice
