#pragma once

#include "framework/run/job.hpp"

namespace sluice {

/// The one kernel of a group of functions, built for its device.
class FusedLaunch {
 public:
  /// Throws an InputError that names the group's place in the system.
  FusedLaunch(const Job& job, const Group& group);

  /// Before the run: a launch that does nothing, for a driver that compiles at the first.
  void warm_up(Commands& commands);
  /// After each member's run(), while their ports are bound.
  void launch(Commands& commands);

 private:
  Work shared_work() const;
  const Declaration& declared(std::size_t node) const { return job_.instances[node].declaration(); }
  cl_long number_for(const KernelSlot& slot, const Shape& shape, std::size_t band) const;
  void check_constant_memory() const;

  const Job& job_;
  const Group& group_;
  const Graph::Node& last_;
  const Graph::Device& device_;
  FusedCode fused_;
  BuiltKernel kernel_;
  std::vector<cl_long> numbers_;  ///< By slot
  std::vector<Argument> arguments_;
};

}  // namespace sluice
