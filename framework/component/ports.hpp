// What the framework does to a component's ports.
#pragma once

#include <sluice/port.hpp>

namespace sluice {

/// Where a port's data is during one run().
class detail::Binding {
 public:
  virtual ~Binding() = default;
  virtual void* buffer(const Port& port) = 0;
  virtual std::byte* host(const Port& port) = 0;
  virtual bool is_fresh(const Port& port) = 0;
  virtual bool claim() = 0;
  virtual bool take_over(const Port& output, Binding& input) = 0;

  bool touched = false;  ///< Memory was handed out, so the shape is final
};

/// Nothing while the port has no type.
const std::optional<ElementType>& type_so_far(const Port& port);
bool is_required(const InputPort& input);
/// The input that an output was declared to be like, or null.
const InputPort* model_of(const OutputPort& output);
const Status::Check& check_of(const Status& status);

/// `producer` is "component.port".
void connect(InputPort& input, std::string producer, bool is_constant);
/// Throws InputError if the input was declared with a type that cannot read the output's.
void take_type_and_shape(InputPort& input, const OutputPort& output);
/// For an input whose producer is not configured yet. `first` is the component's first input.
void assume_type(InputPort& input, const OutputPort& output, const InputPort* first);
/// Gives an output that has no type its model's.
void inherit_type(OutputPort& output);
/// Gives an output the shape that it has until it is resized. `batch` is unknown outside a system of rows.
void reset_shape(OutputPort& output, const InputPort* first, Shape batch);

/// Until the shapes are reset. It may be unknown. Throws InputError past the limits of a shape.
void set_shape(OutputPort& output, Shape shape);

/// An input that is a list, on the host. The shape is unknown before the run.
void set_list_shape(InputPort& input, Shape shape);

/// In run(): whether a kernel may write into an input's buffer, which it may if nothing else reads that.
bool claim(const InputPort& input);
/// In run(), before the output's buffer is used: gives it the input's memory, and so its data, if nothing else reads
/// that. The input's buffer is then of no use.
bool take_over(const OutputPort& output, const InputPort& input);

/// For one run(). An input takes the shape of what it is bound to.
void bind_input(Port& input, detail::Binding& binding, Shape shape);
void bind_output(Port& output, detail::Binding& binding);
void unbind(Port& port);

}  // namespace sluice
