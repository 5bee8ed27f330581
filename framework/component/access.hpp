// The private members of the public classes. Only this folder reaches them.
#pragma once

#include <sluice/component.hpp>

namespace sluice::detail {

struct Access {
  static ComponentState& state(const Component& component) { return *component.state_; }
  static void declare(Component& component) { component.declare(); }
  static void configure(Component& component) { component.configure(); }
  static void start(Component& component) { component.start(); }
  static void run(Component& component) { component.run(); }
  static void finish(Component& component) { component.finish(); }
  static void interrupt(Component& component) { component.interrupt(); }
  static void add_input(Component& component, std::string name) { component.add_input(std::move(name)); }

  static const std::optional<ElementType>& type(const Port& port) { return port.type_; }
  static void set_type(Port& port, ElementType type) { port.type_ = type; }
  static void set_shape(Port& port, Shape shape) { port.shape_ = shape; }
  static Binding* binding(const Port& port) { return port.binding_; }
  static void bind(Port& port, Binding* binding) {
    port.binding_ = binding;
    port.host_ = nullptr;
  }
  static Presence presence(const InputPort& port) { return port.presence_; }
  static void connect(InputPort& port, std::string producer, bool constant) {
    port.producer_ = std::move(producer);
    port.constant_ = constant;
  }
  static const InputPort* like(const OutputPort& port) { return port.like_.input; }
  static const Shape& fixed_shape(const OutputPort& port) { return port.fixed_shape_; }
  static const Status::Check& check(const Status& status) { return status.check_; }

  static void check_type(const ParameterBase& parameter, const Value& value) { parameter.check_type(value); }
  static void assign(ParameterBase& parameter, const Value& value, const std::filesystem::path& folder) {
    parameter.assign(value, folder);
    parameter.set_ = true;
  }
  static void end_preparing(ParameterBase& parameter) { parameter.preparing_ = false; }
  /// Its value, without fixing it.
  static double peek(const Parameter<double>& parameter) {
    const bool was_fixed = parameter.fixed_;
    const double value = *parameter;
    parameter.fixed_ = was_fixed;
    return value;
  }
  static bool is_fixed(const ParameterBase& parameter) { return parameter.fixed_; }
};

}  // namespace sluice::detail
