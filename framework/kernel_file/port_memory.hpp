#pragma once

#include "framework/api/buffers.hpp"
#include "framework/component/state.hpp"

namespace sluice {

/// Gives a launch's ports the memory that the kernel works on, as a host program would have prepared it: outputs start
/// as zeros or as the input that they update, and no other reader of an input sees a change.
class PortMemory {
 public:
  PortMemory(const Launch& launch, detail::ComponentState& component);

  /// In run(), before so many launches. `stores_as_before` says that the kernel has had the same range, shapes and
  /// values in every frame so far.
  void prepare(std::size_t launches, bool stores_as_before);
  /// Between two launches.
  void swap();
  /// A buffer or an image, by argument.
  void* of(std::size_t argument) const { return current_[argument]; }

 private:
  /// Memory of the component's own, for a copy of an input or the other side of a swap.
  struct Spare {
    BufferHandle handle{};
    Shape shape{};
  };

  const InputPort& input_of(std::size_t argument) const;
  const OutputPort& output_of(std::size_t argument) const;
  void* spare_like(std::size_t argument, const Port& port);
  void* writable_input(std::size_t argument);
  void* output_holding(const OutputPort& output, const InputPort& input);
  void* started_output(std::size_t argument, bool stores_as_before);
  void* started_spare(std::size_t argument);

  const Launch& launch_;
  detail::ComponentState& component_;
  Commands& commands_;
  std::vector<void*> current_;
  std::vector<Spare> spares_;
};

}  // namespace sluice
