#pragma once

#include "framework/component/ports.hpp"
#include "framework/run/pool.hpp"

namespace sluice {

/// Points one component's ports at a frame's cells, and runs it.
class ComponentRunner {
 public:
  ComponentRunner(const Job& job, std::size_t node, Pool& pool);
  ComponentRunner(const ComponentRunner&) = delete;
  ComponentRunner& operator=(const ComponentRunner&) = delete;

  void run(const Frame& frame, const Frame& constants, const FrameInfo& info);

 private:
  class CellBinding : public detail::Binding {
   public:
    CellBinding(std::optional<std::size_t> device, bool writes) : device_(device), writes_(writes) {}

    void* buffer(const Port& port) override;
    std::byte* host(const Port& port) override;
    bool is_fresh(const Port& port) override;
    void attach(Port& port, Cell& cell);
    void touch(const Port& port);

   private:
    std::optional<std::size_t> device_;
    bool writes_;
    Cell* cell_ = nullptr;
    bool fresh_ = true;
  };

  void apply_changes(const std::shared_ptr<const Changes>& changes);
  void attach_inputs(const Frame& frame, const Frame& constants);
  void attach_zeros(std::size_t input, const Shape& shape);
  void attach_outputs(const Frame& frame);
  void detach();

  const Job& job_;
  std::size_t index_;
  const Graph::Node& node_;
  const Instance& instance_;
  const Declaration& declared_;
  FrameState& state_;
  Pool& pool_;
  std::vector<OutputPort*> written_;
  std::vector<CellBinding> input_bindings_, output_bindings_;
  Route zeros_route_;
  std::map<std::size_t, Cell> zeros_;  ///< By input: what a delay gives before it has a frame
  std::shared_ptr<const Changes> applied_;
};

}  // namespace sluice
