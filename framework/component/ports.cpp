#include "framework/component/ports.hpp"

#include <fmt/format.h>

#include "framework/component/access.hpp"
#include "framework/component/state.hpp"

namespace sluice {
namespace {

using detail::Access;

detail::Binding& bound(detail::Binding* binding, const Port& port) {
  if (binding == nullptr) throw Error(fmt::format("port '{}' has data only in run(), and if connected", port.name()));
  return *binding;
}

std::string with_alias(const std::string& type) {
  return type == "u8" ? "u8 (gray8)" : type == "u16" ? "u16 (gray16)" : type;
}

void require_within_limits(const Port& port, const Shape& shape) {
  if (shape.is_image() ? std::max(shape.width, shape.height) > Shape::max_side : shape.width > Shape::max_batch) {
    throw InputError(
        fmt::format("'{}' would be {}, over the limit of {}", port.name(), shape.name(),
                    shape.is_image() ? fmt::format("{} pixels a side", Shape::max_side) : "2^40 elements"));
  }
}

}  // namespace

const ElementType& Port::type() const {
  if (!type_) throw Error(fmt::format("port '{}' has no type yet", name_));
  return *type_;
}

void* Port::buffer() const { return bound(binding_, *this).buffer(*this); }
cl_mem Port::mem() const { return find_buffer(buffer())->mem_object(); }
std::byte* Port::bind_host() const { return host_ = bound(binding_, *this).host(*this); }

InputPort::InputPort(Component* owner, std::string name, std::optional<ElementType> type, Presence presence)
    : Port(std::move(name), type), owner_(owner), presence_(presence) {
  state_of(*owner).declaration.inputs.push_back(this);
}

void InputPort::refuse_type(const std::string& wanted) const {
  throw InputError(fmt::format("{}.{} takes {}, but {} gives {}", owner_->component_name(), name(), with_alias(wanted),
                               producer_, with_alias(type().name())));
}

OutputPort::OutputPort(Component* owner, std::string name, Like like) : Port(std::move(name), {}), like_(like) {
  state_of(*owner).declaration.outputs.push_back(this);
}

OutputPort::OutputPort(Component* owner, std::string name, ElementType type, Like like)
    : OutputPort(owner, std::move(name), like) {
  type_ = type;
}

void OutputPort::resize(Shape shape) {
  require_within_limits(*this, shape);
  if (binding_ == nullptr) {
    fixed_shape_ = shape;
  } else if (binding_->touched && shape != shape_) {
    throw Error(fmt::format("resize '{}' before its data is touched", name()));
  }
  shape_ = shape;
}

bool OutputPort::is_fresh() const { return bound(binding_, *this).is_fresh(*this); }

Status::Status(Component* owner, std::size_t words, Check check)
    : OutputPort(owner, "status", element_type_of<std::uint32_t>), check_(std::move(check)) {
  Declaration& declaration = state_of(*owner).declaration;
  declaration.outputs.pop_back();
  declaration.statuses.push_back(this);
  resize(Shape::batch(words));
}

const std::optional<ElementType>& type_so_far(const Port& port) { return Access::type(port); }
bool is_required(const InputPort& input) { return Access::presence(input) == Presence::required; }
const InputPort* model_of(const OutputPort& output) { return Access::like(output); }
const Status::Check& check_of(const Status& status) { return Access::check(status); }

void connect(InputPort& input, std::string producer, bool is_constant) {
  Access::connect(input, std::move(producer), is_constant);
}

void take_type_and_shape(InputPort& input, const OutputPort& output) {
  const std::optional<ElementType> wanted = type_so_far(input);
  Access::set_type(input, output.type());
  Access::set_shape(input, output.shape());
  if (wanted && !wanted->accepts(output.type())) input.refuse_type(wanted->name());
}

void assume_type(InputPort& input, const OutputPort& output, const InputPort* first) {
  if (type_so_far(input)) return;
  if (type_so_far(output)) return Access::set_type(input, output.type());
  if (first == &input) throw InputError(fmt::format("nothing tells the type of '{}'", input.name()));
  Access::set_type(input, first->type());
}

void inherit_type(OutputPort& output) {
  const InputPort* model = model_of(output);
  if (!type_so_far(output) && model != nullptr && model->connected()) output.set_type(model->type());
}

void reset_shape(OutputPort& output, const InputPort* first, Shape batch) {
  const InputPort* model = model_of(output) != nullptr ? model_of(output) : first;
  const Shape& fixed = Access::fixed_shape(output);
  Access::set_shape(output, fixed.known() ? fixed : model != nullptr ? model->shape() : batch);
}

void set_shape(OutputPort& output, Shape shape) {
  require_within_limits(output, shape);
  Access::set_shape(output, shape);
}

void set_list_shape(InputPort& input, Shape shape) { Access::set_shape(input, shape); }

bool claim(const InputPort& input) { return bound(Access::binding(input), input).claim(); }

bool take_over(const OutputPort& output, const InputPort& input) {
  return bound(Access::binding(output), output).take_over(output, bound(Access::binding(input), input));
}

void bind_input(Port& input, detail::Binding& binding, Shape shape) {
  Access::bind(input, &binding);
  Access::set_shape(input, shape);
}

void bind_output(Port& output, detail::Binding& binding) { Access::bind(output, &binding); }
void unbind(Port& port) { Access::bind(port, nullptr); }

}  // namespace sluice
