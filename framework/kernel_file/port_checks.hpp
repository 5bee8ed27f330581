// Whether a kernel's pointers and images fit the ports that they are given. Each function throws InputError.
#pragma once

#include "framework/component/state.hpp"
#include "framework/kernel_file/kernel_program.hpp"

namespace sluice {

class PortChecks {
 public:
  PortChecks(const KernelFacts& kernel, const Launch& launch, const detail::ComponentState& component)
      : kernel_(kernel), launch_(launch), component_(component) {}

  /// The type that an input has to have, where its declaration allows only one.
  std::optional<ElementType> input_type(std::size_t argument) const;
  /// Nothing where only the inputs' types will tell.
  std::optional<ElementType> declared_output_type(std::size_t argument) const;
  /// Once the inputs have their types: checks them, and gives the outputs theirs.
  void settle_types() const;

  /// At the ports' present shapes, as far as they are known.
  void check_shapes(const LaunchRules& rules) const;
  void check_range(const NDRange& range) const;

  const Port& port(const PortRef& which) const;
  /// The input, if the argument is one, and else the output.
  const Port& port_of(const Launch::Argument& argument) const;

 private:
  bool fits(std::size_t argument, const ElementType& type) const;
  std::string wanted_by(std::size_t argument) const;
  ElementType output_type(std::size_t argument) const;
  void check_image_calls(std::size_t argument, const ElementType& type) const;
  void require_same_memory(const Launch::Argument& from, const Launch::Argument& to) const;
  void require_equal_images() const;
  void check_flat_index() const;

  const KernelFacts& kernel_;
  const Launch& launch_;
  const detail::ComponentState& component_;
  bool is_flat_ = kernel_.reach.is_flat();
};

}  // namespace sluice
