#pragma once

#include <sluice/component.hpp>

#include "framework/kernel_file/value_layout.hpp"

namespace sluice {

/// An argument that is no port: its key in the system, if it has one, and what it is in the current frame.
class ArgumentValue {
 public:
  /// `unmeasured` has the ports' names and no shapes, to check expressions with. Throws InputError.
  ArgumentValue(DeviceComponent& owner, const Launch::Argument& argument, const DeclaredType& type,
                const TypeProbe& probe, const Sizes& unmeasured);

  /// In declare(): leaves Pipeline::change only the numbers and structs.
  void fix_unless_changeable() const;
  /// While describing. Returns what its size comes to, if that is written as an expression and `sizes` can tell.
  std::string describe(const Sizes& sizes);
  /// In start().
  void upload();
  /// For a frame. `filled_in` is the value of one that has no key.
  Argument prepare(const Sizes& sizes, const Value& filled_in);

  /// Of local memory, scratch or values, as last worked out; 0 for the others.
  std::size_t memory_bytes() const { return memory_bytes_; }
  /// Of a value, as last worked out.
  const std::vector<std::byte>& bytes() const { return bytes_; }

 private:
  using Kind = Launch::Argument::Kind;

  const Value& inner() const { return argument_.value.as_table()[0].second; }
  void work_out(const Sizes& sizes, const Value& value);

  const Launch::Argument& argument_;
  std::optional<ValueLayout> layout_;
  std::optional<Parameter<Value>> parameter_;
  std::vector<std::byte> bytes_;
  std::size_t memory_bytes_ = 0;
  Sampler sampler_;
  Buffer buffer_;
};

}  // namespace sluice
