#pragma once

#include "framework/api/buffers.hpp"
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
  /// A table, or scratch memory.
  struct OwnMemory {
    BufferHandle buffer{};
    std::size_t bytes = 0;
  };

  void* own_memory(std::size_t slot, std::size_t bytes);
  void* table(std::size_t slot, Commands& commands);
  Argument argument_for(std::size_t slot, const Shape& shape, std::size_t band, Commands& commands);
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
  std::vector<cl_long> numbers_;          ///< By slot
  std::map<std::size_t, OwnMemory> own_;  ///< Likewise
  cl_long pass_ = 0;
  std::vector<Argument> arguments_;
};

}  // namespace sluice
