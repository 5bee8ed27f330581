#include "framework/kernel_file/port_memory.hpp"

#include "framework/component/ports.hpp"

namespace sluice {

PortMemory::PortMemory(const Launch& launch, detail::ComponentState& component)
    : launch_(launch),
      component_(component),
      commands_(component.frame.commands),
      current_(launch.arguments.size()),
      spares_(launch.arguments.size()) {}

const InputPort& PortMemory::input_of(std::size_t argument) const {
  return *component_.declaration.inputs[launch_.arguments[argument].input.value_or(0)];
}

const OutputPort& PortMemory::output_of(std::size_t argument) const {
  return *component_.declaration.outputs[launch_.arguments[argument].output.value_or(0)];
}

void* PortMemory::spare_like(std::size_t argument, const Port& port) {
  Spare& spare = spares_[argument];
  if (spare.handle && spare.shape == port.shape()) return spare.handle.get();
  cl_context context = component_.wiring.context->get();
  const std::optional<ImageUse>& image = launch_.arguments[argument].image;
  spare = {};
  spare = {image ? make_image(context, {{port.type(), image->normalized}, port.shape()})
                 : make_buffer(context, std::max<std::size_t>(port.size_in_bytes(), 1)),
           port.shape()};
  return spare.handle.get();
}

void* PortMemory::writable_input(std::size_t argument) {
  const InputPort& input = input_of(argument);
  if (claim(input)) return input.buffer();
  void* copy = spare_like(argument, input);
  commands_.copy(copy, input.buffer(), input.size_in_bytes());
  return copy;
}

void* PortMemory::output_holding(const OutputPort& output, const InputPort& input) {
  if (!take_over(output, input)) commands_.copy(output.buffer(), input.buffer(), input.size_in_bytes());
  return output.buffer();
}

void* PortMemory::started_output(std::size_t argument, bool stores_as_before) {
  const OutputPort& output = output_of(argument);
  if (launch_.arguments[argument].input) return output_holding(output, input_of(argument));
  const Launch::Zeroing zeroing = launch_.outputs[launch_.arguments[argument].output.value_or(0)].zeroing;
  const bool is_clean = zeroing == Launch::Zeroing::when_new && stores_as_before && !output.is_fresh();
  if (zeroing != Launch::Zeroing::never && !is_clean) commands_.clear(output.buffer(), output.size_in_bytes());
  return output.buffer();
}

/// As started_output(), in memory of the component's own.
void* PortMemory::started_spare(std::size_t argument) {
  if (launch_.arguments[argument].input) return writable_input(argument);
  const OutputPort& output = output_of(argument);
  void* spare = spare_like(argument, output);
  const Launch::Zeroing zeroing = launch_.outputs[launch_.arguments[argument].output.value_or(0)].zeroing;
  if (zeroing != Launch::Zeroing::never) commands_.clear(spare, output.size_in_bytes());
  return spare;
}

void PortMemory::prepare(std::size_t launches, bool stores_as_before) {
  std::ranges::fill(current_, nullptr);
  if (launch_.exact && launches != 1) {
    // The last launch has to write the output's memory, so after an even number the first one has to read it.
    for (const auto& [input, output] : launch_.exact->swaps) {
      const bool is_odd = launches % 2 == 1;
      current_[input] = is_odd ? writable_input(input) : output_holding(output_of(output), input_of(input));
      current_[output] = is_odd ? started_output(output, false) : started_spare(output);
    }
  }
  for (std::size_t i = 0; i < current_.size(); ++i) {
    const Launch::Argument& argument = launch_.arguments[i];
    if (argument.kind != Launch::Argument::Kind::port || current_[i] != nullptr) continue;
    if (argument.output) {
      current_[i] = started_output(i, stores_as_before);
    } else {
      current_[i] = argument.may_write ? writable_input(i) : input_of(i).buffer();
    }
  }
}

void PortMemory::swap() {
  if (!launch_.exact) return;
  for (const auto& [input, output] : launch_.exact->swaps) std::swap(current_[input], current_[output]);
}

}  // namespace sluice
