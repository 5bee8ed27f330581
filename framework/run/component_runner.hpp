#pragma once

#include <deque>

#include "framework/run/cell_binding.hpp"
#include "framework/run/pool.hpp"

namespace sluice {

/// Gives a component its changed parameters, and tells it of the others.
void apply_changes(const Job& job, std::size_t own_node, const Changes& changes);

/// Points one component's ports at a frame's cells, and runs it.
class ComponentRunner {
 public:
  ComponentRunner(const Job& job, std::size_t node, Pool& pool, Commands& commands);
  ComponentRunner(const ComponentRunner&) = delete;
  ComponentRunner& operator=(const ComponentRunner&) = delete;

  /// Leaves the ports bound, so that a launch for a group of functions can follow.
  void run(const Frame& frame, const Frame& constants, const FrameInfo& info);
  void detach();

 private:
  void prepare_images();
  void attach_inputs(const Frame& frame, const Frame& constants);
  void attach_zeros(std::size_t input, const Shape& shape);
  void shorten_list(InputPort& list, const Graph::Input& length, const Frame& frame, const Frame& constants);
  void attach_outputs(const Frame& frame);

  const Job& job_;
  std::size_t index_;
  const Graph::Node& node_;
  const Instance& instance_;
  const Declaration& declared_;
  FrameState& state_;
  Pool& pool_;
  Commands& commands_;  ///< Its step's
  std::vector<OutputPort*> written_;
  std::deque<CellBinding> input_bindings_, output_bindings_;
  Route zeros_route_;
  std::map<std::size_t, Cell> zeros_;  ///< By input: what a delay gives before it has a frame
  std::shared_ptr<const Changes> applied_;
};

}  // namespace sluice
