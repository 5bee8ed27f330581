#pragma once

#include "framework/component/state.hpp"
#include "framework/graph/graph.hpp"

namespace sluice {

/// A component as the framework holds it. The hooks are called in the order below.
class Instance {
 public:
  Instance() = default;
  explicit Instance(std::unique_ptr<Component> component) : component_(std::move(component)) {}

  explicit operator bool() const { return component_ != nullptr; }
  /// Null unless the component is a T.
  template <class T>
  T* as() const {
    return dynamic_cast<T*>(component_.get());
  }

  const Declaration& declaration() const { return state_of(*component_).declaration; }
  Wiring& wiring() const { return state_of(*component_).wiring; }
  FrameState& frame() const { return state_of(*component_).frame; }

  // Describing, which needs no driver.
  void declare() const;
  /// For a component that accepts any inputs.
  void add_input(std::string name) const;
  void configure() const;
  /// Gives each output the shape that it has until it is resized. `batch` is unknown outside a system of rows.
  void reset_output_shapes(Shape batch) const;

  // Doing.
  /// Builds the kernels as its node describes them.
  void build(const Graph::Node& node, OpenDevice& device) const;
  /// Waits for what start() enqueues. Reading a parameter no longer fixes it from here on.
  void start(const RunInfo& run) const;
  /// With the ports bound, and `frame()` filled in.
  void run() const;
  void finish() const;
  void interrupt() const;

 private:
  std::unique_ptr<Component> component_;
};

/// In the order of the graph's nodes.
using Instances = std::vector<Instance>;

}  // namespace sluice
